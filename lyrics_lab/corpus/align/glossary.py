"""Which English and Czech words tend to translate each other.

Singable translations are free, so a few shared words are all the meaning there is to go on, and a
table finds those in milliseconds, with no model to load. `benchmarks/align_fit.py` builds it.
"""

import gzip
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from lyrics_lab.corpus.align.words import QUATRAIN

TABLE = Path(__file__).with_name("glossary.json.gz")
SIGNIFICANT = 10.83  # the G statistic at p = 0.001
SAME_WORD = math.log(100)  # names and "la la" pass into Czech unchanged


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The first four letters of a word, past any vowelless preposition that leans on it.

    >>> stem("k Měsíci,"), stem("Don't")
    ('měsí', 'dont')
    """
    parts = re.findall(r"\w+", re.sub("['’-]", "", word.lower()))
    return max(parts, key=len, default="")[:4]


def learn(lines: Sequence[tuple[str, str]]) -> dict[str, dict[str, float]]:
    """For each English stem, the Czech stems that it makes likelier, and by how many nats."""
    seen: list[Counter[str]] = [Counter(), Counter()]
    together: Counter[tuple[str, ...]] = Counter()
    for texts in lines:
        stems = [{stem(word) for word in text.split()} - {""} for text in texts]
        for counter, found in zip(seen, stems, strict=True):
            counter.update(found)
        together.update(product(*stems))
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (english, czech), both in together.items():
        lift = both * len(lines) / (seen[0][english] * seen[1][czech])
        if both >= 3 and lift > 1 and 2 * both * (math.log(lift) - 1 + 1 / lift) >= SIGNIFICANT:
            # At even odds that a sung line translates its original at all.
            table[english][czech] = round(math.log((1 + lift) / 2), 1)
    return table


@cache
def _table() -> dict[str, dict[str, float]]:
    return json.loads(gzip.decompress(TABLE.read_bytes()))


def links(english: Sequence[str], czech: Sequence[str]) -> np.ndarray:
    """The evidence that each English stem is translated by each Czech one."""
    columns = {word: number for number, word in enumerate(dict.fromkeys(czech))}
    rows = {word: number for number, word in enumerate(dict.fromkeys(english))}
    found = np.zeros((len(rows), len(columns)))
    for row, word in zip(found, rows, strict=True):
        known = _table().get(word, {}) | ({word: SAME_WORD} if len(word) > 3 else {})
        for translation in known.keys() & columns.keys():
            row[columns[translation]] = known[translation]
    return found[:, [columns[word] for word in czech]][[rows[word] for word in english]]


@lru_cache(maxsize=2)  # each decision in the widget asks again
def telling_links(english: tuple[str, ...], czech: tuple[str, ...]) -> np.ndarray:
    """`links` for two whole songs. A word with partners all over the song tells less."""
    found = links(english, czech)
    # Partners in a passage of the other side; a short song is too little to judge that by.
    left, right = (1 + QUATRAIN * found.sum(axis=k) / (found.shape[k] + QUATRAIN) for k in (1, 0))
    return found / np.sqrt(left)[:, None] / np.sqrt(right)
