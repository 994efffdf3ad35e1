import sqlite3
import stat
from collections import Counter
from contextlib import closing
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.errors import InputError
from lyrics_lab.study import design
from lyrics_lab.study.store import DECOY, Answer, Study


def spread(counts, keys):
    return max(counts[key] for key in keys) - min(counts[key] for key in keys)


@given(
    systems=st.integers(2, 9),
    sections=st.integers(1, 40),
    raters=st.integers(1, 9),
    seed=st.integers(0, 99),
    data=st.data(),
)
def test_a_design_is_balanced(make_items, systems, sections, raters, seed, data):
    items = make_items(systems, sections)
    names = list(items["s0"].covers)
    every = [frozenset(pair) for pair in combinations(names, 2)]
    pairs = data.draw(st.just(len(every)) | st.integers(1, len(every)))
    plan = design.plan(items, raters, pairs=pairs, seed=seed)

    assert spread(Counter(frozenset(q[3:]) for q in plan), every) <= 1
    assert spread(Counter(q.section for q in plan), items) <= 1
    sides = Counter(q[3:] for q in plan)
    assert all(abs(sides[a, b] - sides[b, a]) <= 1 for a, b in every)
    for rater in {q.participant for q in plan}:
        own = [q for q in plan if q.participant == rater]
        assert len({frozenset(q[3:]) for q in own}) == len(own) == pairs
        assert len({q.section for q in own}) == min(pairs, sections)
        assert spread(Counter(system for q in own for system in q[3:]), names) <= 3
        if pairs == len(every):
            assert spread(Counter(q.left for q in own), names) <= 1


def test_the_seed_fixes_a_design_and_raters_get_different_orders(make_items):
    items = make_items(8, 50)
    plan = design.plan(items, 2, seed=1)
    assert plan == design.plan(items, 2, seed=1) != design.plan(items, 2, seed=2)
    assert [set(q[3:]) for q in plan[:28]] != [set(q[3:]) for q in plan[28:]]


def test_covers_that_differ_only_in_typography_are_no_pair(make_items):
    items = make_items(2, 2)
    items["s0"].covers.update(sys0=["Ach, lásko!"], sys1=["ach lásko"])
    assert {q.section for q in design.plan(items, 6)} == {"s1"}
    del items["s1"]
    with pytest.raises(InputError, match="same cover of every section"):
        design.plan(items, 1)


def test_checks_set_shuffled_letters_against_a_cover_on_either_side(study):
    checks = [q for q in study.questions() if DECOY in q[3:]]
    assert [(q.participant, q.left == DECOY) for q in checks] == [("p01", False), ("p02", True)]
    [decoy] = study.item("s1").covers[DECOY]
    assert decoy != "verš 1 0" and sorted(decoy) == sorted("verš 1 0")


@pytest.mark.parametrize(
    ("systems", "options", "message"),
    [
        (1, {"raters": 1}, "two systems"),
        (3, {"raters": 0}, "one rater"),
        (3, {"raters": 1, "pairs": 4}, "1 to 3 pairs"),
        (3, {"raters": 10**9}, "100,000 questions"),
        (3, {"raters": 1, "language": "de"}, "'de'"),
    ],
)
def test_impossible_designs_leave_no_file(tmp_path, make_items, systems, options, message):
    with pytest.raises(InputError, match=message):
        design.create(tmp_path / "study.db", make_items(systems, 2), **options)
    assert not list(tmp_path.iterdir())


def test_creating_a_study_again_keeps_its_votes_and_links(study, make_items):
    study.save([Answer("p01", 1, "left", 2.0, "")])
    links = study.links("")
    with pytest.raises(InputError, match="different study"):
        design.create(study.path, make_items(3, 5), 3)
    again = design.create(study.path, make_items(3, 5), 2, checks=1, ties=True)
    assert again.progress() == {"p01": (1, 4), "p02": (0, 4)}
    assert again.links("") == links


def test_links_are_private_and_do_not_follow_from_the_seed(study, make_items, tmp_path):
    twin = design.create(tmp_path / "twin.db", make_items(3, 5), 2, checks=1, ties=True)
    token = study.links("")["p02"].removeprefix("/?p=")
    assert twin.questions() == study.questions()
    assert (len(token), study.rater(token), twin.rater(token)) == (32, "p02", None)
    assert stat.S_IMODE(study.path.stat().st_mode) == 0o600


def test_answers_are_saved_all_or_none(study):
    with pytest.raises(InputError):
        study.save([Answer("p01", 1, "left", 1, ""), Answer("p01", 99, "left", 1, "")])
    assert study.answers() == []


def test_files_that_are_not_todays_studies_are_refused(study, tmp_path):
    with closing(sqlite3.connect(study.path)) as database:
        database.execute("PRAGMA user_version = 2")
    (tmp_path / "notes.db").write_text("Not a database at all. " * 20)
    for name, message in ("study", "newer"), ("notes", "as a study"), ("none", "no study"):
        with pytest.raises(InputError, match=message):
            Study(tmp_path / f"{name}.db")
