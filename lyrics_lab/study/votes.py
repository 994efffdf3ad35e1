"""The table of votes that every analysis reads, one row a vote."""

from collections.abc import Iterable

import pandas as pd

from lyrics_lab.errors import InputError
from lyrics_lab.study.store import DECOY, Answer, Question, Study

COLUMNS = [*Question._fields, "winner", "seconds", "comment", "study"]
SIMULATED = "simulated"  # in the study column of votes that no person cast


def table(rows: Iterable[tuple]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=COLUMNS).astype({"question": int, "seconds": float})


def row(question: Question, answer: Answer, study: str) -> tuple:
    winner = {"left": question.left, "right": question.right}.get(answer.choice, answer.choice)
    return (*question, winner, answer.seconds, answer.comment, study)


def collected(study: Study) -> pd.DataFrame:
    """The votes cast so far, attention checks among them."""
    questions = {question[:2]: question for question in study.questions()}
    return table(row(questions[answer[:2]], answer, study.id) for answer in study.answers())


def is_check(votes: pd.DataFrame) -> pd.Series:
    return (votes["left"] == DECOY) | (votes["right"] == DECOY)


def comparisons(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes between real systems, with `outcome`: 1 if the left won, 0 if the right, or ½."""
    votes = votes[~is_check(votes)].reset_index(drop=True)
    if votes.empty:
        raise InputError("There are no votes to analyse.")
    left, right = (votes["winner"] == votes[side] for side in ("left", "right"))
    return votes.assign(outcome=(1.0 + left - right) / 2)


def is_simulated(votes: pd.DataFrame) -> bool:
    simulated = votes["study"] == SIMULATED
    if simulated.nunique() > 1:
        raise InputError("Simulated votes cannot be analysed together with real ones.")
    return bool(simulated.any())


def labelled(result: pd.DataFrame, votes: pd.DataFrame) -> pd.DataFrame:
    """`result` with a warning in its corner if the votes behind it are simulated."""
    return result.rename_axis(columns="SIMULATED" if is_simulated(votes) else None)
