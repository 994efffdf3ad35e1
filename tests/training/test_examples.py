import random

import pytest

from lyrics_lab import InputError
from lyrics_lab.training.examples import Example, mark_names, read_lyric_lines, swap_names
from lyrics_lab.training.gloss import gloss, learn_glossary


def pair(english, czech):
    return Example(english, ((czech, "close"),))


def test_lyric_lines_merge_equal_renderings_and_name_a_bad_row(tmp_path):
    path = tmp_path / "lines.tsv"
    path.write_text("header\n1\tEnough\tDost\tDost\tUž stačí\n", "utf-8")
    assert dict(read_lyric_lines(path)[0].czech) == {"Dost": "close", "Už stačí": "free"}
    path.write_text("header\n1\tEnough\n")
    with pytest.raises(InputError, match="row 2"):
        read_lyric_lines(path)


def test_a_stand_in_name_takes_the_same_case():
    example = mark_names(pair("Moment, I dance with Anna", "Moment, tančím s Annou"), {"moment"})
    assert example.names == {"anna"}
    swapped = {e.czech[0][0] for e in swap_names([example] * 20, ["olga", "tom"], random.Random(0))}
    assert swapped == {"Moment, tančím s Annou", "Moment, tančím s Olgou"}


def test_a_gloss_finds_the_english_for_any_form_of_a_word():
    known = [pair("big cat", "velká kočka"), pair("big house", "velký dům"), pair("cat", "kočka")]
    glossed = list(gloss(["kočkami", "kráva"], learn_glossary(known), random.Random(0)))
    assert [(e.english, e.czech[0][0]) for e in glossed] == [("cat", "kočkami")]
