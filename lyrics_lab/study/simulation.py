"""Simulated panels, for trying an analysis or sizing a study before anyone has voted."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lyrics_lab.study import design, votes
from lyrics_lab.study.store import DECOY, Answer, Item, Question, Study


def simulate(
    questions: Sequence[Question],
    strengths: Mapping[str, float],
    *,
    taste: float = 0.0,
    left_bias: float = 0.0,
    seed: int = 0,
) -> pd.DataFrame:
    """Bradley-Terry answers to `questions`, marked as simulated.

    Each rater's own strengths stray from `strengths` with the standard deviation `taste`.
    """
    rng = np.random.default_rng(seed)
    strengths = {**strengths, DECOY: min(strengths.values()) - 2.5}
    liking = {
        (rater, system): rng.normal(strength, taste)
        for rater in dict.fromkeys(question.participant for question in questions)
        for system, strength in strengths.items()
    }
    rows = []
    for question, noise in zip(questions, rng.logistic(size=len(questions)), strict=True):
        rater, number, _, left, right = question
        lead = liking[rater, left] - liking[rater, right] + left_bias + noise
        answer = Answer(rater, number, "left" if lead > 0 else "right", None, "")
        rows.append(votes.row(question, answer, votes.SIMULATED))
    return votes.table(rows)


def collected_or_simulated(path: str | Path, items: Mapping[str, Item]) -> pd.DataFrame:
    """The votes of the study at `path` or, until it has any, those of 25 simulated raters.

    The simulated strengths fall evenly from 1 to -1 in the order of the systems in `items`.
    """
    if Path(path).exists():
        cast = votes.collected(Study(path))
        if not votes.is_check(cast).all():
            return cast
    systems = next(iter(items.values())).covers
    strengths = dict(zip(systems, np.linspace(1, -1, len(systems)), strict=True))
    return simulate(design.plan(items, 25, checks=1), strengths, taste=0.5)
