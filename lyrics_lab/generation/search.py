"""Beam search within the limits, for many phrases at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lyrics_lab.generation.lexicon import Alphabet
from lyrics_lab.generation.limits import Beam, Limits
from lyrics_lab.models.interface import LINE_END, Brief, Draft, LineModel

MOST_STEPS = 200  # under the translator's 256 positions
HOPELESS = 9.0  # nats behind the best finished line
Scored = tuple[float, Beam]


@lru_cache(maxsize=2)
def alphabet_of(model: LineModel) -> Alphabet:
    return Alphabet(model.pieces)


def search(
    model: LineModel, briefs: Sequence[Brief], width: int, *, one_word: bool = False
) -> list[list[Draft]]:
    """Each brief's best drafts. Where none has the right syllables, the nearest that was seen.

    With `one_word` it stops after a word, so backward it lists the likely ends of a line.
    """
    if not briefs:
        return []
    searches = [_Search(Limits(brief, alphabet_of(model)), width, one_word) for brief in briefs]
    decoding, active = model.begin(briefs), searches
    for _ in range(MOST_STEPS):
        moves = [one.step(scores) for one, scores in zip(active, decoding.scores, strict=True)]
        kept = [row for row, own in enumerate(moves) if own]
        if not kept:
            break
        widest = max(map(len, moves))
        padded = np.array(
            [moves[row] + moves[row][:1] * (widest - len(moves[row])) for row in kept]
        )
        decoding.advance(np.array(kept), *padded.transpose(2, 0, 1))
        active = [active[row] for row in kept]
    return [one.drafts() for one in searches]


class _Search:
    """One brief's beams."""

    def __init__(self, limits: Limits, width: int, one_word: bool) -> None:
        self.limits, self.width, self.one_word = limits, width, one_word
        self.beams: list[Scored] = [(0.0, limits.start)]
        self.finished: dict[Beam, float] = {}
        self.nearest: Scored = (0.0, limits.start)

    def step(self, scores: np.ndarray) -> list[tuple[int, int, int]]:
        """Move on a token, and give each new beam's parent, token and countdown."""
        limits, moves = self.limits, []
        beams: dict[Beam, float] = {}
        for score, parent, token in self._best_tokens(scores):
            if len(beams) == self.width or score < self._floor():
                break
            beam = limits.extend(self.beams[parent][1], token)
            if limits.alphabet.pieces[token] == LINE_END:
                self._finish(beam, score)
            elif beam not in beams and any(map(len, limits.allowed(beam))):
                beams[beam] = score
                moves.append((parent, token, limits.countdown(beam)))
                if beam.words and beam.left < self.nearest[1].left and limits.may_end(beam):
                    self.nearest = score, beam
        self.beams = [(score, beam) for beam, score in beams.items()]
        return moves

    def drafts(self) -> list[Draft]:
        brief = self.limits.brief
        found = sorted(((score, beam) for beam, score in self.finished.items()), reverse=True)
        return [
            Draft(beam.words[:: -1 if brief.backward else 1], brief.syllables - beam.left, score)
            for score, beam in found[: self.width] or [self.nearest]
            if beam.words
        ]

    def _best_tokens(self, scores: np.ndarray) -> list[tuple[float, int, int]]:
        totals, parents, tokens = [], [], []
        for parent, (score, beam) in enumerate(self.beams):
            options = self.limits.allowed(beam)
            if self.one_word and len(beam.begun) > 1:
                options = self.limits.spelling(beam)
                if whole := self.limits.close(beam):
                    goes_on = np.exp(scores[parent, np.unique(_joined(options))]).sum()
                    self._finish(whole, score + float(np.log(max(1 - goes_on, 1e-6))))
            allowed = _joined(options)
            totals.append(score + scores[parent, allowed])
            parents.append(np.full(len(allowed), parent))
            tokens.append(allowed)
        total, parent_of, token_of = map(np.concatenate, (totals, parents, tokens))
        spare = 6 * self.width  # some will be dead ends, or the same words spelt otherwise
        best = (
            np.argpartition(-total, spare)[:spare] if len(total) > spare else np.arange(len(total))
        )
        columns = (column[best].tolist() for column in (total, parent_of, token_of))
        return sorted(zip(*columns, strict=True), reverse=True)

    def _finish(self, beam: Beam, score: float) -> None:
        self.finished[beam] = max(score, self.finished.get(beam, -np.inf))

    def _floor(self) -> float:
        """Scores only fall, so a beam below this cannot finish among the best."""
        best = sorted(self.finished.values(), reverse=True) or [-np.inf]
        return max(best[0] - HOPELESS, *best[self.width - 1 : self.width], -np.inf)


def _joined(options: list[np.ndarray | list[int]]) -> np.ndarray:
    return np.concatenate([np.empty(0, int), *filter(len, options)])
