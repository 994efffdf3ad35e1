"""Align a whole song, or the stretch of one that a person's decision has unsettled."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lyrics_lab.corpus.align import clues, lattice
from lyrics_lab.corpus.align.clues import WEIGHTS, Text, Weights
from lyrics_lab.corpus.align.lattice import Step
from lyrics_lab.corpus.align.words import Gap, Pair, Words, join

LIKELY = 2 / 3  # a break less probable than this is not made
WORTH_A_LOOK = 0.08  # a stuck pair is expected to bring at least this many wrong breaks to light
WINDOW = 16  # pairs on each side of a decision that are realigned first


def _aside(words: Words, side: int) -> list[Pair]:
    """One row a line, so that each can be restored by itself."""
    ends = [i for i, word in enumerate(words, 1) if word.gap >= Gap.LINE or i == len(words)]
    return [Pair().with_side(side, words[a:b]) for a, b in pairwise([0, *ends])]


def _without_guesses(steps: list[Step]) -> list[Step]:
    """Join two pairs across an unlikely break: one long pair is right where two halves are not.

    A run of such breaks means that the aligner is lost, and short pairs are easier to mend.
    """
    guessed = [False, *(a.end == b.start and a.closes < LIKELY for a, b in pairwise(steps))]
    kept: list[Step] = []
    joined = False
    for step, guess in zip(steps, guessed, strict=False):
        joined = guess and not joined
        if joined:
            kept[-1] = kept[-1]._replace(end=step.end, closes=step.closes)
        else:
            kept.append(step)
    return kept


def _stuck(steps: list[Step]) -> list[bool]:
    """The pairs that are most worth a look. A look at one settles the breaks at both its ends.

    So a break's doubt counts once, and neighbours compete for it: a choice along the whole chain.
    """
    # The best gain so far and its marks, with the last pair left alone and with it marked.
    plain: tuple[float, list[bool]] = (0.0, [])
    marked: tuple[float, list[bool]] = (-math.inf, [])
    for before, step in zip([None, *steps], steps, strict=False):
        shared = before is not None and before.end == step.start
        at_start = 1 - (before.closes if before and shared else step.opens)
        gain, marks = max(
            (plain[0] + at_start, plain[1]), (marked[0] + at_start * (not shared), marked[1])
        )
        best = max(plain, marked)
        plain = best[0], [*best[1], False]
        marked = gain + 1 - step.closes - WORTH_A_LOOK, [*marks, True]
    return max(plain, marked)[1]


def _align(texts: Sequence[Text], before: Pair, stretch: Pair, weights: Weights) -> list[Pair]:
    """Pairs for the words of `stretch`, which follow those of `before` in the song."""
    english, czech = stretch.sides
    rows, columns = (
        slice(len(done), len(done) + len(words) + 1)
        for done, words in zip(before.sides, stretch.sides, strict=True)
    )
    found = lattice.search(
        texts[0].side(rows, weights),
        texts[1].side(columns, weights),
        clues.match(weights),
        clues.breaks(texts[0], texts[1], rows, columns, weights),
    )
    pairs: list[Pair] = []
    i = j = 0
    kept = _without_guesses(found)
    for step, stuck in zip(kept, _stuck(kept), strict=True):
        a, b = step.start
        pairs += _aside(english[i:a], 0) + _aside(czech[j:b], 1)
        i, j = step.end
        pairs.append(Pair(english[a:i], czech[b:j], stuck))
    return pairs + _aside(english[i:], 0) + _aside(czech[j:], 1)


def _read(song: Pair) -> list[Text]:
    return [Text.read(words, side) for side, words in enumerate(song.sides)]


def align_words(english: Words, czech: Words, weights: Weights = WEIGHTS) -> list[Pair]:
    song = Pair(english, czech)
    return _align(_read(song), Pair(), song, weights)


def realign(pairs: Sequence[Pair], start: int, stop: int) -> list[Pair]:
    """Align the unconfirmed pairs again, around a change to `pairs[start:stop]`.

    A decision is felt less with distance, so the window around it grows only until its outer
    pairs come out as they were. That keeps an action quick however long the song is.
    """
    pairs = list(pairs)
    texts = _read(join(pairs))
    fixed = [-1, *(i for i, pair in enumerate(pairs) if pair.confirmed), len(pairs)]
    for after, high in reversed(list(pairwise(fixed))):
        low, reach = after + 1, WINDOW
        if low == high or high < start or low > stop:
            continue
        while True:
            a, b = max(low, start - reach), min(high, stop + reach)
            old = pairs[a:b]
            new = _align(texts, join(pairs[:a]), join(old), WEIGHTS)
            was, now = ([pair.sides for pair in run] for run in (old, new))
            edge = WINDOW // 2
            if (a == low or was[:edge] == now[:edge]) and (b == high or was[-edge:] == now[-edge:]):
                break
            reach *= 3
        # The window's own edges settle no doubt: what is near them keeps its mark.
        for k in [*range(edge * (a > low)), *range(-edge * (b < high), 0)]:
            new[k] = replace(new[k], stuck=old[k].stuck)
        pairs[a:b] = new
    return pairs
