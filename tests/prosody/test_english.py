import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.prosody import english

TEXT = st.one_of(st.text("abcdeghilmnorstuwy' -19", max_size=30), st.text(max_size=20))


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("every", 2), ("everything", 3), ("our", 1), ("desire", 2), ("flower", 2),
        ("heaven", 2), ("memory", 3), ("sparkling", 2), ("wouldn’t", 2), ("should've", 2),
        ("y'all", 1), ("'til", 1), ("dancin'", 2), ("dancin", 2), ("heav'nly", 2), ("pow'r", 1),
        ("o'er", 1), ("wand'ring", 2), ("walketh", 2), ("call'd", 1), ("sov'reign", 2),
        ("colours", 2), ("unkissed", 2), ("starlit", 2), ("merry-go-round", 4), ("café", 2),
        ("1999", 5), ("the 21st", 4), ("the '80s", 3), ("1,000", 3), ("$5", 3), ("you & me", 3),
        ("ohhhh", 1), ("la-la-la", 3), ("lalala", 3), ("whoa-oh", 2), ("yeahhh", 1),
        ("sooo goood", 2), ("mmm", 1), ("pleeease", 1), ("zorblings", 2), ("flumbate", 2),
        ("pr\u0435tty", 2), ("a blessed night", 4), ("blessed with rain", 3), ("...", 0),
    ],
)  # fmt: skip
def test_counts(text, size):
    assert english.count(text) == size


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("every", (2, 3)), ("fire", (1, 2)), ("heaven", (1, 2)), ("memory", (2, 3)),
        ("glorious", (2, 3)), ("I am fine with us", (5, 5)), ("heav'n", (1, 1)),
    ],
)  # fmt: skip
def test_ranges(text, span):
    assert english.count_range(text) == span


def test_unknown_words_still_rhyme():
    assert not english.is_known("zight")
    assert english.rhyme_key("zight") == english.rhyme_key("tonight")


@given(TEXT)
def test_every_view_of_a_line_agrees(text):
    fewest, most = english.count_range(text)
    assert fewest <= english.count(text) <= most
    assert english.count(text) == len(english.syllables(text)) == len(english.stress(text))
    assert all(isinstance(english.rhyme_key(word), str) for word in english.words(text))
