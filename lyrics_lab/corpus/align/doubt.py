"""Which breaks of the likeliest alignment to make, and which pairs to ask a person about."""

import math
from itertools import pairwise

import numpy as np

from lyrics_lab.corpus.align.clues import LONGEST, Weights
from lyrics_lab.corpus.align.lattice import Step
from lyrics_lab.corpus.align.words import Gap, Pair, count

FADE = 0.85  # how much of a break's doubt is still felt at the next one


def _sizes(steps: list[Step], song: Pair) -> np.ndarray:
    """[side, pair]: syllables."""
    sides = enumerate(song.sides)
    return np.array([[count(words[s.start[k] : s.end[k]]) for s in steps] for k, words in sides])


def _log_odds(right: list[float]) -> np.ndarray:
    """Of being wrong. No break is quite certain."""
    return np.log(1 / np.clip(right, 0.001, 0.9999) - 1)


def signs(steps: list[Step], song: Pair) -> np.ndarray:
    """[sign, break]: what hints that a pair ends in the wrong place, in the order of `Weights`."""
    right = [step.closes for step in steps]
    nearness = FADE ** abs(np.arange(len(steps))[:, None] - np.arange(len(steps)))
    surplus = np.subtract(*_sizes(steps, song))
    return np.array(
        [
            np.ones(len(steps)),
            _log_odds(right),
            1 - nearness @ right / nearness.sum(axis=1),
            surplus * np.r_[surplus[1:], 0] < 0,
            [sum(song.sides[k][s.end[k] - 1].gap < Gap.LINE for k in (0, 1)) for s in steps],
        ]
    )


def settle(steps: list[Step], song: Pair, w: Weights) -> list[tuple[Step, bool]]:
    """The pairs that leave a person the least to do, each with whether it is stuck.

    A doubtful break can be marked, or left out: one long pair is right where two halves are not.
    A look at a pair settles the breaks at both its ends, so this is one choice along the chain.
    """
    if not steps:
        return []
    found = signs(steps, song)
    at_end = [w.doubt, w.doubt_own, w.doubt_near, w.doubt_evens_out, w.doubt_inside] @ found
    at_start = w.doubt + w.doubt_own * _log_odds([s.opens for s in steps]) + w.doubt_near * found[2]
    wrong, wrong_start = (1 / (1 + np.exp([-at_end, -at_start]))).tolist()
    follows = [False, *(a.end == b.start for a, b in pairwise(steps))]
    worth = np.where(found[-1] == 2, w.worth_inside, w.worth_line).tolist()
    sung = [0, *_sizes(steps, song).max(axis=0).cumsum().tolist()]

    def cost(start: int, end: int, seen: bool, stuck: bool) -> float:
        """Of one pair made of `steps[start:end]`, after a pair that is stuck if `seen`."""
        last = wrong[end - 1]
        first = wrong[start - 1] if start else 0
        if not follows[start]:  # past a passage set aside, the last break is easy to overlook
            first = max(first / 2, wrong_start[start]) if any(steps[start].start) else 0
        look = w.look - (1 - w.mend) * (last + first * (not seen))
        return last - (1 - last) * worth[end - 1] + stuck * look

    # By the steps used and whether the last pair is stuck: the least cost, and the state before.
    best = {(0, False): (0.0, (0, False)), (0, True): (math.inf, (0, False))}
    for end in range(1, len(steps) + 1):
        starts = [end - 1]
        while follows[k := starts[-1]] and sung[end] - sung[k - 1] <= LONGEST:
            starts.append(k - 1)
        for stuck in (False, True):
            best[end, stuck] = min(
                (best[k, seen][0] + cost(k, end, seen, stuck), (k, seen))
                for k in starts
                for seen in (False, True)
            )
    end, stuck = min((len(steps), False), (len(steps), True), key=best.__getitem__)
    pairs = []
    while end:
        start, seen = best[end, stuck][1]
        pairs.append((steps[end - 1]._replace(start=steps[start].start), stuck))
        end, stuck = start, seen
    return pairs[::-1]
