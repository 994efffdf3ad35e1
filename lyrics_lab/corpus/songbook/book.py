"""The songbook on disk: one SQLite file, so an interrupted build keeps every finished song."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from lyrics_lab.corpus.songbook import keywords
from lyrics_lab.corpus.songbook.clean import clean
from lyrics_lab.corpus.songbook.segment import FEWEST, segment
from lyrics_lab.corpus.songbook.sources import Source, sources
from lyrics_lab.errors import InputError
from lyrics_lab.formats.sheet import Removal
from lyrics_lab.prosody import czech, rhyme_scheme
from lyrics_lab.prosody.identify import without_diacritics
from lyrics_lab.spelling import tidy

if TYPE_CHECKING:
    import pandas as pd

VERSION = 1
_APPLICATION = 0x4C4C5342  # marks the file as a songbook
# Duplicates are stored and hidden, so that a copy steps in when its original is deleted.
# The one with the most bytes shows, since it has the diacritics and the punctuation.
_SCHEMA = f"""
BEGIN;
CREATE TABLE songs (
    id INTEGER PRIMARY KEY, origin, source, stamp, title, UNIQUE (origin, source));
CREATE TABLE sections (song REFERENCES songs ON DELETE CASCADE, digest, lines, form);
CREATE TABLE removals (song REFERENCES songs ON DELETE CASCADE, reason, text);
CREATE TABLE keywords (lines PRIMARY KEY, keywords);
CREATE INDEX section_digests ON sections (digest, length(CAST(lines AS BLOB)) DESC);
CREATE INDEX section_songs ON sections (song);
CREATE INDEX removal_songs ON removals (song);
CREATE VIEW copies AS SELECT rowid AS number, *,
    rowid != (SELECT rowid FROM sections WHERE digest = s.digest
        ORDER BY length(CAST(lines AS BLOB)) DESC, rowid LIMIT 1) AS copy FROM sections s;
CREATE VIEW dropped AS SELECT * FROM removals UNION ALL
    SELECT song, 'duplicate', value FROM copies, json_each(lines) WHERE copy;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COLUMNS = [
    "source", "title", "lines", "syllables", "rhyme_scheme", "endings", "keywords", "line_keywords",
]  # fmt: skip
_SONGS_A_COMMIT, _SECTIONS_A_BATCH = 100, 256


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _annotated(lines: list[str]) -> tuple[bytes, str, str]:
    """A section's digest, which ignores case, punctuation and diacritics; its lines; its form."""
    words = [czech.words(line) for line in lines]
    spoken = without_diacritics(" ".join(word for line in words for word in line))
    form = {
        "syllables": [sum(map(czech.count_word, line)) for line in words],
        "rhyme_scheme": rhyme_scheme(lines, "cs"),
        "endings": [
            czech.split_word(next(filter(czech.count_word, reversed(line))))[-1] for line in words
        ],
    }
    return hashlib.sha256(spoken.encode()).digest()[:16], _json(lines), _json(form)


def _process(source: Source) -> tuple[str, list[list[str]], list[Removal]]:
    """A song's title, its sections and what was removed. One bad file does not stop a build."""
    try:
        song, unsung = source.read()
    except InputError as error:
        return source.title, [], [Removal("unreadable", tidy(str(error)))]
    song = replace(song, title=song.title or source.title)
    stanzas, dropped = clean(song)
    sections = segment(stanzas)
    short = [Removal("song too short", line) for s in sections if len(s) < FEWEST for line in s]
    return song.title, [s for s in sections if len(s) >= FEWEST], [*unsung, *dropped, *short]


