import json

import pandas as pd

from lyrics_lab.metrics import evaluate

METRICS = ["syll_dist", "syll_acc", "rhyme_scheme_agree", "rhyme_accuracy"]
# docs/metrics.md gives the reason for each.
EXPLAINED = {
    ("btl_lst", "syll_dist"),
    ("btl_lst", "syll_acc"),
    ("tl_lsk", "syll_acc"),
    ("tl_lsk", "rhyme_scheme_agree"),
}


def test_means_are_those_of_the_thesis(shared):
    rows = list(map(json.loads, (shared / "benchmark/sections.jsonl").read_bytes().splitlines()))
    names = rows[0]["published"]
    scores = evaluate(
        {n: [row | {"czech": row["covers"][n]} for row in rows] for n in names}, METRICS
    )
    published = {
        n: pd.DataFrame(row["published"][n] for row in rows)[METRICS].mean() for n in names
    }
    keys = ["system", "metric"]
    gaps = scores.groupby(keys)["value"].mean() - pd.concat(published, names=keys)
    assert gaps.count() == 24
    assert set(gaps.index[gaps.abs() > 0.03]) <= EXPLAINED
