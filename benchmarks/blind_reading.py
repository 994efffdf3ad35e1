"""Lay out our covers beside a thesis system's for blind reading, and count the answers.

    python benchmarks/blind_reading.py SECTIONS.jsonl COVERS.jsonl SYSTEM > sheet.txt
    python benchmarks/blind_reading.py SECTIONS.jsonl COVERS.jsonl SYSTEM --answers ANSWERS.txt

An answer is a line with a pair's number and its better side, 1 or 2.
"""

import argparse
import json
import random
import re
from pathlib import Path

PAIRS = 100


def rows(path):
    return {row["id"]: row for row in map(json.loads, Path(path).read_text("utf-8").splitlines())}


def plain(lines):
    """Capitals and commas would give our side away."""
    return "\n".join("   " + " ".join(re.findall(r"\w+", line.lower())) for line in lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "sections", "covers", "system", "--answers":
        parser.add_argument(name)
    options = parser.parse_args()
    sections, covers, rng = rows(options.sections), rows(options.covers), random.Random(0)
    chosen = rng.sample(sorted(covers), PAIRS)
    our_sides = rng.sample([1, 2] * (PAIRS // 2), PAIRS)
    if options.answers:
        answers = [line.split() for line in Path(options.answers).read_text().splitlines() if line]
        wins = sum(our_sides[int(number) - 1] == int(side) for number, side in answers)
        print(f"Ours preferred to {options.system} in {wins} of {len(answers)} answers")
        return
    for number, (name, side) in enumerate(zip(chosen, our_sides, strict=True), 1):
        pair = [covers[name]["czech"], sections[name]["covers"][options.system]]
        first, second = pair if side == 1 else reversed(pair)
        english = "\n".join("   " + line for line in sections[name]["english"])
        print(f"Pair {number}\nEnglish\n{english}\n1.\n{plain(first)}\n2.\n{plain(second)}\n")


if __name__ == "__main__":
    main()
