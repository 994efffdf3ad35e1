"""Who compares which covers, in what order and on which side."""

import hashlib
import json
import secrets
import sqlite3
import tempfile
from collections.abc import Mapping
from contextlib import closing
from itertools import combinations
from pathlib import Path

import numpy as np

from lyrics_lab.errors import InputError
from lyrics_lab.song import Language
from lyrics_lab.study.store import DECOY, SCHEMA, Item, Question, Study
from lyrics_lab.study.typography import plain

MOST_QUESTIONS = 100_000  # in a whole study


def create(
    path: str | Path,
    items: Mapping[str, Item],
    raters: int,
    *,
    pairs: int | None = None,
    checks: int = 0,
    ties: bool = False,
    language: Language = "cs",
    seed: int = 0,
) -> Study:
    """Store a new study. The same call again opens it with its votes; no file is overwritten."""
    if language not in ("cs", "en"):
        raise InputError(f'The questionnaire speaks "cs" or "en", not {language!r}.')
    questions = plan(items, raters, pairs=pairs, checks=checks, seed=seed)
    design = json.dumps([items, questions, ties, language], sort_keys=True)
    fingerprint = hashlib.sha256(design.encode()).hexdigest()
    path = Path(path)
    if path.exists():
        study = Study(path)
        if study.fingerprint != fingerprint:
            raise InputError(f"{path} already holds a different study. Choose another name.")
        return study
    rng = np.random.default_rng(seed)
    tables: dict[str, list] = {
        "study": [(f"study-{secrets.token_hex(4)}", language, ties, seed, fingerprint)],
        "sections": [
            (name, json.dumps(english), json.dumps(covers | {DECOY: _decoy(covers, rng)}))
            for name, (english, covers) in items.items()
        ],
        # Links must not follow from the seed, which gets published.
        "raters": [(name, secrets.token_hex(16)) for name in {q.participant for q in questions}],
        "questions": questions,
    }
    _write(path, tables)
    return Study(path)


def plan(
    items: Mapping[str, Item],
    raters: int,
    *,
    pairs: int | None = None,
    checks: int = 0,
    seed: int = 0,
) -> list[Question]:
    """Every rater's questions: each pair of systems, or `pairs` of them, and `checks` checks."""
    systems = sorted({system for item in items.values() for system in item.covers})
    every = len(systems) * (len(systems) - 1) // 2
    pairs = every if pairs is None else pairs
    if not every:
        raise InputError("A study needs the outputs of at least two systems.")
    if not 1 <= pairs <= every:
        raise InputError(f"A rater can get 1 to {every} pairs of these systems, not {pairs}.")
    if raters < 1 or checks < 0 or seed < 0:
        raise InputError("A study needs at least one rater, and no negative checks or seed.")
    if raters * (pairs + checks) > MOST_QUESTIONS:
        raise InputError(f"A study can hold {MOST_QUESTIONS:,} questions over all its raters.")

    rng = np.random.default_rng(seed)
    rounds = _round_robin([systems[i] for i in rng.permutation(len(systems))])
    sections = _Sections(items, systems, rng)
    questions = []
    for rater in range(raters):
        # Raters take turns along the endless round robin, whose sides swap on every lap.
        turns = range(rater * pairs, (rater + 1) * pairs)
        asked = [rounds[turn % every][:: -1 if turn // every % 2 else 1] for turn in turns]
        for turn in range(rater * checks, (rater + 1) * checks):
            asked.append((systems[rng.integers(len(systems))], DECOY)[:: -1 if turn % 2 else 1])
        asked = [asked[i] for i in rng.permutation(len(asked))]
        name = f"p{rater + 1:0{max(2, len(str(raters)))}}"
        for number, (pair, section) in enumerate(zip(asked, sections.deal(asked), strict=True), 1):
            questions.append(Question(name, number, section, *pair))
    return questions


def _round_robin(systems: list[str]) -> list[tuple[str, ...]]:
    """All pairs, in rounds in which no system plays twice, so any stretch of them is balanced.

    Each system is on the left in half of its pairs, give or take one.
    """
    circle = len(systems) - 1 + len(systems) % 2  # an even field keeps one system off the circle
    pairs = sorted(
        combinations(range(len(systems)), 2),
        key=lambda pair: (2 * pair[0] if pair[1] == circle else sum(pair)) % circle,
    )
    return [(systems[a], systems[b])[:: -1 if (a + b) % 2 else 1] for a, b in pairs]


class _Sections:
    """Deals sections evenly: within a rater, then over the study, then for each system."""

    def __init__(self, items: Mapping[str, Item], systems: list[str], rng: np.random.Generator):
        self.names, self.rng = sorted(items), rng
        self.used = np.zeros(len(items))
        self.used_by = {system: np.zeros(len(items)) for system in [*systems, DECOY]}
        self.looks = {  # equal numbers for covers that a rater could not tell apart
            system: np.array([hash(tuple(plain(items[n].covers[system]))) for n in self.names])
            for system in systems
        } | {DECOY: np.zeros(len(items), int)}

    def deal(self, pairs: list[tuple[str, ...]]) -> list[str]:
        seen, dealt = np.zeros_like(self.used), []
        for left, right in pairs:
            free = np.flatnonzero(self.looks[left] != self.looks[right])
            if not free.size:
                raise InputError(f"{left} and {right} have the same cover of every section.")
            for uses in (seen, self.used, self.used_by[left] + self.used_by[right]):
                free = free[uses[free] == uses[free].min()]
            chosen = free[self.rng.integers(free.size)]
            for uses in (seen, self.used, self.used_by[left], self.used_by[right]):
                uses[chosen] += 1
            dealt.append(self.names[chosen])
        return dealt


def _decoy(covers: dict[str, list[str]], rng: np.random.Generator) -> list[str]:
    """A cover with its letters shuffled: the right shape at a glance, and no Czech at all."""
    return ["".join(rng.permutation(list(line))) for line in plain(covers[min(covers)])]


def _write(path: Path, tables: dict[str, list]) -> None:
    """The file appears whole or not at all, and only its owner can read the links in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as database, database:
            database.executescript(SCHEMA)
            for table, rows in tables.items():
                marks = ", ".join("?" * len(rows[0]))
                database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        draft.rename(path)
