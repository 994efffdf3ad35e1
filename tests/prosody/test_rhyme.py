import subprocess
from concurrent.futures import ThreadPoolExecutor

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.errors import InputError
from lyrics_lab.prosody import DETECTORS, rhyme_scheme

QUATRAINS = {
    "en": ["We left at night", "Without a sound", "We lost the light", "And turned around"],
    "cs": ["Na stráni roste tráva", "A nad ní letí pták", "Na stole stydne káva", "A houká vlak"],
}


def scheme(ends, language, detector="sung"):
    return "".join(rhyme_scheme(ends.split(","), language, detector))


@pytest.mark.parametrize("detector", DETECTORS)
@pytest.mark.parametrize("language", QUATRAINS)
def test_every_detector_works_offline(detector, language, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    monkeypatch.delattr(nltk, "download")
    assert rhyme_scheme(QUATRAINS[language], language, detector) == list("ABAB")
    assert rhyme_scheme([], language, detector) == []
    assert rhyme_scheme(["", "!", "?"], language, detector) == list("ABC")


def test_only_plain_rhymetagger_rejects_the_same_word():
    found = {detector: scheme("come home,I'm Home!", "en", detector) for detector in DETECTORS}
    assert found == {"sung": "AA", "rhymetagger": "AB", "same-word": "AA", "keys": "AA"}


@pytest.mark.parametrize(
    ("language", "ends", "expected"),
    [
        ("en", "home,love,alone,move", "ABAB"),
        ("en", "fire,me,higher,memory", "ABAB"),
        ("en", "runnin',day,stunning,blue", "ABAC"),
        ("en", "know it,poet", "AA"),
        ("en", "time,climb,mine,shine", "AABB"),
        ("en", "day,see,go,now,boy,you", "ABCDEF"),
        ("en", "walking,sleeping,table,little", "ABCD"),
        ("cs", "hrad,láska,znát,páska", "ABAB"),
        ("cs", "vyje,melodie", "AA"),
        ("cs", "peří,věřím", "AA"),
        ("cs", "voda,ruka,pole,nebi", "ABCD"),
    ],
)
def test_the_default_hears_what_a_singer_does(language, ends, expected):
    assert scheme(ends, language) == expected


def test_labels_outlast_the_alphabet():
    assert rhyme_scheme([""] * 28, "en")[-3:] == ["Z", "AA", "AB"]


def test_threads_do_not_disturb_each_other():
    sections = [QUATRAINS["en"], sorted(QUATRAINS["en"]), QUATRAINS["en"][:3]] * 40
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda lines: rhyme_scheme(lines, "en", "same-word"), sections))
    assert found == [rhyme_scheme(lines, "en", "same-word") for lines in sections]


def test_unknown_choices_are_named():
    with pytest.raises(InputError, match="no rhyme detector 'ear'"):
        rhyme_scheme(["a"], "en", "ear")
    with pytest.raises(InputError, match="not 'de'"):
        rhyme_scheme(["a"], "de")


@given(
    st.lists(st.text(max_size=12), max_size=6),
    st.sampled_from(["en", "cs"]),
    st.sampled_from(DETECTORS),
)
def test_any_lines_get_labels_in_order(lines, language, detector):
    labels = rhyme_scheme(lines, language, detector)
    assert len(labels) == len(lines)
    assert list(dict.fromkeys(labels)) == list("ABCDEF")[: len(set(labels))]
