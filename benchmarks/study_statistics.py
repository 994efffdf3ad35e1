"""Do the intervals and the rater counts keep their promises on simulated panels, and how fast?

    python benchmarks/study_statistics.py

Needs `pip install evalica choix`, the peers.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import choix
import evalica
import numpy as np
import pandas as pd
from scipy.special import expit

from lyrics_lab.study import bradley_terry, design, ranking, spreadsheet
from lyrics_lab.study.simulation import simulate
from lyrics_lab.study.store import Item

PANELS = 300
NAMES = [f"system{i}" for i in range(8)]
TRUTH = np.linspace(1.5, -1.5, 8)  # about the spread of the thesis's systems
ITEMS = {str(i): Item(["la"], {name: [name] for name in NAMES}) for i in range(400)}


def panels(raters, strengths=TRUTH, pairs=None, taste=0.0):
    plan = design.plan(ITEMS, raters, pairs=pairs)
    for seed in range(PANELS):
        yield simulate(plan, dict(zip(NAMES, strengths, strict=True)), taste=taste, seed=seed)


def population_strengths(taste):
    """Differing tastes pull win rates towards a half; these are the strengths of all raters."""
    noise, weights = np.polynomial.hermite_e.hermegauss(40)
    lead = TRUTH[:, None, None] - TRUTH[None, :, None] + np.sqrt(2) * taste * noise
    wins = expit(lead) @ weights / weights.sum()
    np.fill_diagonal(wins, 0)
    return choix.ilsr_pairwise_dense(wins)


def coverage():
    for raters, pairs, taste in (25, 28, 0), (25, 28, 1), (10, 28, 0.5), (50, 8, 0.5), (5, 28, 0.5):
        truth, covered = population_strengths(taste), []
        for votes in panels(raters, pairs=pairs, taste=taste):
            _, low, high = bradley_terry.fit(votes).intervals(np.eye(8)).T
            covered.append((low <= truth) & (truth <= high))
        print(f"{raters} raters, {pairs} pairs, taste {taste}: covered {np.mean(covered):.1%}")


def power(gap=0.5):
    strengths = TRUTH.copy()
    strengths[3:5] = gap / 2, -gap / 2
    raters = ranking.raters_needed(next(panels(25, strengths)), [gap])["raters"].item()
    contrast = np.eye(8)[[3]] - np.eye(8)[[4]]
    clear = [bradley_terry.fit(v).intervals(contrast)[0, 1] > 0 for v in panels(raters, strengths)]
    print(f"A gap of {gap} is said to need {raters} raters, who show it in {np.mean(clear):.0%}")


def with_evalica(votes):
    """The same 1,000 resamples of raters, with each ordered pair's wins given as a weight."""
    loser = votes["left"].where(votes["winner"] != votes["left"], votes["right"])
    wins = pd.crosstab(votes["participant"], [votes["winner"], loser])
    xs, ys = (list(wins.columns.get_level_values(i)) for i in (0, 1))
    winners, index = [evalica.Winner.X] * len(xs), pd.Index(NAMES)
    for batch in bradley_terry.panels(len(wins), seed=0):
        for weights in batch @ wins.to_numpy(float):
            evalica.bradley_terry(xs, ys, winners, index=index, weights=weights.tolist())


def timed(work, *arguments, **options):
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work(*arguments, **options)
        times.append(time.perf_counter() - start)
    return f"{min(times):.3f} s"


def speed():
    for raters in (25, 2500):
        votes = next(panels(raters))
        ours, theirs = timed(ranking.rank, votes), timed(with_evalica, votes)
        print(f"{len(votes)} votes: ranking {ours}, evalica {theirs}", end=", ")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "votes.csv")
            spreadsheet.write(votes, path)
            command = [Path(sys.executable).with_name("lyrics-lab"), "votes", path, "--json"]
            whole = timed(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        print(f"the command {whole}, design {timed(design.plan, ITEMS, raters)}")


if __name__ == "__main__":
    coverage()
    power()
    speed()
