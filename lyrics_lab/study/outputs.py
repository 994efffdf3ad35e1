"""Systems' saved outputs, joined into the items of a study."""

from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from lyrics_lab.errors import InputError
from lyrics_lab.formats.batch import id_of, lines_of, read_rows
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
        for where, row in read_rows(path):
            section = id_of(row, where)
            first_seen.setdefault(section, where)
            english, covers = items.setdefault(section, Item([], {}))
            if system in covers:
                raise InputError(f"{where}: section {section} comes a second time.")
            covers[system] = lines_of(row, "czech", where)
            if row.get("english") is not None:
                lines = lines_of(row, "english", where)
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
