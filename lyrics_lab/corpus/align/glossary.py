"""Which English and Czech words tend to translate each other.

Singable translations are free, so a few shared words are all the meaning there is to go on, and a
table finds those in milliseconds, with no model to load. To rebuild it:

    python -m lyrics_lab.corpus.align.glossary LYRIC_LINES.tsv
"""

import gzip
import json
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

import numpy as np

TABLE = Path(__file__).with_name("glossary.json.gz")
SAME_WORD = 3.0  # names and "la la" pass into Czech unchanged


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
    for (english, czech), both in sorted(together.items()):
        lift = both * len(lines) / (seen[0][english] * seen[1][czech])
        if both >= 3 and lift >= 3 and 2 * both / (seen[0][english] + seen[1][czech]) >= 0.008:
            table[english][czech] = round(min(math.log1p(lift / 8), 4), 1)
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
    # Partners in 50 words of the other side; a short song is too little to judge that by.
    left, right = (1 + 50 * found.sum(axis=k) / (found.shape[k] + 100) for k in (1, 0))
    return found * (2 / np.sqrt(left))[:, None] / np.sqrt(right)


if __name__ == "__main__":
    rows = [row.split("\t") for row in Path(sys.argv[1]).read_text("utf-8").splitlines()[1:]]
    learnt = learn([(row[1], czech) for row in rows for czech in row[2:]])
    TABLE.write_bytes(gzip.compress(json.dumps(learnt, ensure_ascii=False).encode(), mtime=0))
