"""Covered sections, checked and ready to be scored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from lyrics_lab import prosody
from lyrics_lab.errors import InputError
from lyrics_lab.formats.batch import english_of, id_of, lines_of, read_rows
from lyrics_lab.song import Section, Song
from lyrics_lab.spelling import tidy
from lyrics_lab.study.typography import plain

Rows = str | Path | Iterable[dict[str, Any]]  # a JSON Lines file, or what it would hold
MAX_LINES = 200


@dataclass(frozen=True)
class Covered:
    id: str
    source: Section  # the English, with only the counts and rhymes that its row sets
    czech: list[str]
    reference: list[str] | None
    detector: str

    @cached_property
    def english(self) -> Section:
        """The form that `cover` would aim at."""
        return prosody.analyse(Song((self.source,)), "en").sections[0]

    @cached_property
    def syllables(self) -> list[tuple[int, int]]:
        """Each line's count in English and in Czech."""
        lines = zip(self.english.lines, self.czech, strict=True)
        return [(en.syllables or 0, prosody.count_syllables(cs, "cs")) for en, cs in lines]

    @cached_property
    def schemes(self) -> tuple[list[str], list[str]]:
        heard = prosody.rhyme_scheme(self.czech, "cs", self.detector)
        return [str(line.rhyme) for line in self.english.lines], heard


def bare(lines: Iterable[str]) -> list[str]:
    """Each line in lower case without punctuation, so that typography earns nothing."""
    return ["".join(plain([line])) for line in lines]


def read_references(rows: Rows) -> dict[str, list[str]]:
    return {name: _lines(row, "czech", where) for where, name, row in _named("reference", rows)}


def read_covers(
    system: str, rows: Rows, references: dict[str, list[str]] | None, detector: str
) -> list[Covered]:
    """A system's sections. `references` come before the rows' own "reference" fields."""
    covers = []
    for where, name, row in _named(system, rows):
        size, czech = len(lines_of(row, "english", where)), _lines(row, "czech", where)
        if len(czech) != size:
            raise InputError(f"{where} has {size} English lines and {len(czech)} Czech.")
        if size > MAX_LINES:
            raise InputError(f"{where} has {size} lines, and the limit is {MAX_LINES}.")
        if references is None:
            reference = None if row.get("reference") is None else _lines(row, "reference", where)
        elif (reference := references.get(name)) is None:
            raise InputError(f"{where} is missing from the reference.")
        _, source = english_of(row, where)
        covers.append(Covered(name, source, czech, reference, detector))
    if not covers:
        raise InputError(f"{system} has no sections.")
    return covers


def _named(system: str, rows: Rows) -> Iterator[tuple[str, str, dict[str, Any]]]:
    if isinstance(rows, str | Path):
        placed = read_rows(rows)
    else:
        placed = ((f"{system}, row {number}", row) for number, row in enumerate(rows, 1))
    seen = set()
    for where, row in placed:
        if (name := id_of(row, where)) in seen:
            raise InputError(f"{where}: section {name} comes a second time.")
        seen.add(name)
        yield f"{where}: section {name}", name, row


def _lines(row: dict[str, Any], field: str, where: str) -> list[str]:
    return [tidy(line) for line in lines_of(row, field, where)]
