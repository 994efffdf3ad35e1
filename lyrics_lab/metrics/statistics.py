"""Means and differences, and how far they move when the sections are resampled."""

from itertools import combinations

import numpy as np
import pandas as pd

from lyrics_lab.errors import InputError
from lyrics_lab.study.bradley_terry import panels


def summarise(scores: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Each system's `mean` on each metric, its 95% interval, and how many `sections` have one."""
    table = _intervals(_by_section(scores), seed)
    table.attrs = scores.attrs
    return table


def compare(scores: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The mean `difference` of each two systems, on the sections where both have a score.

    `p` is from a two-sided paired permutation test, and makes no allowance for testing many.
    """
    values = _by_section(scores)
    gaps = {
        (system, other, metric): values[system, metric] - values[other, metric]
        for system, other in combinations(scores["system"].unique(), 2)
        for metric in values[system].columns.intersection(values[other].columns)
    }
    if not gaps:
        raise InputError("A comparison needs two systems with a metric in common.")
    paired = pd.DataFrame(gaps).rename_axis(columns=["system", "over", "metric"])
    table = _intervals(paired, seed).rename(columns={"mean": "difference"})
    filled, rng = paired.fillna(0).to_numpy(), np.random.default_rng(seed)
    flipped = np.vstack([rng.choice([-1, 1], (100, len(filled))) @ filled for _ in range(100)])
    as_large = (np.abs(flipped) >= np.abs(filled.sum(0)) - 1e-9).sum(0)
    table["p"] = np.where(table["sections"], (as_large + 1) / (len(flipped) + 1), np.nan)
    table.attrs = scores.attrs
    return table


def _by_section(scores: pd.DataFrame) -> pd.DataFrame:
    """A row for each section; the columns keep the order of the systems and of the metrics."""
    columns = scores[["system", "metric"]].drop_duplicates()
    columns = columns.iloc[np.argsort(pd.factorize(columns["system"])[0], kind="stable")]
    values = scores.pivot(index="id", columns=["system", "metric"], values="value")
    return values[pd.MultiIndex.from_frame(columns)]


def _intervals(values: pd.DataFrame, seed: int) -> pd.DataFrame:
    filled, present = values.fillna(0), values.notna().astype(float)
    weights = (pd.DataFrame(batch, columns=values.index) for batch in panels(len(values), seed))
    draws = pd.concat((w @ filled) / (w @ present) for w in weights)
    draws.loc[:, values.count() < 2] = np.nan  # one section resampled is always the same
    limits = {"low": draws.quantile(0.025), "high": draws.quantile(0.975)}
    return pd.DataFrame({"mean": values.mean(), **limits, "sections": values.count()})
