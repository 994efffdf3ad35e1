"""A dataset of aligned lines as JSON Lines, the thesis's JSON or TSV."""

import json
import warnings
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from lyrics_lab.errors import InputError
from lyrics_lab.formats.cells import guard
from lyrics_lab.formats.files import read_text
from lyrics_lab.formats.saving import load_versioned, replace_file

VERSION = 1
MAX_BYTES = 200_000_000


class Row(BaseModel):
    song: str
    section: int
    line: int
    english: str
    czech: str
    english_syllables: int
    czech_syllables: int
    stuck: bool
    confirmed: bool


COLUMNS = list(Row.model_fields)


def _json_lines(pairs: pd.DataFrame) -> str:
    rows = ({"version": VERSION, **row} for row in pairs.to_dict("records"))
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _thesis_json(pairs: pd.DataFrame) -> str:
    """Lower case with no closing commas or full stops (thesis 4.1.2), and no room for doubt."""
    songs: dict[str, dict[str, dict[str, list[str]]]] = {"en": {}, "cs": {}}
    doubtful = 0
    for (song, section), rows in pairs.groupby(["song", "section"], sort=False):
        if rows.stuck.any():
            doubtful += 1
            continue
        for language, lines in (("en", rows.english), ("cs", rows.czech)):
            plain = [line.lower().rstrip(",. ") for line in lines]
            songs[language].setdefault(song, {})[str(section)] = plain
    if doubtful:
        warnings.warn(f"Sections left out for their stuck pairs: {doubtful}.", stacklevel=3)
    return json.dumps(songs, ensure_ascii=False, indent=1)


def _tsv(pairs: pd.DataFrame) -> str:
    """Excel needs the byte order mark to read Czech, and an apostrophe to keep "- Hi" as text."""
    return "\ufeff" + pairs.map(guard).to_csv(sep="\t", index=False, lineterminator="\n")


_WRITERS = {".jsonl": _json_lines, ".json": _thesis_json, ".tsv": _tsv}


def write_pairs(pairs: pd.DataFrame, path: str | Path) -> Path:
    """Save a dataset in the format that the file's suffix names."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"Cannot save {path}: its name must end in {', '.join(_WRITERS)}.")
    if pairs.empty:
        raise InputError(f"Cannot save {path}: there are no aligned pairs.")
    replace_file(path, _WRITERS[path.suffix.lower()](pairs[COLUMNS]).encode())
    return path


def read_pairs(path: str | Path) -> pd.DataFrame:
    """The dataset in a JSON Lines file from `write_pairs`."""
    rows = []
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        if line.strip():
            rows.append(load_versioned(line, Row, VERSION, f"{path}, line {number}").model_dump())
    return pd.DataFrame(rows, columns=COLUMNS)
