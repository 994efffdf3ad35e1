"""Training examples: an English line with its Czech renderings."""

import gzip
import random
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lyrics_lab.errors import InputError
from lyrics_lab.formats import read_text
from lyrics_lab.models.codec import Style, tokens
from lyrics_lab.prosody import czech

MAX_BYTES = 200_000_000
LONGEST_LINE = 32  # syllables; longer sentences cost much and are not like lyrics


@dataclass(frozen=True)
class Example:
    english: str
    czech: tuple[tuple[str, Style], ...]
    names: frozenset[str] = frozenset()  # lower-case words that the Czech carries over


def read_lines(path: Path) -> list[str]:
    if path.suffix == ".gz":
        return gzip.decompress(path.read_bytes()).decode().splitlines()
    return unicodedata.normalize("NFC", read_text(path, MAX_BYTES)).splitlines()


def read_rows(path: Path, fields: int, header: bool = False) -> Iterator[list[str]]:
    for number, row in enumerate(read_lines(path), 1):
        if row.strip() and number > header:
            if row.count("\t") != fields - 1:
                raise InputError(f"{path}, row {number}: expected {fields} fields between tabs.")
            yield row.split("\t")


def read_lyric_lines(path: Path) -> list[Example]:
    """Rows of batch, English, two close renderings and a free one, under a header."""
    examples = []
    for _, english, faithful, short, free in read_rows(path, 5, header=True):
        renderings: dict[str, Style] = {free: "free", short: "close", faithful: "close"}
        examples.append(Example(english, tuple(renderings.items())))
    return usable(examples)


def read_pairs(path: Path, style: Style) -> list[Example]:
    """Rows of English and Czech. Sides with equally many sentences are paired one by one."""
    examples = []
    for row in read_rows(path, 2):
        left, right = (re.split(r"(?<=[a-zá-ž]{3}[.!?;]) +", side) for side in row)
        if len(left) == len(right):
            examples += [Example(en, ((cs, style),)) for en, cs in zip(left, right, strict=True)]
        elif style != "prose":  # in a book, it is the sign of a bad alignment
            examples.append(Example(row[0], ((row[1], style),)))
    return usable(examples)


def usable(examples: Iterable[Example]) -> list[Example]:
    def fits(text: str) -> bool:
        return 0 < czech.count(text) <= LONGEST_LINE and not re.search(r"[\d_/]", text)

    kept = (replace(e, czech=tuple(r for r in e.czech if fits(r[0]))) for e in examples)
    return [e for e in kept if e.czech and 0 < len(e.english.split()) <= LONGEST_LINE]


def is_held_out(example: Example) -> bool:
    """One English line in 150, wherever and however often it occurs."""
    return zlib.crc32(" ".join(tokens(example.english)).encode()) % 150 == 0


def capitalised(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[^\W\d_]{3,}", text) if word.istitle()]


def mark_names(example: Example, ordinary: Collection[str]) -> Example:
    """A name is a capitalised word, not an `ordinary` one, whose stem the Czech repeats."""
    carried = [word for text, _ in example.czech for word in capitalised(text)]
    names = {
        word
        for word in capitalised(example.english)
        if word not in ordinary
        and any(c.startswith(word[: max(3, len(word) - 1)]) for c in carried)
    }
    return replace(example, names=frozenset(names))


def swap_names(
    examples: Iterable[Example], names: Sequence[str], rng: random.Random
) -> Iterator[Example]:
    """Give most names a stand-in that declines alike, so that the model copies, not recalls."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(_declension(name), []).append(name)
    for example in examples:
        for old in sorted(example.names):
            if rng.random() < 0.7:
                example = _renamed(example, old, rng.choice(alike.get(_declension(old), [old])))
        yield example


def _declension(name: str) -> str:
    return name[-1] if name[-1] in czech.VOWELS + "sšžčřcjxz" else "hard consonant"


def _renamed(example: Example, old: str, new: str) -> Example:
    cut = -1 if old[-1] in "ao" else None  # Ann-a, Ann-ou
    stem = re.compile(rf"\b{old[:cut].title()}(?=(?:[aeiouyě]|em|ov\w*|ou|ův|in\w*)?\b)")
    return Example(
        re.sub(rf"\b{old.title()}\b", new.title(), example.english),
        tuple((stem.sub(new[:cut].title(), text), style) for text, style in example.czech),
        example.names - {old} | {new},
    )
