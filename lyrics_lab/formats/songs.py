"""One door for every kind of lyric file. The content decides the format, never the name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lyrics_lab.errors import InputError
from lyrics_lab.formats import chordpro, karaoke, musicxml, sheet
from lyrics_lab.formats.files import check_line, decode, describe, plain_line_ends, read_bytes
from lyrics_lab.formats.sheet import Reading
from lyrics_lab.song import Song
from lyrics_lab.spelling import tidy

_READERS = [
    (karaoke.ULTRASTAR_SIGN, karaoke.read_ultrastar),
    (karaoke.LRC_SIGN, karaoke.read_lrc),
    (chordpro.SIGN, chordpro.read),
]
_OTHER_FORMATS = {
    "a rich text document": r"\{\\rtf",
    "a PDF document": r"%PDF-",
    "a web page": r"(?i)<(?:!doctype html|html)",
    "a subtitle file": r"WEBVTT|\d+\n[\d:,]+ --> ",
    "JSON": r'\[?\s*\{\s*"',
}
_LONGEST_ROW = 5_000  # characters with their markup; no pattern is tried on more


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot read {name}: {str(error).rstrip('.')}.") from None


def _parse(text: str) -> Reading:
    text = tidy(plain_line_ends(text))
    if musicxml.SIGN.match(text):
        return musicxml.read(text)
    for kind, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, text.lstrip()):
            raise InputError(f"it is {kind}; save the lyrics as plain text")
    for number, row in enumerate(text.split("\n"), 1):
        if len(row) > _LONGEST_ROW:
            check_line(row, f"line {number}")
    return next((read for sign, read in _READERS if sign.search(text)), sheet.read)(text)


def _checked(song: Song, name: str) -> Song:
    if not song.lines:
        raise InputError(f"{name} has no lyrics: it is empty, or holds only chords, tags or notes.")
    for number, line in enumerate(song.lines, 1):
        check_line(line.text, f"{name}: sung line {number} ({line.text[:30]}…)")
    return song


def parse_lyrics(text: str, name: str = "the text") -> Reading:
    """Whatever lyrics a text holds, however long its lines, and what was left out."""
    with _naming(name):
        return _parse(text)


def read_lyrics(path: str | Path) -> Reading:
    """`parse_lyrics` for a file."""
    name, content = describe(path), read_bytes(path)
    if content.startswith(b"PK\x03\x04"):
        with _naming(name):
            return musicxml.read(musicxml.unpack(content))
    if content.startswith(b"<?xml"):  # XML names its own encoding
        with _naming(name):
            return musicxml.read(content)
    return parse_lyrics(decode(content, name), name)


def parse_song(text: str, name: str = "The text") -> Song:
    """The song in a text of any supported format; `name` is for messages.

    >>> [part.texts for part in parse_song("[Verse]\\nG  D\\nWe go\\n\\nR: On and on").sections]
    [['We go'], ['On and on']]
    """
    return _checked(parse_lyrics(text, name).song, name)


def read_song(path: str | Path) -> Song:
    """The song in a file of any supported format, or on standard input for "-"."""
    return _checked(read_lyrics(path).song, describe(path))
