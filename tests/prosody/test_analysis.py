import pytest

from lyrics_lab.formats import parse_song
from lyrics_lab.prosody import analyse, guess_language

SONG = parse_song("Every night\nI walk alone\nInto the light\n\nCold as a stone")


def test_every_line_is_filled_and_labels_restart_in_each_section():
    lines = analyse(SONG, "en").lines
    assert [(line.syllables, line.rhyme) for line in lines] == list(
        zip([3, 4, 4, 4], "ABAA", strict=True)
    )
    assert lines[0].syllable_range == (3, 4)


def test_what_is_set_is_kept():
    lines = analyse(SONG.override(1, syllables=6).override(2, rhyme="A"), "en").lines
    assert (lines[0].syllables, lines[0].syllable_range) == (6, (3, 6))
    assert [line.rhyme for line in lines[:3]] == ["A", "A", "A"]


def test_a_new_label_frees_a_line():
    lines = analyse(SONG.override(3, rhyme="X"), "en").lines
    assert [line.rhyme for line in lines[:3]] == ["A", "B", "X"]


def test_analysing_twice_changes_nothing():
    once = analyse(SONG, "en")
    assert analyse(once, "en") == once


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The rain is on the roof", "en"),
        ("Déšť bubnuje do střechy", "cs"),
        ("kdyz jsem sel domu", "cs"),
        ("KDYŽ JSEM ŠEL DOMŮ", "cs"),
        ("Když Jsem Šel Domů", "cs"),
        ("Go With The Wind", "en"),
        ("Jana, Petra, Ludmila", None),
        ("Dvořák and Janáček", None),
        ("na na na, da da dum, ho ho", None),
        ("do re mi fa so la ti do", None),
        ("Ich gehe heute nicht nach Hause", None),
        ("The rain is falling down\nDéšť bubnuje do naší střechy", None),
        ("ano", None),
        ("", None),
    ],
)
def test_guess_language(text, language):
    assert guess_language(text) == language
