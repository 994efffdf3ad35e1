"""What the search needs of a model."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

LINE_END = b"\n"


@dataclass(frozen=True)
class Brief:
    """One Czech phrase to write."""

    english: str
    syllables: int
    names: tuple[str, ...] = ()  # as the English spells them; the Czech must have each
    key: str | None = None  # the rhyme key of the last word
    avoid: frozenset[str] = frozenset()  # words not to end on
    backward: bool = False  # write the last word first


@dataclass(frozen=True)
class Draft:
    """Lower-case words and commas in reading order, with a score in nats."""

    words: tuple[str, ...]
    syllables: int
    score: float


class Decoding(Protocol):
    """Beams under way. Arrays are indexed [brief, beam], and scores [brief, beam, token]."""

    scores: np.ndarray

    def advance(
        self, kept: np.ndarray, parents: np.ndarray, tokens: np.ndarray, remaining: np.ndarray
    ) -> None:
        """Go on with the `kept` briefs only, each beam adding a token to a parent beam."""


class LineModel(Hashable, Protocol):
    # What each token writes, in lower-case UTF-8: a leading space opens a word, LINE_END ends
    # the line, and an empty piece is never used.
    pieces: list[bytes]
    writes_backward: bool

    def begin(self, briefs: Sequence[Brief]) -> Decoding: ...

    def rescore(
        self, briefs: Sequence[Brief], drafts: Sequence[Sequence[Draft]]
    ) -> list[list[float]]:
        """Final scores, comparable among the drafts of one English phrase."""
