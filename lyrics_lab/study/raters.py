"""How the raters behaved: their tastes, their care and their agreement."""

import numpy as np
import pandas as pd
from scipy import special

from lyrics_lab.errors import InputError
from lyrics_lab.study.bradley_terry import fit
from lyrics_lab.study.ranking import results
from lyrics_lab.study.store import DECOY, TIES
from lyrics_lab.study.votes import comparisons, is_check, labelled


def points(votes: pd.DataFrame) -> pd.DataFrame:
    """The points that each rater gave each system, best system first."""
    table = results(votes).pivot_table("won", "participant", "system", aggfunc="sum", fill_value=0)
    return labelled(table[table.sum().sort_values(ascending=False).index], votes)


def groups(
    votes: pd.DataFrame, system: str | None = None, threshold: float | None = None
) -> pd.DataFrame:
    """Points from the raters who gave `system` more than `threshold` points, and from the rest.

    By default the split is at the median of the system on which raters differ most.
    """
    given = points(votes)
    support = _support(given, system or given.var(ddof=0).idxmax())
    threshold = support.median() if threshold is None else threshold
    table = {
        f"{support.name} {rule} {threshold:g} (n = {chosen.sum()})": given[chosen].mean()
        for rule, chosen in ((">", support > threshold), ("≤", support <= threshold))
    }
    return labelled(pd.DataFrame(table).rename_axis("system"), votes)


def supporters(votes: pd.DataFrame, system: str) -> pd.DataFrame:
    """Every split of `groups`: the share of raters on each side, and each system's points there."""
    given = points(votes)
    support = _support(given, system)
    rows = {
        (rule, threshold, chosen.mean()): given[chosen].mean()
        for threshold in range(int(np.ceil(support.max())) + 1)
        for rule, chosen in (("at most", support <= threshold), ("more than", support > threshold))
        if chosen.any()
    }
    table = pd.DataFrame(rows).T.rename_axis(["rule", "threshold", "share"])
    return labelled(table.sort_index(), votes)


def side_bias(votes: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """How often the left cover won, and how often it would between equally strong systems."""
    model = fit(votes, side=True, seed=seed)
    [advantage] = special.expit(model.intervals(np.eye(len(model.parameters))[-1:]))
    row = [comparisons(votes)["outcome"].mean(), *advantage]
    return labelled(pd.DataFrame([row], ["left"], ["won", "between_equals", "low", "high"]), votes)


def conduct(votes: pd.DataFrame) -> pd.DataFrame:
    """One row a rater.

    `consistency` is the share of triples of systems that the rater put in order, not in a circle
    (0.75 by chance). `with_majority` is how often they sided with the other raters on a pair.
    """
    played = results(votes)
    by_pair = played.assign(lead=played["won"] - 0.5)
    lead = by_pair.groupby(["system", "opponent"])["lead"].transform("sum")
    own = by_pair.groupby(["system", "opponent", "participant"])["lead"].transform("sum")
    sided = (np.sign((lead - own) * by_pair["lead"]).replace(0, np.nan) + 1) / 2
    table = pd.DataFrame(
        {
            "votes": votes.groupby("participant").size(),
            "median_seconds": votes.groupby("participant")["seconds"].median(),
            "left": comparisons(votes).groupby("participant")["outcome"].mean(),
            "consistency": by_pair.groupby("participant").apply(_consistency),
            "with_majority": sided.groupby(played["participant"]).mean(),
            "failed_checks": failed_checks(votes),
        }
    )
    return labelled(table, votes)


def failed_checks(votes: pd.DataFrame) -> pd.Series:
    """How often each rater did not prefer a real cover to shuffled letters."""
    failed = is_check(votes) & votes["winner"].isin([DECOY, *TIES])
    return failed.groupby(votes["participant"]).sum()


def attentive(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes of the raters who failed no check."""
    return votes[votes["participant"].map(failed_checks(votes)) == 0]


def agreement(votes: pd.DataFrame) -> pd.DataFrame:
    """How often two raters gave the same answer, and kappa: 0 by chance, 1 if they always do."""
    played = results(votes)
    # Counting each vote from both sides makes chance independent of the systems' names and sides.
    chance = (played["won"].value_counts(normalize=True) ** 2).sum()
    rows = {}
    for name, seen, unit in (
        ("same systems", played, ["system", "opponent"]),
        ("same covers", played[played["section"] != ""], ["system", "opponent", "section"]),
    ):
        pairs, alike = (_pairs_of_raters(seen, keys) for keys in (unit, [*unit, "won"]))
        share = alike / pairs if pairs else np.nan
        rows[name] = pairs, share, (share - chance) / (1 - chance) if chance < 1 else np.nan
    table = pd.DataFrame.from_dict(rows, "index", columns=["pairs_of_votes", "agreement", "kappa"])
    return labelled(table, votes)


def _pairs_of_raters(played: pd.DataFrame, keys: list[str]) -> int:
    """Pairs of votes by different raters that share `keys`; `played` has every vote twice."""
    everyone, oneself = (
        (played.groupby(k).size() ** 2).sum() for k in (keys, [*keys, "participant"])
    )
    return int(everyone - oneself) // 4


def _consistency(played: pd.DataFrame) -> float:
    codes, systems = pd.factorize(np.concatenate([played["system"], played["opponent"]]))
    lead = np.zeros((len(systems), len(systems)))
    np.add.at(lead, tuple(codes.reshape(2, -1)), played["lead"].to_numpy())
    beats, decided = (lead > 0).astype(int), (lead != 0).astype(int)
    circles, triples = (
        np.trace(beats @ beats @ beats) / 3,
        np.trace(decided @ decided @ decided) / 6,
    )
    return 1 - circles / triples if triples else np.nan


def _support(given: pd.DataFrame, system: str) -> pd.Series:
    if system not in given:
        raise InputError(f"No vote names {system!r}. The systems are {', '.join(given)}.")
    return given[system]
