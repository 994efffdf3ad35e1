"""One door for every kind of lyric file."""

import re
from pathlib import Path

from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import check_line, describe, read_text
from lyrics_lab.song import Line, Section, Song


def parse_song(text: str, name: str = "The text") -> Song:
    blocks = [b.strip().splitlines() for b in re.split(r"\n\s*\n", text) if b.strip()]
    song = Song(tuple(Section(tuple(Line(t.strip()) for t in block)) for block in blocks))
    if not song.lines:
        raise InputError(f"{name} is empty.")
    for number, line in enumerate(song.lines, 1):
        check_line(line.text, f"{name}: line {number}")
    return song


def read_song(path: str | Path) -> Song:
    return parse_song(read_text(path), describe(path))
