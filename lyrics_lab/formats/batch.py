"""Sections as JSON Lines: an `id`, `english` lines, and optional `syllables` and `rhyme_scheme`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unicodedata import normalize

from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import check_line, describe, read_text
from lyrics_lab.song import Line, Section
from lyrics_lab.spelling import tidy

MAX_BYTES = 50_000_000


def read_rows(path: str | Path) -> Iterator[tuple[str, Any]]:
    """Each row of a JSON Lines file, after the words that name it in a message."""
    for number, text in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        where = f"{describe(path)}, row {number}"
        if text.strip():
            try:
                yield where, json.loads(text)
            except json.JSONDecodeError as error:
                raise InputError(f"{where} is not JSON: {error.msg}.") from None


def read_batch(path: str | Path) -> list[tuple[Any, Section]]:
    """Each row's id and section."""
    return [english_of(row, where) for where, row in read_rows(path)]


def id_of(row: Any, where: str) -> str:
    """A row's id as the text that matches it with other files' rows."""
    if not isinstance(row, dict) or not isinstance(row.get("id"), str | int):
        raise InputError(f'{where} needs an "id" that is text or a whole number.')
    return normalize("NFC", str(row["id"]).strip())


def lines_of(row: dict[str, Any], field: str, where: str) -> list[str]:
    """A field's lines, of which some must have words."""
    lines = row.get(field)
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError(f'{where} needs "{field}" as a list of lines.')
    for line in lines:
        check_line(line, f"{where}: a line")
    if not any(map(str.isalnum, "".join(lines))):
        raise InputError(f'{where} has no words in "{field}".')
    return lines


def english_of(row: Any, where: str) -> tuple[Any, Section]:
    """A row's id, and its English with the counts and rhymes that the row sets."""
    try:
        return _row(row)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _row(row: Any) -> tuple[Any, Section]:
    if not isinstance(row, dict) or not {"id", "english"} <= row.keys():
        raise InputError('it needs the fields "id" and "english".')
    english = row["english"]
    if not (isinstance(english, list) and english and all(isinstance(x, str) for x in english)):
        raise InputError('"english" must be a list of lines.')
    counts, scheme = (_column(row, name, len(english)) for name in ("syllables", "rhyme_scheme"))
    if not all(count is None or (type(count) is int and count > 0) for count in counts):
        raise InputError('"syllables" must be whole numbers above zero.')
    if row.get("rhyme_scheme") is not None:  # null marks a line that rhymes with no other
        scheme = [f"({i})" if label is None else str(label) for i, label in enumerate(scheme, 1)]
    texts = (" ".join(tidy(text).split()) for text in english)
    return row["id"], Section(tuple(map(Line, texts, counts, scheme)))


def _column(row: dict[str, Any], name: str, size: int) -> list[Any]:
    values = row.get(name)
    if values is None:
        return [None] * size
    if not isinstance(values, list | str) or len(values) != size:
        raise InputError(f'"{name}" needs one value for each of the {size} English lines.')
    return list(values)
