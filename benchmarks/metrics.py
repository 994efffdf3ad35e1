"""Parity with the thesis, and speed: python benchmarks/metrics.py DATA [parity] [speed] [peer]

DATA holds benchmark/sections.jsonl.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from compare import markdown, thesis_systems

from lyrics_lab import metrics

PARITY = ["syll_dist", "syll_acc", "rhyme_scheme_agree", "rhyme_accuracy"]


def parity(folder):
    systems = thesis_systems(folder)
    rows = systems["human"]
    published = {
        name: pd.DataFrame(row["published"][name] for row in rows)[PARITY].mean()
        for name in rows[0]["published"]
    }
    theirs = pd.DataFrame(published).T
    scores = metrics.evaluate({name: systems[name] for name in published}, PARITY)
    gaps = scores.pivot_table("value", "system", "metric").reindex_like(theirs) - theirs
    marks = gaps.map(lambda gap: f"**{gap:+.3f}**" if abs(gap) > 0.03 else f"{gap:+.3f}")
    print(markdown(theirs.map("{:.3f}, ".format) + marks))


def sections(count, size=5):
    """Sections in which no English line comes twice, so that caches get no help from choruses."""
    path = Path(__file__).parents[1] / "data" / "lyric_lines.tsv"
    lines = pd.read_csv(path, sep="\t", quoting=3, keep_default_na=False).drop_duplicates("english")
    lines = random.Random(0).sample(lines.to_dict("records"), count * size)
    fields = {"english": "english", "czech": "free", "reference": "faithful"}
    return [
        {"id": i} | {key: [line[name] for line in lines[i::count]] for key, name in fields.items()}
        for i in range(count)
    ]


def speed(_folder):
    """The whole command from a cold start."""
    program = Path(sys.executable).with_name("lyrics-lab")
    for group, count in ("form", 5), ("form", 650), ("thesis", 5), ("thesis", 650):
        with TemporaryDirectory() as folder:
            path = Path(folder) / "covers.jsonl"
            path.write_text("\n".join(map(json.dumps, sections(count))))
            start = time.perf_counter()
            command = [program, "evaluate", path, "--metrics", group]
            _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"{group} failed")
        print(
            f"{group}, {count} sections: {time.perf_counter() - start:.1f} s, "
            f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1e6:.2f} GB"
        )


def peer(_folder, count=20):
    """The meaning metrics by stock KeyBERT, a section a call, with the same model, warm."""
    from lyrics_lab.metrics.covers import read_covers
    from lyrics_lab.metrics.meaning import Embedder, Meaning, keywords

    rows = sections(count + 1)
    meaning, keybert = Meaning(Embedder(keywords.MODEL)), keywords.load()

    def ours(rows):
        for name in metrics.GROUPS["meaning"]:
            getattr(meaning, name)(read_covers("ours", rows, None, "keys"))

    def theirs(rows):
        for lines in (row[side] for row in rows for side in ("english", "czech")):
            texts = [" ".join(lines), *lines]
            found = keybert.extract_keywords(texts)
            best = [found[0], *(words[:2] for words in found[1:])]
            keybert.model.embed([texts[0], *(", ".join(word for word, _ in x) for x in best)])

    for score in ours, theirs:
        score(rows[:1])
        start = time.process_time()
        score(rows[1:])
        print(f"{score.__name__}: {1000 * (time.process_time() - start) / count:.0f} ms a section")


if __name__ == "__main__":
    for part in sys.argv[2:] or ("parity", "speed", "peer"):
        {"parity": parity, "speed": speed, "peer": peer}[part](Path(sys.argv[1]))
