import pytest

from lyrics_lab.generation.lexicon import czech_words
from lyrics_lab.generation.names import find_names
from lyrics_lab.prosody import czech


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["Zorvan waits", "I miss Zorvan"], {"zorvan"}),
        (["It's Oscar's hat"], {"oscar"}),
        (["Come back to me, Sandy"], {"sandy"}),
        (["Sandy, come back", "Sandy knows"], {"sandy"}),
        (["Sandy beaches", "Thank God it's Monday"], set()),
        (["WE ARE THE WINNERS", "Every Word Has A Capital"], set()),
        (["I'm tired Running all night", "Don't go"], set()),
    ],
)
def test_names_are_told_from_other_capitals(lines, names):
    assert find_names(lines) == names


def test_the_word_list_agrees_with_the_prosody():
    words = czech_words()
    assert len(words) > 50_000
    stale = [w for w, e in words.items() if e[1:] != (czech.count(w), czech.rhyme_key(w))]
    assert stale == []
