"""Bradley-Terry strengths, and how far they move when the raters are resampled."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse, special

from lyrics_lab.errors import InputError
from lyrics_lab.study.votes import comparisons

PRIOR = 0.1  # precision of a weak normal prior, which keeps an unbeaten system's strength finite
RESAMPLES = 1000
MOST_SYSTEMS = 100


@dataclass(frozen=True)
class Fit:
    """Log-odds strengths with mean zero, followed by the left side's advantage if it was fitted.

    Each row of a `contrasts` matrix is a weighted sum of those parameters.
    """

    systems: list[str]
    raters: int
    parameters: np.ndarray
    resampled: np.ndarray  # their covariance over resampled panels
    independent: np.ndarray  # their covariance if every vote were independent

    def deviations(self, contrasts: np.ndarray) -> np.ndarray:
        """Standard errors in two rows: by resampling, and for independent votes."""
        variances = [
            ((contrasts @ c) * contrasts).sum(1) for c in (self.resampled, self.independent)
        ]
        return np.sqrt(np.clip(variances, 0, None))

    def intervals(self, contrasts: np.ndarray) -> np.ndarray:
        """Estimates with their 95% limits, as three columns.

        Resampling sees no doubt where a few raters happen to agree, so an interval is never
        narrower than independent votes would make it.
        """
        resampled, independent = self.deviations(contrasts)
        student = special.stdtrit(max(self.raters - 1, 1), 0.975)
        margin = np.maximum(student * resampled, special.ndtri(0.975) * independent)
        return (contrasts @ self.parameters)[:, None] + np.outer(margin, [0, -1, 1])


def fit(votes: pd.DataFrame, *, side: bool = False, seed: int = 0) -> Fit:
    votes = comparisons(votes)
    codes, systems = pd.factorize(pd.concat([votes["left"], votes["right"]]), sort=True)
    if len(systems) > MOST_SYSTEMS:
        raise InputError(f"The votes name {len(systems)} systems; the limit is {MOST_SYSTEMS}.")
    left, right = codes.reshape(2, -1)
    pair, pairs = pd.factorize(left * len(systems) + right, sort=True)
    rater, raters = pd.factorize(votes["participant"], sort=True)
    wins = sparse.csr_array((votes["outcome"].to_numpy(), (rater, pair)))
    games = sparse.csr_array((np.ones(len(votes)), (rater, pair)))
    unit = np.eye(len(systems), len(systems) + side)
    terms = unit[pairs // len(systems)] - unit[pairs % len(systems)]
    terms[:, len(systems) :] = 1
    model = _Logistic(terms)

    [best], [curvature] = model.solve(wins.sum(0)[None], games.sum(0)[None], 0 * terms[0])
    draws = [model.solve(w @ wins, w @ games, best)[0] for w in panels(len(raters), seed)]
    # Resampling n raters understates the variance by (n - 1) / n.
    resampled = np.cov(np.vstack(draws).T) * len(raters) / max(len(raters) - 1, 1)
    # Votes say nothing of the mean strength, which is zero by definition and not in doubt.
    centre = np.eye(len(best)) - np.outer(unit.sum(0), unit.mean(0))
    independent = centre @ np.linalg.inv(curvature) @ centre
    return Fit(list(systems), len(raters), best, resampled, independent)


def panels(raters: int, seed: int) -> Iterator[np.ndarray]:
    """How often each rater is drawn into each resampled panel, in batches to spare memory."""
    rng = np.random.default_rng(seed)
    for _ in range(4):
        yield rng.multinomial(raters, np.full(raters, 1 / raters), RESAMPLES // 4)


class _Logistic:
    """Newton's method on many panels at once; `terms` has a row for each ordered pair."""

    def __init__(self, terms: np.ndarray) -> None:
        self.terms, self.size = terms, terms.shape[1]
        columns = sparse.csc_array(terms)
        first, second = np.divmod(np.arange(self.size**2), self.size)
        self.outer = columns[:, first] * columns[:, second]

    def solve(
        self, wins: np.ndarray, games: np.ndarray, start: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each panel's most probable parameters, and the curvature there."""
        parameters = np.tile(start, (len(wins), 1))
        for _ in range(100):
            chance = special.expit(parameters @ self.terms.T)
            slope = (wins - games * chance) @ self.terms - PRIOR * parameters
            weights = (games * chance * (1 - chance)) @ self.outer
            curvature = weights.reshape(-1, self.size, self.size) + PRIOR * np.eye(self.size)
            step = np.linalg.solve(curvature, slope[..., None])[..., 0]
            longest = np.abs(step).max(axis=1, keepdims=True)
            parameters += step / np.maximum(longest, 1)  # a full step can overshoot
            if longest.max() < 1e-4:  # the next step would be about the square of this
                break
        return parameters, curvature
