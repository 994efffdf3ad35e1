"""The datasets published with Barbora Štěpánková's thesis. Their lyrics are under copyright."""

import hashlib
import json
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import read_text
from lyrics_lab.formats.saving import replace_file

URL = (
    "https://raw.githubusercontent.com/stepankovab/Generation-of-Czech-Lyrics-to-Cover-Songs/"
    "6c95a652ce83e5ad56c5090e45e1ba44c256e93c/Data"
)
HUMAN, MACHINE, SONGBOOK = "HT.json", "czech_machine_translations_list.json", "VZ.json"
CHECKSUMS = {
    HUMAN: "ec6bdb8df5fcaa3c22ba0f1205fdd26267ea6db34e771b57000e31676efe49df",
    MACHINE: "ba8d0c9dc07a081209fe039143b6c0a97af9514743b2da2d7f5e99c7a2935906",
}
_MAX_DOWNLOAD_BYTES = 20_000_000
_MAX_SONGBOOK_BYTES = 500_000_000
# Its field names, and ours.
_SONGBOOK_FIELDS = {
    "lyrics": "lines",
    "syllables": "syllables",
    "rhymes": "rhyme_scheme",
    "line_endings": "endings",
    "keywords": "keywords",
    "line_keywords": "line_keywords",
    "en_lyrics": "english",
}


def download(folder: str | Path, url: str = URL, checksums: dict[str, str] = CHECKSUMS) -> Path:
    """Fetch the bilingual files that `folder` lacks. Nothing is written unless its SHA-256 fits."""
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    for name, checksum in checksums.items():
        path = folder / name
        if path.exists():
            if hashlib.sha256(path.read_bytes()).hexdigest() != checksum:
                raise InputError(f"{path} is not the published file. Move it away to download it.")
            continue
        try:
            with urlopen(f"{url}/{name}", timeout=30) as response:
                content = response.read(_MAX_DOWNLOAD_BYTES)
        except (OSError, HTTPException) as error:
            raise InputError(f"Cannot download {url}/{name}: {error}") from None
        if hashlib.sha256(content).hexdigest() != checksum:
            raise InputError(f"{url}/{name} has the wrong checksum, so it was not saved.")
        replace_file(path, content)
    return folder


def _find(folder: str | Path, name: str) -> Path:
    """A file in the folder, or in the Data folder of a clone of the thesis's repository."""
    cloned = Path(folder, "Data", name).expanduser()
    return cloned if cloned.exists() else Path(folder, name).expanduser()


def _json(path: Path, limit: int = _MAX_DOWNLOAD_BYTES) -> Any:
    try:
        return json.loads(read_text(path, limit))
    except json.JSONDecodeError as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None


def _is_lines(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(line, str) for line in value)


def load_bilingual(folder: str | Path) -> list[dict[str, Any]]:
    """A row for each section: `id`, `song`, `english`, and the human translators' `czech`.

    Where the machine translations are there too, `machine` holds them. They were published
    with commas for line breaks, so a section may have more of those lines than of the others.
    """
    path = _find(folder, HUMAN)
    data = _json(path)
    try:
        rows = [
            {"id": f"{song}/{key}", "song": song, "english": lines, "czech": data["cs"][song][key]}
            for song, sections in data["en"].items()
            for key, lines in sections.items()
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f'{path} must hold the same songs and sections under "en" and "cs" ({error!r}).'
        ) from None
    for row in rows:
        if not (_is_lines(row["english"]) and _is_lines(row["czech"])):
            raise InputError(f"{path}: section {row['id']} is not a list of lines.")
    if (path := _find(folder, MACHINE)).exists():
        joined = _json(path)
        if not _is_lines(joined) or len(joined) != len(rows):
            raise InputError(f"{path} must list {len(rows)} texts, one for each section.")
        for row, text in zip(rows, joined, strict=True):
            row["machine"] = [line.strip() for line in text.split(",")]
    return rows


def load_songbook(folder: str | Path) -> list[dict[str, Any]]:
    """The Large Czech Songbook, as rows with the field names of our own songbooks."""
    path = _find(folder, SONGBOOK)
    data = _json(path, _MAX_SONGBOOK_BYTES)
    sections = list(data.values()) if isinstance(data, dict) else data
    if not isinstance(sections, list) or not all(
        isinstance(section, dict) and _is_lines(section.get("lyrics")) for section in sections
    ):
        raise InputError(f'{path} must hold sections that each have a list of "lyrics".')
    return [{ours: s.get(theirs) for theirs, ours in _SONGBOOK_FIELDS.items()} for s in sections]
