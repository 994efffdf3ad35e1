"""Which breaks of the likeliest alignment to make, and which pairs to ask a person about."""

import numpy as np

from lyrics_lab.corpus.align.clues import LONGEST
from lyrics_lab.corpus.align.lattice import Step
from lyrics_lab.corpus.align.words import Pair, count

SURE = 0.95  # a pair this likely to be right is never stuck
SHARE = 0.14  # of a song's pairs: the most to ask about, unless more are probably wrong


def merge_unlikely(steps: list[Step], song: Pair) -> list[Step]:
    """Leave out breaks that are probably wrong: one long pair is right where two halves are not."""
    steps = list(steps)
    for step in sorted(steps[:-1], key=lambda step: step.closes):
        if step.closes >= 0.5:
            break
        k = [other.end for other in steps].index(step.end)
        first, second = steps[k : k + 2]
        sides = zip(song.sides, first.start, second.end, strict=True)
        if first.end == second.start and all(count(side[a:b]) <= LONGEST for side, a, b in sides):
            steps[k : k + 2] = [Step(first.start, second.end, first.opens, second.closes)]
    return steps


def mark(steps: list[Step], looks: int | None = None) -> list[bool]:
    """Whether each pair is stuck: the `looks` most doubtful are, and any that is probably wrong.

    A look at a pair settles the breaks at both its ends, and so lifts doubt from its neighbours.
    """
    looks = round(SHARE * len(steps)) if looks is None else looks
    right = np.array([(step.opens, step.closes) for step in steps])
    stuck = [False] * len(steps)
    for used in range(len(steps)):
        k = int(right.prod(axis=1).argmin())
        if right[k].prod() >= (SURE if used < looks else 0.5):
            break
        stuck[k], right[k] = True, 1
        if k and steps[k - 1].end == steps[k].start:
            right[k - 1, 1] = 1
        if k + 1 < len(steps) and steps[k].end == steps[k + 1].start:
            right[k + 1, 0] = 1
    return stuck
