"""The songs in a folder, a lyric file or a JSON Lines corpus, one at a time."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import MAX_BYTES, decode
from lyrics_lab.formats.sheet import Reading
from lyrics_lab.formats.songs import parse_lyrics, read_lyrics
from lyrics_lab.spelling import tidy


class Source(NamedTuple):
    name: str
    stamp: str  # changes when the song does
    title: str  # for a song that names none
    read: Callable[[], Reading]  # put off, so that resuming need not parse what is done


def _read_row(row: bytes, name: str) -> Reading:
    try:
        song = json.loads(decode(row, name))
        stanzas = song.get("stanzas", [])
        text = song.get("text") or "\n\n".join(
            stanza if isinstance(stanza, str) else "\n".join(stanza) for stanza in stanzas
        )
        if not text or not isinstance(stanzas, list):
            raise TypeError
        lyrics, removed = parse_lyrics(text, name)
        return Reading(replace(lyrics, title=tidy(str(song.get("title") or lyrics.title))), removed)
    except (json.JSONDecodeError, AttributeError, TypeError):
        raise InputError(f'{name} is not a JSON object with "text" or "stanzas".') from None


def _rows(path: Path, name: str) -> Iterator[Source]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, row in enumerate(iter(partial(file.readline, MAX_BYTES), b""), 1):
                if len(row) == MAX_BYTES:
                    raise InputError(f"{path}: line {number} is over {MAX_BYTES / 1e6:g} MB long.")
                if row.strip():
                    place = f"{name}:{number}"
                    yield Source(place, str(zlib.crc32(row)), "", partial(_read_row, row, place))
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged: {error}.") from None


def sources(origin: Path, skip: Path) -> Iterator[Source]:
    """Every song under `origin`, leaving out hidden files and the database `skip`."""
    if not origin.exists():
        raise InputError(f"There is no file or folder {origin}.")
    root = origin if origin.is_dir() else origin.parent
    for path in sorted(origin.rglob("*")) if origin.is_dir() else [origin]:
        # Names from an unzipped Windows archive are often not UTF-8.
        name = bytes(path.relative_to(root)).decode(errors="backslashreplace")
        if not path.is_file() or "/." in f"/{name}" or str(path) in (f"{skip}", f"{skip}-journal"):
            continue
        if name.endswith((".jsonl", ".jsonl.gz")):
            yield from _rows(path, name)
        else:
            status = path.stat()
            stamp = f"{status.st_size}-{status.st_mtime_ns}"
            yield Source(name, stamp, tidy(path.stem), partial(read_lyrics, path))
