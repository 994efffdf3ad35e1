"""Weigh every way to cut two runs of words into pairs, by the forward-backward algorithm.

A place is a position between words, and a break is a place on each side. An alignment's weight is
a product: for each pair, of its two spans, the match of their syllables and the break that ends
it; and for each passage set aside, of that passage. Summing over all alignments gives each break
its probability, which is low exactly when a runner-up alignment is close.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

REACH = 18  # the most words on one side of a pair
Break = tuple[int, int]


class Step(NamedTuple):
    """Where a pair starts and ends, and how probable it is that some pair does so."""

    start: Break
    end: Break
    opens: float
    closes: float


@dataclass(frozen=True)
class Side:
    """One text's weights. The k-th span that ends at place i starts at i - REACH + k."""

    spans: np.ndarray  # [place, k]: its weight as one side of a pair; 0 if it starts too early
    syllables: np.ndarray  # [place, k]: its length, as an index into the match table
    pauses: np.ndarray  # the places at which a passage set aside may start or end
    asides: np.ndarray  # [from pause, to pause]: that passage's weight; 1 for none at all
    copies: np.ndarray  # [place]: equal for the same place in each copy of a repeated line

    def starts(self) -> np.ndarray:
        return span_starts(len(self.spans))

    def reversed(self) -> "Side":
        last = len(self.spans) - 1
        ends, starts = last - self.starts(), np.arange(last + 1)[:, None] - REACH
        k = np.arange(REACH)
        spans = self.spans[ends, k] * (starts + k >= 0)
        asides = np.ascontiguousarray(self.asides[::-1, ::-1].T)
        return Side(
            spans, self.syllables[ends, k], last - self.pauses[::-1], asides, self.copies[::-1]
        )


def span_starts(places: int) -> np.ndarray:
    return np.maximum(np.arange(places)[:, None] - REACH + np.arange(REACH), 0)


def _sweep(
    english: Side, czech: Side, match: np.ndarray, leave: np.ndarray, arrive: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The summed weight of all paths to each break: those that end in a pair, and all of them.

    Row i of both is divided by exp(scale[i]), the third result, to stay within floating point.
    """
    rows, columns = arrive.shape
    paired, reached = np.zeros((rows, columns)), np.zeros((rows, columns))
    leaving, at_pauses = np.zeros((rows, columns)), np.zeros((len(english.pauses), columns))
    scale = np.zeros(rows)
    pause_number = {place: number for number, place in enumerate(english.pauses.tolist())}
    # By Czech length first, so that one product and one look-up cover every pair of spans.
    look_up = czech.syllables * columns + czech.starts()
    by_length = match[english.syllables] * english.spans[:, :, None]
    paired[0, 0] = 1
    for i in range(rows):
        if i:
            first = max(i - REACH, 0)
            scale[i] = scale[i - 1]
            weights = by_length[i, first - i :].T * np.exp(scale[first:i] - scale[i])
            sums = (weights @ leaving[first:i]).take(look_up)
            paired[i] = np.einsum("jk,jk->j", sums, czech.spans) * arrive[i]
        row = paired[i].copy()
        if (pause := pause_number.get(i)) is not None:
            rescale = np.exp(scale[english.pauses[:pause]] - scale[i])
            row += (english.asides[:pause, pause] * rescale) @ at_pauses[:pause]
        row[czech.pauses] = row[czech.pauses] @ czech.asides
        top = max(row.max(), 1)
        scale[i] += np.log(top)
        paired[i] /= top
        reached[i] = row / top
        leaving[i] = reached[i] * leave[i]
        if pause is not None:
            at_pauses[pause] = paired[i]
    return paired, reached, scale


def _asides_to(side: Side, place: int) -> tuple[np.ndarray, np.ndarray]:
    """The places from which a passage set aside leads to `place`, and the weights of those."""
    if place not in side.pauses:
        return np.array([place]), np.ones(1)
    number = int(np.searchsorted(side.pauses, place))
    return side.pauses[: number + 1], side.asides[: number + 1, number]


def search(
    english: Side,
    czech: Side,
    match: np.ndarray,
    breaks: np.ndarray,
    choose: Callable[[np.ndarray], int | np.integer] = np.argmax,
) -> list[Step]:
    """The likeliest pairs, in order. The words between them are set aside.

    If `choose` draws a flat index in proportion to its weight, they are a random alignment.
    """
    free = np.ones_like(breaks)
    paired, reached, scale = _sweep(english, czech, match, free, breaks)
    backward = _sweep(english.reversed(), czech.reversed(), match, breaks[::-1, ::-1], free)
    opening, onward, back_scale = (np.flip(part) for part in backward)
    share = scale + back_scale - scale[-1] - np.log(reached[-1, -1])
    starts = english.starts(), czech.starts()

    def probability(before: np.ndarray, after: np.ndarray, place: Break) -> float:
        """It is no doubt about a pair that a chorus has several copies to pair it with."""
        rows = np.flatnonzero(english.copies == english.copies[place[0]])
        columns = np.flatnonzero(czech.copies == czech.copies[place[1]])
        with np.errstate(divide="ignore"):
            return max(
                float(np.exp(np.log(before[i, j]) + np.log(after[i, j]) + share[i]).sum())
                for i, j in ((rows, place[1]), (place[0], columns))
            )

    def likeliest(
        table: np.ndarray, rows: np.ndarray, columns: np.ndarray, weights: np.ndarray
    ) -> Break:
        rescale = np.exp(scale[rows] - scale[rows[-1]])[:, None]
        row, column = divmod(
            int(choose(table[np.ix_(rows, columns)] * rescale * weights)), len(columns)
        )
        return int(rows[row]), int(columns[column])

    pairs: list[Step] = []
    a, b = len(english.spans) - 1, len(czech.spans) - 1
    while True:
        (rows, left), (columns, right) = _asides_to(english, a), _asides_to(czech, b)
        i, j = likeliest(paired, rows, columns, np.outer(left, right))
        if not i:
            return pairs[::-1]
        fit = match[np.ix_(english.syllables[i], czech.syllables[j])]
        fit *= np.outer(english.spans[i], czech.spans[j])
        a, b = likeliest(reached, starts[0][i], starts[1][j], fit)
        opens, closes = probability(reached, opening, (a, b)), probability(paired, onward, (i, j))
        pairs.append(Step((a, b), (i, j), opens, closes))
