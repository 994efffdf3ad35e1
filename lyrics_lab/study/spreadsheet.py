"""Votes in and out of CSV files."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from lyrics_lab.errors import InputError
from lyrics_lab.formats import read_text
from lyrics_lab.formats.cells import guard, unguard
from lyrics_lab.study.store import LONGEST_COMMENT, TIES, Answer, Study
from lyrics_lab.study.votes import COLUMNS, table

MAX_BYTES = 20_000_000
REQUIRED = ("participant", "left", "right", "winner")
TIE_NAMES = {name: name for name in TIES} | {"tie": "equal", "both_bad": "both bad"}


def read(path: str | Path) -> pd.DataFrame:
    """The votes in a CSV file, indexed by their rows as a spreadsheet numbers them."""
    votes: dict[int, tuple] = {}
    asked: dict[tuple, int] = {}
    for number, cells in _records(path):
        try:
            vote = _vote(cells, number)
            if asked.setdefault(vote[:2], number) != number:
                raise InputError(
                    f"{vote[0]} answers question {vote[1]} in row {asked[vote[:2]]} too"
                )
        except InputError as error:
            raise InputError(f"{path}, row {number}: {error}.") from None
        votes[number] = vote
    if not votes:
        raise InputError(f"{path} has no votes under its header.")
    frame = table(votes.values()).set_axis(list(votes))
    if frame["section"].str.fullmatch(r"(\d+\.0)?").all():  # pandas does this beside blank cells
        frame["section"] = frame["section"].str.removesuffix(".0")
    for number, study in frame["study"].drop_duplicates().iloc[1:].items():
        raise InputError(f"{path}, row {number}: the vote is from another study ({study!r}).")
    for names in (frame["participant"], pd.concat([frame["left"], frame["right"]]).sort_index()):
        names = names.drop_duplicates()
        for number, name in names[names.str.casefold().duplicated()].items():
            raise InputError(f"{path}, row {number}: {name!r} has other capitals further up.")
    return frame


def write(votes: pd.DataFrame, path: str | Path) -> None:
    """Write a new CSV file, in which an apostrophe keeps text from turning into anything else."""
    cells = votes[COLUMNS].map(guard)
    cells["comment"] = [re.sub(r"^(?=[^\w']|\d)", "'", text) for text in cells["comment"]]
    # Excel needs the byte order mark to read Czech.
    cells.to_csv(path, index=False, mode="x", encoding="utf-8-sig", lineterminator="\r\n")


def import_into(study: Study, path: str | Path) -> int:
    """Add a file's votes to the study that asked for them, all or none. Returns how many."""
    questions = {question[:2]: question for question in study.questions()}
    stored = {answer[:2]: answer.choice for answer in study.answers()}
    new = []
    for vote in read(path).itertuples():
        where, key = f"{path}, row {vote.Index}", (vote.participant, vote.question)
        if vote.question < 0:
            raise InputError(f"{where}: a vote needs its question number to join a study.")
        question = questions.get(key)
        if (
            question is None
            or vote.study not in ("", study.id)
            or vote.section not in ("", question.section)
            or {vote.left, vote.right} != {question.left, question.right}
        ):
            raise InputError(f"{where}: the vote is from another study than {study.path}.")
        choice = {question.left: "left", question.right: "right"}.get(vote.winner, vote.winner)
        if choice not in study.choices:
            raise InputError(f"{where}: this study does not offer the answer {choice!r}.")
        if stored.get(key, choice) != choice:
            raise InputError(f"{where}: the study holds a different answer to this question.")
        if len(vote.comment) > LONGEST_COMMENT:
            raise InputError(f"{where}: the comment is over {LONGEST_COMMENT} characters long.")
        if key not in stored:
            new.append(Answer(*key, choice, vote.seconds, vote.comment))
    study.save(new)
    return len(new)


def _records(path: str | Path) -> Iterator[tuple[int, dict[str, str]]]:
    text = unicodedata.normalize("NFC", read_text(path, MAX_BYTES))
    start, delimiter, header = _header(text, path)
    # Strict, or a quotation mark left open would swallow the votes below it.
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            cells = [unguard(cell.strip()) for cell in row]
            if number <= start or not any(cells):
                continue
            if any(cells[len(header) :]):
                raise InputError(f"{path}, row {number}: there are more cells than columns.")
            yield number, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(
            f"{path}, row {number + 1}: a quotation mark is out of place ({error})."
        ) from None


def _header(text: str, path: str | Path) -> tuple[int, str, list[str]]:
    """The header's row, delimiter and names. A title may stand above it."""
    for number, line in enumerate(text[:20_000].splitlines(), 1):
        for delimiter in ",;\t|":
            names = [name.strip().strip('"').strip().lower() for name in line.split(delimiter)]
            if set(REQUIRED) <= set(names):
                for name in COLUMNS:
                    if names.count(name) > 1:
                        raise InputError(f"{path}, row {number}: two columns are named {name}.")
                return number, delimiter, names
    raise InputError(f"{path} needs a header row with the columns {', '.join(REQUIRED)}.")


def _vote(cells: dict[str, str], row: int) -> tuple:
    for column in REQUIRED:
        if not cells.get(column):
            raise InputError(f"the {column} cell is empty")
    participant, left, right, named = (cells[column] for column in REQUIRED)
    if left == right:
        raise InputError(f"{left} is compared with itself")
    winner = (TIE_NAMES | {left.casefold(): left, right.casefold(): right}).get(named.casefold())
    if winner is None:
        raise InputError(f"the winner {named!r} is neither {left} nor {right}, nor 'equal'")
    # A vote with no question number gets one that no other vote and no study has.
    question = _number(cells, "question") if cells.get("question") else -row
    if question % 1:
        raise InputError(f"question {cells['question']!r} is not a whole number")
    timed = cells.get("seconds", "").lower() not in ("", "na", "n/a", "nan")
    seconds = _number(cells, "seconds") if timed else None
    section, comment, study = (cells.get(name, "") for name in ("section", "comment", "study"))
    return participant, int(question), section, left, right, winner, seconds, comment, study


def _number(cells: dict[str, str], column: str) -> float:
    try:
        number = float(cells[column].replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 <= number < 1e9:
        raise InputError(f"{column} should be a number from 0 up, not {cells[column]!r}")
    return number
