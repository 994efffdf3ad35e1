"""Which system is better, by how much, and how sure that is."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import special

from lyrics_lab.errors import InputError
from lyrics_lab.study.bradley_terry import fit, panels
from lyrics_lab.study.votes import comparisons, labelled


def results(votes: pd.DataFrame) -> pd.DataFrame:
    """Each vote twice, once as each system saw it: `system`, `opponent` and what it `won`."""
    votes = comparisons(votes)
    left = votes.assign(system=votes["left"], opponent=votes["right"], won=votes["outcome"])
    right = votes.assign(system=votes["right"], opponent=votes["left"], won=1 - votes["outcome"])
    return pd.concat([left, right], ignore_index=True)


def rank(votes: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The systems by falling strength: points (wins per rater), win rate and a 95% interval."""
    model = fit(votes, seed=seed)
    won = results(votes).groupby("system")["won"]
    table = pd.DataFrame({"points": won.sum() / model.raters, "win_rate": won.mean()})
    table = table.reindex(model.systems)
    table[["strength", "low", "high"]] = model.intervals(np.eye(len(table)))
    return labelled(table.sort_values("strength", ascending=False, kind="stable"), votes)


def win_matrix(votes: pd.DataFrame) -> pd.DataFrame:
    """How often the row's system beat the column's."""
    played = results(votes)
    order = played.groupby("system")["won"].mean().sort_values(ascending=False).index
    matrix = played.pivot_table("won", "system", "opponent")
    return labelled(matrix.reindex(index=order, columns=order), votes)


def gaps(votes: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The difference in strength for each pair, with its own 95% interval."""
    model = fit(votes, seed=seed)
    better, worse = np.transpose(list(combinations(np.argsort(-model.parameters), 2)))
    names, unit = np.array(model.systems), np.eye(len(model.systems))
    index = pd.MultiIndex.from_arrays([names[better], names[worse]], names=["system", "over"])
    table = pd.DataFrame(model.intervals(unit[better] - unit[worse]), index, ["gap", "low", "high"])
    return labelled(table.assign(clear=table["low"] > 0), votes)


def raters_needed(
    votes: pd.DataFrame, sizes: Sequence[float] = (0.25, 0.5, 1.0), power: float = 0.8
) -> pd.DataFrame:
    """How many raters like these make a gap of each size clear with the chance `power`."""
    if min(sizes) <= 0 or not 0.5 <= power < 1:
        raise InputError("Gaps must be above 0, and the power from 0.5 to below 1.")
    model = fit(votes)
    unit = np.eye(len(model.systems))[np.argsort(model.parameters)]
    # The pairs in doubt are neighbours in the ranking.
    variance = model.raters * np.median(model.deviations(np.diff(unit, axis=0)).max(0)) ** 2
    gap, z = np.array(sizes), special.ndtri(0.975)
    # z²/2 is Guenther's allowance for intervals that use Student's t.
    raters = np.ceil(variance * ((z + special.ndtri(power)) / gap) ** 2 + z**2 / 2).astype(int)
    table = pd.DataFrame({"gap": gap, "win_rate": special.expit(gap), "raters": raters})
    return labelled(table.set_index("gap"), votes)


def predictors(votes: pd.DataFrame, scores: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """How well each metric predicts the votes. `scores` has columns id, system, metric, value.

    `accuracy` is how often the cover with the higher value won, equal values counting half.
    `correlation` is Spearman's, between the systems' mean values and their strengths.
    """
    if missing := {"id", "system", "metric", "value"} - set(scores):
        raise InputError(f"The scores have no column {', '.join(sorted(missing))}.")
    scores = scores.astype({"id": str, "value": float})
    for row in scores[scores.duplicated(["id", "system", "metric"])].itertuples():
        raise InputError(f"{row.system} has two {row.metric} scores for section {row.id}.")
    values = scores.pivot(index=["id", "system"], columns="metric", values="value")
    cast = comparisons(votes)
    left, right = (
        values.reindex(pd.MultiIndex.from_frame(cast[["section", side]])).set_axis(cast.index)
        for side in ("left", "right")
    )
    if (left - right).isna().all(axis=None):
        raise InputError("The scores cover no voted pair: compare their ids and system names.")
    winner = np.sign(cast["outcome"] - 0.5).replace(0, np.nan)  # a tie has no winner to predict
    hits = ((np.sign(left - right).mul(winner, axis=0) + 1) / 2).groupby(cast["participant"])
    correct, counted = hits.sum(), hits.count()
    weights = pd.DataFrame(np.vstack(list(panels(len(counted), seed))), columns=counted.index)
    draws = (weights @ correct) / (weights @ counted)
    draws.loc[:, (counted > 0).sum() < 2] = np.nan  # one rater resampled is always the same
    means = values.groupby("system").mean().assign(_strength=rank(votes, seed)["strength"])
    table = pd.DataFrame(
        {
            "accuracy": correct.sum() / counted.sum(),
            "low": draws.quantile(0.025),
            "high": draws.quantile(0.975),
            "votes": counted.sum(),
            "correlation": means.corr("spearman")["_strength"].drop("_strength"),
        }
    )
    return labelled(table.sort_values("accuracy", ascending=False).rename_axis("metric"), votes)
