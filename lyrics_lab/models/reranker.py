"""Rank finished drafts by what the search's own score misses.

A small translator likes its own fluent nonsense. So a draft is also weighed by whether its word
pairs occur in real Czech and whether its words account for the English.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lyrics_lab.models.codec import tokens

RERANKER_FILE = "reranker.npz"
LINE_WORDS = 7  # about; with the count of "<" it gives the size of the counted text
TABLES = ("words", "pairs", "endings", "ending_pairs", "to_english", "to_czech")


class Reading(NamedTuple):
    """What the translator makes of a draft."""

    forward: np.ndarray  # the log-probability of each piece
    backward: np.ndarray


def hashed(keys: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(key.encode()) for key in keys], dtype=np.uint32)


def stem(word: str) -> str:
    """Crude, but the same for most forms of a word in either language."""
    return word[: max(3, min(5, len(word) - 1))]


def ending(word: str) -> str:
    """What agreement shows in: a short word whole, or a longer one's last two letters."""
    return word if len(word) < 4 else "-" + word[-2:]


def neighbours(words: Sequence[str]) -> list[str]:
    return [f"{a} {b}" for a, b in pairwise(["<", *words, ">"])]


class Table(NamedTuple):
    """Numbers by string, as sorted hashes, so that millions load at once."""

    keys: np.ndarray
    values: np.ndarray

    def get(self, keys: Iterable[str]) -> np.ndarray:
        wanted = hashed(keys)
        places = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == wanted, self.values[places], 0).astype(np.float32)


@dataclass(frozen=True)
class Reranker:
    tables: dict[str, Table]
    weights: np.ndarray

    @classmethod
    def load(cls, folder: Path) -> "Reranker":
        with np.load(folder / RERANKER_FILE) as saved:
            tables = {name: Table(saved[f"{name}_keys"], saved[name]) for name in TABLES}
            return cls(tables, saved["weights"])

    def save(self, folder: Path) -> None:
        arrays = {"weights": self.weights}
        for name, table in self.tables.items():
            arrays |= {f"{name}_keys": table.keys, name: table.values}
        np.savez_compressed(folder / RERANKER_FILE, allow_pickle=False, **arrays)

    def score(self, english: str, words: Sequence[str], reading: Reading) -> float:
        return float(self.features(english, words, reading) @ self.weights)

    def features(self, english: str, words: Sequence[str], reading: Reading) -> np.ndarray:
        forward, backward = reading
        model = [forward.sum(), backward.sum(), forward.min(), backward.min(), len(forward)]
        model += [forward[-1], backward[-1], abs(forward.sum() - backward.sum())]
        return np.concatenate([model, self._fluency(words), self._meaning(english, words)])

    def _fluency(self, words: Sequence[str]) -> list[float]:
        sung = [word for word in words if word != ","]
        counts = self.tables["words"].get(["<", *words, ">"])
        seen = self.tables["pairs"].get(neighbours(words))
        # How often each pair would occur by chance: a pair of common words never seen is wrong.
        chance = counts[:-1] * counts[1:] / counts[0] / LINE_WORDS
        endings = [ending(word) for word in words]
        kinds = self.tables["endings"].get(["<", *endings, ">"])
        together = self.tables["ending_pairs"].get(neighbours(endings))
        agreement = np.log((together + 1) / (kinds[:-1] * kinds[1:] / kinds[0] / LINE_WORDS + 1))
        return [
            len(sung),
            len(words) - len(sung),
            len(sung) - len({word.removeprefix("ne")[:4] for word in sung}),
            np.log1p(counts[1:-1]).sum(),
            (counts < 5).sum(),
            (seen == 0).sum(),
            np.log1p(seen).sum(),
            np.log1p(chance[seen == 0]).sum(),
            np.log((seen + 0.5) / (chance + 0.5)).min(),
            np.log1p(seen[-2]),
            agreement.sum(),
            agreement.min(),
        ]

    def _meaning(self, english: str, words: Sequence[str]) -> list[float]:
        source = [word for word in tokens(english) if word != ","] or [""]
        sung = [word for word in words if word != ","]
        links = [f"{stem(a)} {stem(b)}" for a in source for b in sung]
        told, grounded = (
            np.log(self.tables[name].get(links).reshape(len(source), -1).max(axis) + 0.01)
            for name, axis in (("to_english", 1), ("to_czech", 0))
        )
        negated = any(w.endswith("n't") or w in ("no", "not", "never", "nothing") for w in source)
        return [
            told.sum(),
            told[[len(word) > 3 for word in source]].sum(),
            grounded.sum(),
            grounded[[len(word) > 3 for word in sung]].sum(),
            grounded[-1],
            negated != any(word.startswith("ne") for word in sung),
        ]
