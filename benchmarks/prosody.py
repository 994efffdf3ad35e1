"""Accuracy and speed of prosody: python benchmarks/prosody.py DATA

DATA holds gold/czech_verse.jsonl, gold/english_hymns.jsonl and gold/english_rhyme.jsonl.
"""

import json
import random
import shutil
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path
from statistics import mean

from rhymetagger import RhymeTagger

from lyrics_lab import prosody
from lyrics_lab.prosody import czech, english, tagger


def pairs(scheme):
    return {
        (i, j) for (i, a), (j, b) in combinations(enumerate(scheme), 2) if a is not None and a == b
    }


def f1(found, gold):
    found, gold = list(map(pairs, found)), list(map(pairs, gold))
    return (
        2 * sum(len(a & b) for a, b in zip(found, gold, strict=True)) / sum(map(len, found + gold))
    )


def chance(stanzas, language, detector):
    """The share of pairs that are called rhymes in quatrains of unrelated lines."""
    lines = random.Random(0).sample([line for stanza in stanzas for line in stanza], 4000)
    schemes = (
        prosody.rhyme_scheme(lines[i : i + 4], language, detector) for i in range(0, 4000, 4)
    )
    return mean(len(pairs(scheme)) / 6 for scheme in schemes)


class WithEspeak(tagger._Offline):
    """The peer: RhymeTagger with its own transcription."""

    _transcription = RhymeTagger._transcription
    snds_tab_ = ()


def rhymes(language, stanzas, gold):
    for detector in prosody.DETECTORS:
        prosody.rhyme_scheme(stanzas[0], language, detector)
        start = time.perf_counter()
        found = [prosody.rhyme_scheme(stanza, language, detector) for stanza in stanzas]
        took = 1000 * (time.perf_counter() - start) / len(stanzas)
        unseen = [[row for i, row in enumerate(rows) if i % 5] for rows in (found, gold)]
        print(
            f"{language} {detector:12} F1 {f1(found, gold):.3f} (unseen {f1(*unseen):.3f}), "
            f"chance {chance(stanzas, language, detector):.1%}, {took:.2f} ms a stanza"
        )
    if shutil.which("espeak-ng"):
        peer = WithEspeak()
        peer.load_model(language, verbose=False)
        start = time.perf_counter()
        for stanza in stanzas[:50]:
            peer.tag([" ".join(prosody.words(line, language)) for line in stanza])
        print(f"{language} with espeak-ng: {20 * (time.perf_counter() - start):.1f} ms a stanza")


def main(folder):
    verse, hymns, poems = (
        [json.loads(row) for row in (folder / "gold" / f"{name}.jsonl").read_bytes().splitlines()]
        for name in ("czech_verse", "english_hymns", "english_rhyme")
    )
    lines = [pair for row in verse for pair in zip(row["lines"], row["stress"], strict=True)]
    print(f"cs syllables {mean(czech.count(line) == len(bits) for line, bits in lines):.2%}")
    bits = [a == b for line, gold in lines for a, b in zip(czech.stress(line), gold, strict=False)]
    print(f"cs stress {mean(bits):.1%} of syllables")
    for name, part in ("all", hymns), ("unseen", hymns[1::2]):
        sung = [p for h in part for s in h["stanzas"] for p in zip(s, h["syllables"], strict=True)]
        ranges = [(english.count_range(line), size) for line, size in sung]
        print(
            f"en counts, {name}: {mean(english.count(line) == size for line, size in sung):.1%}, "
            f"in range {mean(low <= size <= high for (low, high), size in ranges):.1%}"
        )
    rhymes("cs", [row["lines"] for row in verse], [row["rhyme"] for row in verse])
    rhymes("en", [row["lines"] for row in poems], [row["scheme"] for row in poems])
    for part in poems[:5], poems:
        text = "\n\n".join("\n".join(row["lines"]) for row in part)
        command = [Path(sys.executable).with_name("lyrics-lab"), "analyse", "-", "--lang", "en"]
        start = time.perf_counter()
        subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        print(f"lyrics-lab analyse, {len(part)} stanzas: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
