import errno
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lyrics_lab.corpus.align.words import join
from lyrics_lab.corpus.project import Project
from lyrics_lab.widgets.aligner_state import AlignerState


@pytest.fixture
def reopen(bilingual, tmp_path):
    return lambda: AlignerState(Project(bilingual, tmp_path))


@pytest.fixture
def state(reopen):
    state = reopen()
    state.act("select", song="train", row=1)
    return state


def current(state):
    return state.pairs[state.row]


def test_stuck_pairs_are_visited_through_all_songs_until_none_is_left(reopen):
    state = reopen()
    visited = []
    while current(state).stuck:
        visited.append(state.song)
        state.act("confirm")
        state.act("stuck")
    assert len(set(visited)) > 1
    assert state.message == "No pair is stuck in any song."
    assert not state.project.dataset().stuck.any()


def test_a_merge_and_two_splits_move_a_break(state):
    state.act("merge")
    assert current(state).syllables == [18, 18]
    state.act("split", side=0, word=9)
    state.act("split", side=1, word=5)
    assert current(state).texts == [
        "I left my key beneath the stone The fields",
        "klíč pod kamenem nechávám. Už",
    ]
    assert state.pairs[2].texts == [
        "are running backwards in the rain",
        "pole v dešti couvají a mrak",
    ]


def test_splitting_by_key_cuts_the_other_side_to_match(state):
    state.act("row", step=-1)
    for _ in range(4):
        state.act("word", step=1)
    state.act("split")
    assert current(state).texts == ["I bought a ticket", "Mám lístek na ten"]
    assert state.pairs[1].texts == ["for the early train", "první ranní vlak,"]


def test_the_rest_realigns_around_a_decision(state):
    state.act("select", song="bakery")
    state.act("select", row=next(i for i, p in enumerate(state.pairs) if "kluku" in p.texts[1]))
    state.act("drop_side", side=0)
    [spoken] = [pair for pair in state.pairs if "kluku" in pair.texts[1]]
    assert spoken.aside
    assert spoken.texts[1].startswith("No tak, kluku, nestůj tam")


def test_dropped_words_leave_the_dataset_and_come_back_when_restored(state):
    before = current(state).texts
    for action, details in (("drop", {}), ("drop_side", {"side": 0})):
        state.act(action, **details)
        assert before[0] not in state.project.dataset().english.tolist()
        state.act("restore")
        assert current(state).texts == before


def test_what_the_aligner_set_aside_is_not_set_aside_again_once_restored(state):
    state.act("select", song="snow", row=8)
    assert current(state).aside
    state.act("restore")
    assert not current(state).aside
    assert "Grandfather" in current(state).texts[0]


def test_an_edit_is_counted_and_keeps_the_section_break(state):
    state.act("edit", row=3, side=1, text="mi  ři\u0301ká, že jedu sám")
    assert (current(state).texts[1], current(state).syllables[1]) == ("mi říká, že jedu sám", 7)
    assert current(state).czech[-1].gap == state.pairs[2].czech[-1].gap
    assert current(state).ends_section


def test_a_section_break_is_set_and_cleared(state):
    for sections in ([1, 1, 2, 2], [1, 1, 1, 1]):
        state.act("section")
        assert state.project.dataset().query("song == 'train'").section[:4].tolist() == sections


@pytest.mark.parametrize(
    ("action", "details", "cause"),
    [
        ("split", {}, "Choose the word"),
        ("merge", {"row": 15}, "no pair below"),
        ("restore", {}, "neither set aside nor confirmed"),
        ("undo", {}, "nothing to undo"),
        ("edit", {"side": 0, "text": " … "}, "nothing to sing"),
        ("edit", {"side": 0, "text": "la " * 99}, "too long"),
        ("edit", {"side": 0, "text": "Late", "revision": -1}, "not applied. You typed: Late"),
    ],
)
def test_an_impossible_action_says_why_and_changes_nothing(state, action, details, cause):
    before = state.pairs
    state.act(action, **details)
    assert cause in state.message
    assert state.pairs == before


def test_a_full_disk_changes_nothing_and_work_goes_on_afterwards(state, reopen, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    state.act("confirm")
    before = state.pairs
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        state.act("drop")
    assert "train.alignment.json" in state.message
    assert "No space left on device" in state.message
    assert state.pairs == reopen().pairs == before
    assert not list(state.project.work.glob("*.partial"))
    state.act("drop")
    assert current(reopen()).dropped


def test_a_second_tab_is_told_and_catches_up(state, reopen):
    other = reopen()
    state.act("drop")
    other.act("confirm", row=0)
    assert "train.alignment.json was changed in another tab" in other.message
    assert other.pairs == state.pairs == reopen().pairs
    other.act("confirm", row=0)
    assert [pair.state for pair in reopen().pairs[:2]] == ["confirmed", "aside"]


def test_of_several_tabs_saving_at_once_exactly_one_succeeds(state, reopen):
    tabs = [reopen() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda row: tabs[row].act("confirm", row=row), range(4)))
    saved = [row for row, tab in enumerate(tabs) if not tab.message]
    assert len(saved) == 1
    assert [row for row, pair in enumerate(reopen().pairs) if pair.confirmed] == saved


SIDE = {"side": st.integers(0, 1)}
ACTIONS = st.one_of(
    st.fixed_dictionaries({"action": st.just(action), "row": st.integers(0, 19), **details})
    for action, details in {
        **dict.fromkeys(["confirm", "merge", "drop", "restore", "section"], {}),
        "drop_side": SIDE,
        "split": SIDE | {"word": st.integers(1, 4)},
    }.items()
)


@settings(max_examples=20)
@given(st.lists(ACTIONS, min_size=4, max_size=10))
def test_any_decisions_lose_no_word_and_can_be_undone_after_reopening(bilingual, actions):
    def words(pairs):
        return join(pairs).texts

    with tempfile.TemporaryDirectory() as work:
        state = AlignerState(Project(bilingual, work))
        history = [state.pairs]
        for action in actions:
            touched = state.pairs[action["row"] : action["row"] + 2]
            kept = [pair for pair in state.pairs if pair.confirmed and pair not in touched]
            state.act(**action)
            assert words(state.pairs) == words(history[0])
            assert all(pair in state.pairs for pair in kept)
            history += [state.pairs] * (state.pairs != history[-1])
        again = AlignerState(Project(bilingual, work))
        assert (again.song, again.row, again.pairs) == (state.song, state.row, state.pairs)
        for way, expected in (("undo", history[-2::-1]), ("redo", history[1:])):
            for pairs in expected:
                again.act(way)
                assert again.pairs == pairs
