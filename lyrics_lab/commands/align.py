"""`lyrics-lab align`: an English song beside its Czech version."""

import argparse
import json
from typing import TYPE_CHECKING

from lyrics_lab.errors import InputError

if TYPE_CHECKING:
    from lyrics_lab.corpus.align import Pair


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("align", help="pair a song's lines with its Czech version's")
    parser.add_argument("english", help="a lyric file in any supported format, or - for stdin")
    parser.add_argument("czech", help="likewise")
    parser.add_argument(
        "--method", default="whole-song", help="whole-song (the default) or the thesis's greedy"
    )
    parser.add_argument(
        "--force", action="store_true", help="align songs that seem unrelated or swapped"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab.corpus.align.songs import Mismatch, align_files

    if options.english == options.czech == "-":
        raise InputError("Only one of the two songs can come from standard input.")
    try:
        pairs = align_files(
            options.english, options.czech, method=options.method, force=options.force
        )
    except Mismatch as error:
        raise InputError(f"{error} Add --force to align them as they are.") from None
    if options.json:
        print(json.dumps({"pairs": [pair.record() for pair in pairs]}, ensure_ascii=False))
    else:
        print(_table(pairs))


def _table(pairs: list["Pair"]) -> str:
    width = max(len(pair.texts[0]) for pair in pairs)
    rows = []
    for pair in pairs:
        (english, czech), (left, right) = pair.texts, pair.syllables
        mark = "?" if pair.stuck else "-" if pair.aside else " "
        rows.append(f"{mark} {english:<{width}} {left or '':>2} {right or '':>2} {czech}".rstrip())
        rows += [""] * pair.ends_section
    stuck, aside = sum(pair.stuck for pair in pairs), sum(pair.aside for pair in pairs)
    return "\n".join([*rows, f"{len(pairs) - aside} pairs, {stuck} stuck (?), {aside} aside (-)"])