class Songbook:
    """Clean Czech sections with their form and keywords, and a record of what was removed."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().resolve()

    @contextmanager
    def _open(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            raise InputError(f"There is no songbook {self.path}: add songs to it first.")
        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                if create and self.path.stat().st_size == 0:
                    database.executescript(_SCHEMA)
                if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                    raise InputError(f"{self.path} is not a songbook.")
                if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                    raise InputError(f"{self.path} is from a newer Lyrics Lab: upgrade to open it.")
                database.execute("PRAGMA foreign_keys = ON")
                yield database
        except sqlite3.Error as error:
            raise InputError(f"Cannot use the songbook {self.path}: {error}.") from None

    def add(self, origin: str | Path, progress: bool = True) -> int:
        """Take in a folder, a lyric file or a JSON Lines corpus; return how many songs were read.

        Calling it again skips finished songs, reads changed ones anew and forgets deleted ones.
        """
        folder = Path(origin).expanduser().resolve()
        if not next(sources(folder, self.path), None):
            raise InputError(f"{origin} holds no songs.")
        read = 0
        with self._open(create=True) as database:
            where = str(folder)
            stamps = dict(
                database.execute("SELECT source, stamp FROM songs WHERE origin = ?", [where])
            )
            forget = "DELETE FROM songs WHERE origin = ? AND source = ?"
            for source in tqdm(sources(folder, self.path), unit=" songs", disable=not progress):
                if stamps.pop(source.name, None) == source.stamp:
                    continue
                title, sections, removed = _process(source)
                annotated = list(map(_annotated, sections))
                retry = any(removal.reason == "unreadable" for removal in removed)
                database.execute(forget, [where, source.name])
                song = database.execute(
                    "INSERT INTO songs VALUES (NULL, ?, ?, ?, ?)",
                    [where, source.name, "" if retry else source.stamp, title],
                ).lastrowid
                database.executemany(f"INSERT INTO sections VALUES ({song}, ?, ?, ?)", annotated)
                database.executemany(f"INSERT INTO removals VALUES ({song}, ?, ?)", removed)
                read += 1
                if read % _SONGS_A_COMMIT == 0:
                    database.commit()
            database.executemany(forget, [(where, name) for name in stamps])
        return read

    def add_keywords(self, model: Any = keywords.MODEL, progress: bool = True) -> int:
        """Give keywords to the sections that lack them, and return how many those were."""
        with self._open() as database:
            lacking = "FROM copies WHERE NOT copy AND lines NOT IN (SELECT lines FROM keywords)"
            rows = database.execute(f"SELECT lines {lacking}").fetchall()
            keybert = keywords.load(model) if rows else None
            starts = range(0, len(rows), _SECTIONS_A_BATCH)
            for start in tqdm(starts, unit=" batches", disable=not progress):
                batch = [stored for (stored,) in rows[start : start + _SECTIONS_A_BATCH]]
                sections = [json.loads(stored) for stored in batch]
                found = zip(batch, map(_json, keywords.extract(keybert, sections)), strict=True)
                database.executemany("INSERT OR IGNORE INTO keywords VALUES (?, ?)", found)
                database.commit()
        return len(rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """The sections as rows; their keywords are None until `add_keywords`."""
        with self._open() as database:
            for source, title, lines, form, found in database.execute(
                "SELECT source, title, lines, form, keywords FROM copies JOIN songs ON id = song "
                "LEFT JOIN keywords USING (lines) WHERE NOT copy ORDER BY number"
            ):
                row = {"source": source, "title": title, "lines": json.loads(lines)}
                extra = json.loads(found) if found else {"keywords": None, "line_keywords": None}
                yield row | json.loads(form) | extra

    def sections(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(list(self), columns=_COLUMNS)

    def removed(self) -> "pd.DataFrame":
        """Everything that was left out: its `source`, the `reason` and the `text`."""
        import pandas as pd

        with self._open() as database:
            query = "SELECT source, reason, text FROM dropped JOIN songs ON id = song ORDER BY id"
            return pd.read_sql(query, database)

    def report(self) -> dict[str, Any]:
        """How many songs, sections and lines there are, and the removals by reason."""
        with self._open() as database:
            (songs,) = database.execute("SELECT count(*) FROM songs").fetchone()
            sections, lines = database.execute(
                "SELECT count(*), total(json_array_length(lines)) FROM copies WHERE NOT copy"
            ).fetchone()
            removed = database.execute(
                "SELECT reason, count(*) FROM dropped GROUP BY 1 ORDER BY 2 DESC"
            )
            return {
                "songs": songs,
                "sections": sections,
                "lines": int(lines),
                "removed": dict(removed),
            }

    def export(self, path: str | Path) -> None:
        """Write the sections as versioned JSON Lines; an earlier export survives a failure."""
        path = Path(path).expanduser()
        if path.resolve() == self.path:
            raise InputError(f"{path} is the songbook itself: export to another file.")
        partial = path.with_name(f".{path.name}.part")
        try:
            with partial.open("w", encoding="utf-8") as file:
                file.writelines(_json({"version": VERSION} | row) + "\n" for row in self)
            partial.replace(path)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        finally:
            partial.unlink(missing_ok=True)
