"""`lyrics-lab cover`: Czech lyrics for an English song."""

import argparse
import json
import sys
from typing import Any

from lyrics_lab.errors import InputError
from lyrics_lab.song import Song

_PASSED_ON = ("model", "seed", "rhyme_worth", "beams", "device")


def add_to(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("cover", help="write singable Czech lyrics for an English song")
    add = parser.add_argument
    add("file", help="a lyric file in any supported format, or - for stdin")
    add("--batch", action="store_true", help="FILE is JSON Lines, one section a row")
    add("--json", action="store_true", help="print JSON")
    add("--text", action="store_true", help="print the Czech alone")
    add("--syllables", action="append", default=[], metavar="LINE=N", help="set a line's count")
    add("--rhyme", action="append", default=[], metavar="LINE=A", help="set a line's rhyme label")
    add("--model", help="a folder or Hugging Face id (default: the bundled translator)")
    add("--seed", type=int, help="any but 0 gives another version")
    add("--rhyme-worth", type=float, help="nats that two lines may lose in order to rhyme")
    add("--beams", type=int, help="the width of the search")
    add("--device", help="cpu or cuda (default: cuda where there is one)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from lyrics_lab import cover, read_song

    settings = {name: value for name in _PASSED_ON if (value := getattr(options, name)) is not None}
    if options.batch:
        if options.syllables or options.rhyme:
            raise InputError("With --batch, set syllables and rhyme_scheme in the rows.")
        return _cover_batch(options.file, settings)
    song = read_song(options.file)
    for line, count in map(_assignment, options.syllables):
        if not count.isdecimal():
            raise InputError(f"--syllables needs a number after the =, not {count!r}.")
        song = song.override(line, syllables=int(count))
    for line, label in map(_assignment, options.rhyme):
        song = song.override(line, rhyme=label)
    result = cover(song, progress=sys.stderr.isatty(), **settings)
    if options.json:
        print(json.dumps(result.to_dict(), ensure_ascii=False))
    else:
        print(result.text if options.text else result)


def _assignment(text: str) -> tuple[int, str]:
    line, _, value = text.partition("=")
    if not line.isdecimal() or not value:
        raise InputError(f"Expected a line number, = and a value, such as 3=7; got {text!r}.")
    return int(line), value


def _cover_batch(path: str, settings: dict[str, Any]) -> None:
    from tqdm import tqdm

    from lyrics_lab.formats.batch import read_batch
    from lyrics_lab.generation.covering import cover, prepare

    songs = []
    for name, section in read_batch(path):  # all are checked before the slow part starts
        try:
            songs.append((name, prepare(Song((section,)))))
        except InputError as error:
            raise InputError(f"Section {name}: {error}") from None
    for name, song in tqdm(songs, unit="section", disable=None):
        result = cover(song, progress=False, **settings)
        english, czech = song.sections[0].texts, result.czech.sections[0].texts
        row = {"id": name, "english": english, "czech": czech, "faults": result.faults}
        print(json.dumps(row, ensure_ascii=False), flush=True)
