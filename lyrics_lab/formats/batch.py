"""Sections as JSON Lines: an `id`, `english` lines, and optional `syllables` and `rhyme_scheme`."""

import json
from pathlib import Path
from typing import Any

from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import describe, read_text
from lyrics_lab.song import Line, Section
from lyrics_lab.spelling import tidy

MAX_BYTES = 50_000_000


def read_batch(path: str | Path) -> list[tuple[Any, Section]]:
    """Each row's id and section."""
    rows = []
    for number, text in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        try:
            rows += [_row(json.loads(text))] if text.strip() else []
        except json.JSONDecodeError as error:
            raise InputError(f"{describe(path)}, row {number} is not JSON: {error.msg}.") from None
        except InputError as error:
            raise InputError(f"{describe(path)}, row {number}: {error}") from None
    return rows


def _row(row: Any) -> tuple[Any, Section]:
    if not isinstance(row, dict) or not {"id", "english"} <= row.keys():
        raise InputError('it needs the fields "id" and "english".')
    english = row["english"]
    if not (isinstance(english, list) and english and all(isinstance(x, str) for x in english)):
        raise InputError('"english" must be a list of lines.')
    counts, scheme = (_column(row, name, len(english)) for name in ("syllables", "rhyme_scheme"))
    if not all(count is None or (type(count) is int and count > 0) for count in counts):
        raise InputError('"syllables" must be whole numbers above zero.')
    if row.get("rhyme_scheme") is not None:  # null marks a line that rhymes with no other
        scheme = [f"({i})" if label is None else str(label) for i, label in enumerate(scheme, 1)]
    texts = (" ".join(tidy(text).split()) for text in english)
    return row["id"], Section(tuple(map(Line, texts, counts, scheme)))


def _column(row: dict[str, Any], name: str, size: int) -> list[Any]:
    values = row.get(name)
    if values is None:
        return [None] * size
    if not isinstance(values, list | str) or len(values) != size:
        raise InputError(f'"{name}" needs one value for each of the {size} English lines.')
    return list(values)
