"""Accuracy and speed of the aligner, beside the thesis's and NLTK's Gale-Church.

    python benchmarks/align.py SONGS.jsonl [--save PAIRS.jsonl]

Each row of SONGS.jsonl has a `name`, raw `english` and `czech` text, and the right `pairs`.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from statistics import mean, median

from nltk.translate.gale_church import align_blocks

from lyrics_lab.corpus.align import Pair, align
from lyrics_lab.corpus.align.songs import Mismatch
from lyrics_lab.corpus.align.words import line_words
from lyrics_lab.corpus.project import Project
from lyrics_lab.formats import parse_song
from lyrics_lab.widgets.aligner_state import AlignerState


def gale_church(english, czech):
    """NLTK's sentence aligner, on syllables, which suit songs better than its characters."""
    sides = [
        [line_words(line.text, language) for line in song.lines]
        for song, language in ((english, "en"), (czech, "cs"))
    ]
    lengths = [[max(Pair(line).syllables[0], 1) for line in side] for side in sides]
    groups = []
    for i, j in align_blocks(*lengths):
        if not groups or (i not in groups[-1][0] and j not in groups[-1][1]):
            groups.append((set(), set()))
        groups[-1][0].add(i)
        groups[-1][1].add(j)
    pairs = []
    for group in groups:
        words = (
            sum((side[k] for k in sorted(ks)), ()) for side, ks in zip(sides, group, strict=True)
        )
        left, right = (pair := Pair(*words)).syllables
        pairs.append(Pair(*pair.sides, stuck=abs(left - right) > 1))
    return pairs


SYSTEMS = {
    "whole-song": lambda *songs: align(*songs, force=True),
    "greedy": lambda *songs: align(*songs, method="greedy", force=True),
    "Gale-Church": gale_church,
}


def positions(texts, reference):
    """Where each text ends, as a count of the reference's words; None if it is not in there."""
    ours, theirs = (
        [
            (word, k)
            for k, text in enumerate(side)
            for word in re.findall(r"[^\W\d_]+", text.lower())
        ]
        for side in (texts, reference)
    )
    same = SequenceMatcher(None, [w for w, _ in ours], [w for w, _ in theirs], autojunk=False)
    last = {
        ours[a + k][1]: b + k + 1 for a, b, size in same.get_matching_blocks() for k in range(size)
    }
    return [last.get(k) for k in range(len(texts))]


def judge(song, pairs, marks):
    """Add one song's breaks to `marks`, a list of booleans for each figure."""
    reference = list(zip(*song["pairs"], strict=True))

    def breaks(rows):
        sides = (positions([row[k] for row in rows], reference[k]) for k in (0, 1))
        return list(zip(*sides, strict=True))

    matched = [pair for pair in pairs if not pair.aside]
    right, found = set(breaks(song["pairs"])), breaks([pair.texts for pair in matched])
    english, czech = (
        positions(song[key].splitlines(), reference[k])
        for k, key in enumerate(("english", "czech"))
    )
    marks["precision"] += [place in right for place in found]
    marks["recall"] += [(e, c) in found for e, c in right if e in english or c in czech]
    marks["stuck"] += [pair.stuck for pair in pairs]
    marks["caught"] += [
        any(pair.stuck for pair in matched[k : k + 2])
        for k, place in enumerate(found)
        if place not in right
    ]


def refused(english, czech):
    try:
        align(english, czech)
    except Mismatch:
        return True
    return False


def report(name, songs, results):
    marks = defaultdict(list)
    for song, pairs in zip(songs, results, strict=True):
        judge(song, pairs, marks)
    print(f"{name:20}", *(f"{figure} {mean(values):.3f}" for figure, values in marks.items()))


def accuracy(songs, save):
    parsed = [(parse_song(song["english"]), parse_song(song["czech"])) for song in songs]
    for name, system in SYSTEMS.items():
        results = [system(*sides) for sides in parsed]
        report(name, songs, results)
        if save and name == "whole-song":
            rows = (
                {"name": song["name"], "pairs": [pair.record() for pair in pairs]}
                for song, pairs in zip(songs, results, strict=True)
            )
            save.write_text("".join(json.dumps(row) + "\n" for row in rows))
    for name, shift in (("true", 0), ("unrelated", 2)):
        refusals = [refused(parsed[k][0], parsed[k - shift][1]) for k in range(len(parsed))]
        print(f"{name} pairs of songs refused: {sum(refusals)} of {len(parsed)}")


def milliseconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def speed(songs, lines):
    """Time one song of so many English lines, strung together from whole songs' pairs."""
    rows = [pair for song in songs for pair in song["pairs"]][:lines]
    stanzas = [list(group) for _, group in groupby(enumerate(rows), lambda row: row[0] // 6)]
    texts = ["\n\n".join("\n".join(r[k] for _, r in stanza) for stanza in stanzas) for k in (0, 1)]
    sides = list(map(parse_song, texts))
    for name, system in SYSTEMS.items():
        took = median(milliseconds(system, *sides) for _ in range(5))
        print(f"{lines} lines, {name}: {took:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"song.{language}.txt") for language in ("en", "cs")]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        command = [Path(sys.executable).with_name("lyrics-lab"), "align", *files]
        took = milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))
        print(f"{lines} lines, the command from a cold start: {took:.0f} ms")
        state = AlignerState(Project(folder, folder))

        def act(action, details):
            state.act(action, **details)
            json.dumps(state.view())

        actions = {"confirm": {}, "merge": {}, "drop": {}, "drop_side": {"side": 0}}
        actions |= {"split": {"side": 0, "word": 1}, "edit": {"side": 1, "text": "Nový text"}}
        times = []
        for row in range(0, len(state.pairs) - 1, lines // 5):
            for action, details in actions.items():
                state.act("select", row=row)
                times.append(milliseconds(act, action, details))
                state.act("undo")  # so that no confirmed pair shortens the next one's work
        print(
            f"{lines} lines, a decision: median {median(times):.0f} ms, worst {max(times):.0f} ms"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("songs", type=Path)
    parser.add_argument("--save", type=Path, help="write the whole-song aligner's pairs here")
    parser.add_argument("--only", choices=["accuracy", "speed"])
    options = parser.parse_args()
    songs = [json.loads(line) for line in options.songs.read_text("utf-8").splitlines()]
    if options.only != "speed":
        accuracy(songs, options.save)
    for size in (20, 100, 300) if options.only != "accuracy" else ():
        speed(songs, size)
