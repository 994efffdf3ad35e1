"""The Czech words that the search may write, and the tokens that spell them."""

import gzip
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lyrics_lab.models.interface import LINE_END
from lyrics_lab.models.loading import BUNDLED


class Entry(NamedTuple):
    written: str  # with its capital, if it has one
    syllables: int
    key: str


@cache
def czech_words() -> dict[str, Entry]:
    rows = gzip.decompress((BUNDLED / "words.tsv.gz").read_bytes()).decode().splitlines()
    fields = (row.split("\t") for row in rows)
    return {word.lower(): Entry(word, int(size), key) for word, size, key in fields}


class Alphabet:
    """A model's tokens, found by what they write."""

    def __init__(self, pieces: Sequence[bytes]) -> None:
        self.pieces = pieces
        self.tokens: dict[bytes, list[int]] = defaultdict(list)
        for token, piece in enumerate(pieces):
            self.tokens[piece].append(token)
        self.beginnings = {piece[:end] for piece in pieces for end in range(1, len(piece) + 1)}
        self.commas, self.ends = self.tokens[b","], self.tokens[LINE_END]
        self.lexicon = lru_cache(maxsize=512)(self._lexicon)
        self._by_key: dict[str | None, dict[str, int]] = defaultdict(dict)
        words = czech_words()
        missing = {letter for letter in set("".join(words)) if not self._writes(letter)}
        for word, entry in words.items():
            if missing.isdisjoint(word):
                self._by_key[None][word] = self._by_key[entry.key][word] = entry.syllables

    def _writes(self, letter: str) -> bool:
        code = letter.encode()
        return code in self.tokens or all(bytes([byte]) in self.tokens for byte in code)

    def _lexicon(self, key: str | None) -> "Lexicon":
        """The words with a rhyme key, or all of them."""
        return Lexicon(self._by_key[key], self)


class Lexicon:
    """Words as sorted bytes, so that those with one beginning stand together."""

    def __init__(self, syllables: Mapping[str, int], alphabet: Alphabet) -> None:
        self.syllables = {b" " + word.encode(): size for word, size in syllables.items()}
        self._words = sorted(self.syllables)
        self._sizes = np.array([self.syllables[word] for word in self._words])
        self._alphabet = alphabet
        self._steps = lru_cache(maxsize=1 << 16)(self._find_steps)

    def tokens(self, begun: bytes, most: int) -> np.ndarray:
        """The tokens that take `begun` towards a word of at most `most` syllables."""
        tokens, shortest = self._steps(begun)
        return tokens[: bisect_left(shortest, most + 1)]

    def _find_steps(self, begun: bytes) -> tuple[np.ndarray, list[int]]:
        steps = sorted(self._walk(begun, b"", *self._span(begun, 0, len(self._words))))
        return np.array([token for _, token in steps], dtype=int), [size for size, _ in steps]

    def _walk(self, begun: bytes, piece: bytes, low: int, high: int) -> Iterator[tuple[int, int]]:
        depth = len(begun) + len(piece)
        low += low < high and len(self._words[low]) == depth
        while low < high:
            longer = self._words[low][len(begun) : depth + 1]
            _, end = self._span(begun + longer, low, high)
            if longer in self._alphabet.beginnings:
                for token in self._alphabet.tokens.get(longer, ()):
                    yield int(self._sizes[low:end].min()), token
                yield from self._walk(begun, longer, low, end)
            low = end

    def _span(self, begun: bytes, low: int, high: int) -> tuple[int, int]:
        low = bisect_left(self._words, begun, low, high)
        return low, bisect_left(self._words, begun + b"\xff", low, high)
