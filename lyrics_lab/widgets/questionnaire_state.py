"""One rater's way through a study, with no browser in sight."""

from typing import Any

from lyrics_lab.errors import InputError
from lyrics_lab.study.store import LONGEST_COMMENT, Answer, Study
from lyrics_lab.study.typography import plain


class Sitting:
    """Page 0 is the instructions, then comes a page for each question, then the thanks."""

    def __init__(self, study: Study, rater: str) -> None:
        self.study, self.rater = study, rater
        self.questions = study.questions(rater)
        if not self.questions:
            names = list(study.progress())
            raise InputError(f"There is no rater {rater!r}, only {names[0]} to {names[-1]}.")
        self._drafts: dict[int, str] = {}  # comments that have no answer to go with yet
        answers = self._answers()
        self.page = self._first_open(answers) if answers else 0

    def answer(self, page: int, choice: str, seconds: float, comment: str = "") -> None:
        """Store the answer, then move on. One meant for a page no longer shown is a repeat."""
        if page != self.page or not 1 <= page <= len(self.questions):
            return
        if choice not in self.study.choices:
            raise InputError(f"This study does not offer the answer {choice!r}.")
        if not 0 <= seconds < 1e9:
            raise InputError(f"An answer cannot take {seconds} seconds.")
        answers = self._answers()
        if page in answers:
            seconds += answers[page].seconds or 0
        answers[page] = Answer(self.rater, page, choice, round(seconds, 2), _tidy(comment))
        self.study.save([answers[page]])
        self.page = self._first_open(answers)

    def go(self, page: int, comment: str = "") -> None:
        """Turn to any page up to the first open question, keeping the comment left behind."""
        answers, comment = self._answers(), _tidy(comment)
        if self.page not in answers:
            self._drafts[self.page] = comment
        elif comment != answers[self.page].comment:
            self.study.save([answers[self.page]._replace(comment=comment)])
        self.page = max(0, min(int(page), self._first_open(answers)))

    def view(self) -> dict[str, Any]:
        """All that the browser learns: no system's name, no section's and no other rater's."""
        answers = self._answers()
        view: dict[str, Any] = {
            "page": self.page,
            "total": len(self.questions),
            "answered": len(answers),
            "furthest": self._first_open(answers),
            "choices": self.study.choices,
        }
        if 1 <= self.page <= len(self.questions):
            question, answer = self.questions[self.page - 1], answers.get(self.page)
            english, covers = self.study.item(question.section)
            view |= {
                "original": plain(english),
                "covers": [plain(covers[question.left]), plain(covers[question.right])],
                "choice": answer.choice if answer else None,
                "comment": answer.comment if answer else self._drafts.get(self.page, ""),
                "longest_comment": LONGEST_COMMENT,
            }
        return view

    def _answers(self) -> dict[int, Answer]:
        return {answer.question: answer for answer in self.study.answers(self.rater)}

    def _first_open(self, answers: dict[int, Answer]) -> int:
        return next(page for page in range(1, len(self.questions) + 2) if page not in answers)


def _tidy(comment: str) -> str:
    return comment.strip()[:LONGEST_COMMENT]
