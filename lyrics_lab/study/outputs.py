"""Systems' saved outputs, joined into the items of a study."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from lyrics_lab.errors import InputError
from lyrics_lab.formats import check_line, read_text
from lyrics_lab.formats.batch import MAX_BYTES
from lyrics_lab.study.store import DECOY, TIES, Item
from lyrics_lab.study.typography import plain


def read(paths: Iterable[str | Path]) -> dict[str, Item]:
    """Sections by id, from one JSON Lines file a system, which takes the file's name.

    Rows are {"id", "english": [...], "czech": [...]}. One file with the English is enough.
    """
    files: dict[str, Path] = {}
    items: dict[str, Item] = {}
    first_seen: dict[str, str] = {}
    for path in map(Path, paths):
        system = normalize("NFC", path.stem)
        if system.casefold() in (*map(str.casefold, files), DECOY, *TIES):
            raise InputError(f"{path}: the name {system!r} is taken. Rename the file.")
        files[system] = path
        for where, section, row in _rows(path):
            first_seen.setdefault(section, where)
            english, covers = items.setdefault(section, Item([], {}))
            if system in covers:
                raise InputError(f"{where}: section {section} comes a second time.")
            covers[system] = _lines(row, "czech", where)
            if row.get("english") is not None:
                lines = _lines(row, "english", where)
                if english and plain(english) != plain(lines):
                    raise InputError(f"{where}: section {section} has other English elsewhere.")
                english[:] = english or lines
    for section, (english, covers) in items.items():
        where = f"{first_seen[section]}: section {section}"
        if missing := [str(path) for system, path in files.items() if system not in covers]:
            raise InputError(f"{where} is missing from {', '.join(missing)}.")
        if not english:
            raise InputError(f'{where} has no "english" in any of the files.')
    return items


def _rows(path: Path) -> Iterator[tuple[str, str, dict]]:
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        where = f"{path}, row {number}"
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(f"{where} is not one JSON object on one line: {error.msg}.") from None
        if not isinstance(row, dict) or not isinstance(row.get("id"), str | int):
            raise InputError(f'{where} needs an "id" that is text or a whole number.')
        yield where, normalize("NFC", str(row["id"]).strip()), row


def _lines(row: dict, key: str, where: str) -> list[str]:
    lines = row.get(key)
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError(f'{where} needs "{key}" as a list of lines.')
    for line in lines:
        check_line(line, f"{where}: a line")
    if not plain(lines):
        raise InputError(f'{where} has no words in "{key}".')
    return lines
