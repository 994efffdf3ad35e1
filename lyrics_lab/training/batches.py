"""Examples as tensors. A line's renderings share one row, and so one pass of the encoder."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lyrics_lab.models.codec import Codec, Target, tokens
from lyrics_lab.prosody import czech
from lyrics_lab.training.examples import Example

BATCH_PIECES = 2600  # English and Czech together
SORTED_AT_ONCE = 12000


@dataclass(frozen=True)
class Row:
    source: list[int]
    targets: list[Target]

    @property
    def length(self) -> int:
        return sum(len(target.labels) for target in self.targets)


def to_row(example: Example, codec: Codec, rng: random.Random) -> Row:
    """Direction, rhyme hint and punctuation are drawn anew each time a line is seen."""
    targets = []
    for text, style in example.czech:
        words = tokens(text)
        key = czech.rhyme_key(words[-1]) if rng.random() < 0.4 else None
        targets.append(codec.target(words, style, backward=rng.random() < 0.55, key=key))
    english = example.english
    if rng.random() < 0.4:  # lyrics often come without punctuation
        english = " ".join(word for word in tokens(english) if word != ",")
    return Row(codec.source(english, example.names), targets)


def batches(examples: Sequence[Example], codec: Codec, rng: random.Random) -> Iterator[list[Row]]:
    """Shuffled batches of rows that are about equally long, so that little is padding."""
    shuffled = rng.sample(examples, len(examples))
    for start in range(0, len(shuffled), SORTED_AT_ONCE):
        rows = [to_row(e, codec, rng) for e in shuffled[start : start + SORTED_AT_ONCE]]
        rows.sort(key=lambda row: (row.length // 3, len(row.source) * (-1) ** (row.length // 3)))
        cut = list(_cut(rows))
        yield from rng.sample(cut, len(cut))


def _cut(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    source = target = 0
    for row in rows:
        source, target = max(source, len(row.source)), max(target, row.length)
        if batch and (len(batch) + 1) * (source + target) > BATCH_PIECES:
            yield batch
            batch, source, target = [], len(row.source), row.length
        batch.append(row)
    yield batch
