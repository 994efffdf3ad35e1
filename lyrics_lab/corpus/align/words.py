"""A song as a run of words, and the pairs that an alignment cuts two such runs into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any

from lyrics_lab import prosody
from lyrics_lab.song import Language, Song

LANGUAGES: tuple[Language, Language] = ("en", "cs")  # side 0 and side 1
QUATRAIN = 32  # syllables in four common lines: about as far as a rhyme is heard


class Gap(IntEnum):
    """What follows a word, from the weakest pause to the strongest."""

    SPACE = 0
    COMMA = 1
    STOP = 2
    LINE = 3
    STANZA = 4


@dataclass(frozen=True)
class Word:
    text: str
    syllables: int
    gap: Gap
    sung: bool = False  # the user restored it, so it is not to be set aside again


Words = tuple[Word, ...]


@dataclass(frozen=True)
class Pair:
    """Words sung to the same notes or, where one side is empty, words set aside."""

    english: Words = ()
    czech: Words = ()
    stuck: bool = False
    confirmed: bool = False
    dropped: bool = False

    @property
    def sides(self) -> tuple[Words, Words]:
        return self.english, self.czech

    @property
    def texts(self) -> list[str]:
        return [" ".join(word.text for word in side) for side in self.sides]

    @property
    def syllables(self) -> list[int]:
        return [count(side) for side in self.sides]

    @property
    def aside(self) -> bool:
        return self.dropped or not all(self.sides)

    @property
    def state(self) -> str:
        if self.aside:
            return "aside"
        return "confirmed" if self.confirmed else "stuck" if self.stuck else "sure"

    @property
    def ends_section(self) -> bool:
        return any(side[-1].gap == Gap.STANZA for side in self.sides if side)

    def record(self) -> dict[str, Any]:
        """The pair as a row of a dataset."""
        (english, czech), (left, right) = self.texts, self.syllables
        return {
            "english": english,
            "czech": czech,
            "english_syllables": left,
            "czech_syllables": right,
            "stuck": self.stuck,
            "confirmed": self.confirmed,
        }

    def with_side(self, side: int, words: Words) -> "Pair":
        return replace(self, czech=words) if side else replace(self, english=words)


def count(words: Sequence[Word]) -> int:
    return sum(word.syllables for word in words)


def join(pairs: Sequence[Pair]) -> Pair:
    return Pair(
        tuple(word for pair in pairs for word in pair.english),
        tuple(word for pair in pairs for word in pair.czech),
    )


def ended(words: Words, gap: Gap) -> Words:
    """The same words with `gap` after the last."""
    return words and (*words[:-1], replace(words[-1], gap=gap))


@lru_cache(maxsize=1 << 16)
def _count(token: str, language: Language) -> int:
    return prosody.count_syllables(token, language)


def line_words(text: str, language: Language) -> Words:
    """A line's words. What has no syllable of its own stays with the word that it is sung with.

    >>> [(w.text, w.syllables, w.gap.name) for w in line_words("Jdu k vám – hned", "cs")]
    [('Jdu', 1, 'SPACE'), ('k vám –', 1, 'STOP'), ('hned', 1, 'LINE')]
    """
    texts: list[str] = []
    leaning = False
    for token in text.split():
        if leaning or (texts and not re.search(r"[\w(„\[]", token)):
            texts[-1] += " " + token
        else:
            texts.append(token)
        leaning = not _count(texts[-1], language)
    words = []
    for word, following in zip(texts, [*texts[1:], ""], strict=False):
        stop = re.search(r"[.!?…:;)–—-]\W*$", word) or following.startswith("(")
        gap = Gap.STOP if stop else Gap.COMMA if re.search(r",\W*$", word) else Gap.SPACE
        words.append(Word(word, _count(word, language), gap))
    return ended(tuple(words), Gap.LINE)


def song_words(song: Song, language: Language) -> Words:
    """A song's words. Where its file gives a line's sung syllables, they add up to that."""
    words: list[Word] = []
    for section in song.sections:
        for line in section.lines:
            found = list(line_words(line.text, language))
            extra = 0 if line.syllables is None else line.syllables - count(found)
            for i, word in reversed(list(enumerate(found))):
                found[i] = replace(word, syllables=max(word.syllables + extra, 0))
                extra -= found[i].syllables - word.syllables
            words += found
        words[-1:] = ended(tuple(words[-1:]), Gap.STANZA)
    return tuple(words)
