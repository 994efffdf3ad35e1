"""A study is one SQLite file: its covers, its raters' questions and their answers."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from lyrics_lab.errors import InputError

VERSION = 1
DECOY = "attention check"  # stands for a system in questions that have a right answer
SIDES = ("left", "right")
TIES = ("equal", "both bad")
LONGEST_COMMENT = 2000

SCHEMA = f"""
PRAGMA user_version = {VERSION};
CREATE TABLE study (id TEXT, language TEXT, ties INTEGER, seed INTEGER, fingerprint TEXT);
CREATE TABLE sections (id TEXT PRIMARY KEY, english TEXT, covers TEXT);
CREATE TABLE raters (name TEXT PRIMARY KEY, token TEXT UNIQUE);
CREATE TABLE questions (
    participant TEXT, question INTEGER, section TEXT, "left" TEXT, "right" TEXT,
    PRIMARY KEY (participant, question)
);
CREATE TABLE answers (
    participant TEXT, question INTEGER, choice TEXT NOT NULL, seconds REAL, comment TEXT,
    PRIMARY KEY (participant, question),
    FOREIGN KEY (participant, question) REFERENCES questions
);
"""


class Item(NamedTuple):
    """An English section and each system's cover of it."""

    english: list[str]
    covers: dict[str, list[str]]


class Question(NamedTuple):
    participant: str
    question: int  # counted from 1
    section: str
    left: str
    right: str


class Answer(NamedTuple):
    participant: str
    question: int
    choice: str  # one of SIDES or TIES
    seconds: float | None
    comment: str


class Study:
    """An existing study. `design.create` makes a new one."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._address = f"{self.path.resolve().as_uri()}?mode=rw"  # rw never creates a file
        if not self.path.is_file():
            raise InputError(f"There is no study at {path}.")
        [(version,)] = self._rows("PRAGMA user_version")
        if version > VERSION:
            raise InputError(f"{path} is a study of a newer format: upgrade Lyrics Lab.")
        [(self.id, self.language, ties, self.seed, self.fingerprint)] = self._rows(
            "SELECT * FROM study"
        )
        self.choices: tuple[str, ...] = SIDES + TIES if ties else SIDES

    def item(self, section: str) -> Item:
        [row] = self._rows("SELECT english, covers FROM sections WHERE id = ?", section)
        return Item(*map(json.loads, row))

    def questions(self, rater: str | None = None) -> list[Question]:
        return [Question(*row) for row in self._of_rater("questions", rater)]

    def answers(self, rater: str | None = None) -> list[Answer]:
        return [Answer(*row) for row in self._of_rater("answers", rater)]

    def save(self, answers: Iterable[Answer]) -> None:
        """Put all of the answers on disk, or none. A question keeps only its latest answer."""
        with self._transaction() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", answers)

    def links(self, url: str) -> dict[str, str]:
        """Each rater's private link to a server that is reached at `url`."""
        raters = self._rows("SELECT name, token FROM raters ORDER BY name")
        return {name: f"{url.rstrip('/')}/?p={token}" for name, token in raters}

    def rater(self, token: str) -> str | None:
        """Whose link holds `token`, if anyone's."""
        rows = self._rows("SELECT name FROM raters WHERE token = ?", token)
        return rows[0][0] if rows else None

    def progress(self) -> dict[str, tuple[int, int]]:
        """How many questions each rater has answered, and out of how many."""
        rows = self._rows(
            "SELECT participant, count(choice), count(*) FROM questions"
            " LEFT JOIN answers USING (participant, question) GROUP BY 1 ORDER BY 1"
        )
        return {name: (answered, asked) for name, answered, asked in rows}

    def _of_rater(self, table: str, rater: str | None) -> list[tuple]:
        if rater is None:
            return self._rows(f"SELECT * FROM {table} ORDER BY 1, 2")
        return self._rows(f"SELECT * FROM {table} WHERE participant = ? ORDER BY 2", rater)

    def _rows(self, query: str, *values: str) -> list[tuple]:
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        # No write-ahead log: every committed vote is in the one file that people will copy.
        try:
            with closing(sqlite3.connect(self._address, uri=True, timeout=30)) as database:
                database.execute("PRAGMA foreign_keys = ON")
                with database:
                    yield database
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path} cannot be used as a study: {error}.") from error
