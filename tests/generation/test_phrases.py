import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.generation.phrases import join, phrases
from lyrics_lab.prosody import english


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The wind is cold, the sea is grey", ["The wind is cold, the sea is grey"]),
        ("Oh, wait for me", ["Oh,", "wait for me"]),
        ("Hold me la la la tonight", ["Hold me", "la la la", "tonight"]),
        ("La-la-la, whoa", ["La-la-la, whoa"]),
        ("More salt! More wine!", ["More salt!", "More wine!"]),
        ("Ask Mr. Brown", ["Ask Mr. Brown"]),
        ("Run, run, run", ["Run,", "run,", "run"]),
        (
            "I walked along the river, I waited by the door",
            ["I walked along the river,", "I waited by the door"],
        ),
        (
            "I walked along the river And waited by the door",
            ["I walked along the river", "And waited by the door"],
        ),
    ],
)
def test_lines_are_cut_where_a_singer_breathes(line, expected):
    assert [part.text for part in phrases(line, english.count(line))] == expected


@given(
    st.lists(st.sampled_from("oh la love, river. I And you! - Anna every 17".split()), min_size=1),
    st.integers(1, 40),
)
def test_phrases_share_out_exactly_the_syllables(tokens, syllables):
    parts = phrases(" ".join(tokens), syllables)
    assert sum(part.syllables for part in parts) == syllables
    assert all(part.syllables > 0 for part in parts)
    assert [w for part in parts for w in part.words] == english.words(" ".join(tokens))


def test_case_and_punctuation_do_not_make_a_new_phrase():
    assert phrases("Let me in!", 3) == phrases("let me in", 3) != phrases("let me in", 4)


@pytest.mark.parametrize(
    ("line", "czech", "expected"),
    [
        ("Oh wait for me.", ["oh", "počkej tam"], "Oh, počkej tam"),
        ("More salt! More wine?", ["chci sůl", "a džbán"], "Chci sůl! A džbán?"),
    ],
)
def test_joined_lines_have_capitals_and_commas(line, czech, expected):
    assert join(phrases(line, 4), czech) == expected
