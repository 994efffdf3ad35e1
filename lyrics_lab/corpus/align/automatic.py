"""Align a whole song, or the stretch of one that a person's decision has unsettled."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lyrics_lab.corpus.align import clues, doubt, lattice
from lyrics_lab.corpus.align.clues import Text
from lyrics_lab.corpus.align.weights import WEIGHTS, Weights
from lyrics_lab.corpus.align.words import Gap, Pair, Words, join

WINDOW = 16  # pairs on each side of a decision that are realigned first


def _aside(words: Words, side: int) -> list[Pair]:
    """One row a line, so that each can be restored by itself."""
    ends = [i for i, word in enumerate(words, 1) if word.gap >= Gap.LINE or i == len(words)]
    return [Pair().with_side(side, words[a:b]) for a, b in pairwise([0, *ends])]


def _align(
    texts: Sequence[Text], before: Pair, stretch: Pair, weights: Weights, looks: int | None = None
) -> list[Pair]:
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
    steps = doubt.merge_unlikely(found, stretch)
    pairs: list[Pair] = []
    i = j = 0
    for step, stuck in zip(steps, doubt.mark(steps, looks), strict=True):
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
            looks = sum(pair.stuck for pair in old)  # or each answer would earn a new question
            new = _align(texts, join(pairs[:a]), join(old), WEIGHTS, looks)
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
