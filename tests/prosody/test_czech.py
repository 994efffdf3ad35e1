import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.prosody import czech

CZECH = st.text("aábcčdďeéěfghiíjklmnňoóprřsštťuúůvxyýzž ,.7", max_size=40)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("krk", 1), ("vlna", 2), ("nesl", 2), ("rty", 1), ("lhát", 1), ("osm", 2),
        ("sedmdesát", 4), ("sedmikráska", 4), ("louka", 2), ("auto", 2), ("poučení", 4),
        ("nauka", 3), ("neumím", 3), ("muzeum", 3), ("Evropa", 3), ("ideál", 3),
        ("s tebou v poli", 4), ("21", 4), ("spad’ list", 2), ("", 0),
        (unicodedata.normalize("NFD", "růžová zář"), 4),
    ],
)  # fmt: skip
def test_counts(text, size):
    assert czech.count(text) == size


@pytest.mark.parametrize(
    ("word", "sounds"),
    [("kdo", "g d o"), ("had", "h a t"), ("svět", "s v j e t"), ("dítě", "ď í ť e")],
)
def test_sounds(word, sounds):
    assert czech.sounds(word) == sounds.split()


def test_a_preposition_takes_the_stress_and_a_clitic_has_none():
    assert czech.stress("na horách se stmívá") == "100010"


def test_rhyme_keys_follow_sound():
    assert czech.rhyme_key("hrad") == czech.rhyme_key("znát") != czech.rhyme_key("hrát si")


@given(CZECH)
def test_counts_syllables_and_stress_agree(text):
    assert czech.count(text) == len(czech.syllables(text)) == len(czech.stress(text))


@given(CZECH)
def test_splitting_loses_no_letter(text):
    assert all("".join(czech.split_word(word)) == word for word in czech.words(text))
