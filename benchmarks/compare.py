"""The table of systems in docs/metrics.md: python benchmarks/compare.py DATA [COVERS.jsonl]

DATA holds benchmark/sections.jsonl. COVERS is what `lyrics-lab cover --batch` prints for it.
"""

import argparse
import hashlib
import json
import random
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from lyrics_lab import metrics
from lyrics_lab.formats.batch import read_rows
from lyrics_lab.formats.saving import replace_file
from lyrics_lab.metrics.covers import read_references

# The slow metrics, and the size of the seeded sample of sections that each is measured on.
SLOW = {"semantic_sim": None, "keyword_sim,line_keyword_sim": 100, "naturalness": 30}


def thesis_systems(folder):
    """Each system's rows, with the stored English forms and the machine translation to match."""
    rows = [row for _, row in read_rows(folder / "benchmark" / "sections.jsonl")]
    return {
        name: [
            row | {"czech": row["covers"][name], "reference": row["covers"]["mt"]} for row in rows
        ]
        for name in rows[0]["covers"]
    }


def markdown(table):
    rows = [["", *table.columns], ["---"] * (table.shape[1] + 1), *table.itertuples()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def cached(systems, group, folder):
    """The systems' scores. A file is named by what it scored, so other covers never match it."""
    paths = {}
    for name, rows in systems.items():
        scored = [version("lyrics-lab"), [(r["id"], r["english"], r["czech"]) for r in rows]]
        digest = hashlib.sha256(json.dumps(scored).encode()).hexdigest()[:12]
        paths[name] = folder / f"{name}.{group}.{digest}.csv"
    if new := {name: systems[name] for name, path in paths.items() if not path.exists()}:
        scores = metrics.evaluate(new, group)
        for name, own in scores.assign(**scores.attrs).groupby("system"):
            replace_file(paths[name], own.to_csv(index=False).encode())
    text = {"id": str, "system": str}
    return pd.concat(pd.read_csv(path, converters=text) for path in paths.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("covers", type=Path, nargs="?", help="one more system, named by its file")
    parser.add_argument("--cache", type=Path, default=Path("data/work/scores"))
    parser.add_argument("--full", action="store_true", help="score every section on every metric")
    options = parser.parse_args()
    systems = thesis_systems(options.data)
    if options.covers:
        czech, name = read_references(options.covers), options.covers.stem
        if name in systems:
            parser.error(f"the name {name} is taken")
        if missing := [row["id"] for row in systems["mt"] if str(row["id"]) not in czech]:
            parser.error(f"{options.covers} lacks {len(missing)} sections, first {missing[0]}")
        systems[name] = [row | {"czech": czech[str(row["id"])]} for row in systems["mt"]]
    quick = metrics.evaluate(systems, "form,wording")  # never cached, so never behind the rules
    parts = [quick.assign(**quick.attrs)]
    for group, size in SLOW.items():
        size = None if options.full else size
        drawn = {n: random.Random(0).sample(r, size) if size else r for n, r in systems.items()}
        parts.append(cached(drawn, group, options.cache))
    scores = pd.concat(parts, ignore_index=True)
    summary = metrics.summarise(scores)
    table = summary["mean"].map("{:.3f}".format).unstack("system")
    table = table.loc[list(metrics.METRICS), list(systems)]
    table.loc[["bleu2gram", "chrf"], "mt"] = "reference"
    margins = ((summary["high"] - summary["low"]) / 2).groupby("metric").max()
    table["widest ±"] = margins.map("{:.3f}".format)
    table["fewest sections"] = summary["sections"].groupby("metric").min().astype(str)
    print(markdown(table.rename("`{}`".format)), *scores["signature"].unique(), sep="\n")


if __name__ == "__main__":
    main()
