import os
import subprocess
import sys
from pathlib import Path

import pytest

import lyrics_lab
from lyrics_lab import InputError, cover, parse_song, prosody
from lyrics_lab.generation import search
from lyrics_lab.generation.lexicon import czech_words

SONGS = Path(__file__).parents[2] / "data" / "songs"
VERSE = "The last train leaves at nine\nAnd I don't want to go\nYour hand is still in mine\n"


@pytest.fixture(scope="module")
def covers():
    return {path.stem: cover(path, progress=False) for path in SONGS.glob("*.txt")}


def test_every_sample_line_has_its_syllables(covers):
    assert len(covers) >= 6
    for result in covers.values():
        for english, czech in zip(result.english.lines, result.czech.lines, strict=True):
            assert prosody.count_syllables(czech.text, "cs") == english.syllables, czech.text
            assert czech.text[0].isupper()


def test_most_sample_rhymes_are_kept(covers):
    faults = [own for result in covers.values() for own in result.faults]
    assert sum("no rhyme" in own for own in faults) < 0.25 * len(faults)


def test_words_are_real(covers):
    assert all(word in czech_words() for word in prosody.words(covers["lullaby"].text, "cs"))


def test_a_chorus_comes_back_the_same(covers):
    sections = covers["last_train"].czech.sections
    assert sections[1].texts == sections[3].texts


def test_names_and_vocables_are_kept(covers):
    lines = [line.text for line in covers["marina"].czech.lines]
    assert "Marin" in lines[0] and "Oscar" in lines[2]
    assert lines[4] == "La la la, la la la"
    assert covers["harbour_light"].czech.lines[4].text.startswith("Oh, ")


def test_vocables_go_round_to_fill_another_count():
    assert cover(parse_song("Oh la").override(1, syllables=3)).text == "Oh la oh"


def test_overrides_steer_the_search():
    song = parse_song(VERSE).override(1, syllables=9).override(2, rhyme="A").override(3, rhyme="Z")
    first, second, _ = cover(song, rhyme_worth=30, progress=False).czech.lines
    assert prosody.count_syllables(first.text, "cs") == 9
    assert first.rhyme == second.rhyme


def test_a_seed_repeats_in_another_process_and_other_seeds_differ():
    texts = [cover(VERSE, seed=seed, progress=False).text for seed in (1, 2, 3, 4)]
    code = f"import lyrics_lab; print(lyrics_lab.cover({VERSE!r}, seed=1).text)"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    again = subprocess.check_output([sys.executable, "-c", code], env=environment).decode()
    assert again.strip() == texts[0]
    assert len(set(texts)) > 1


def test_limits_that_cannot_hold_are_marked(monkeypatch):
    result = cover(parse_song("I love you, Isabella").override(1, syllables=2), progress=False)
    assert result.faults == (("lost the name Isabella",),)
    assert prosody.count_syllables(result.text, "cs") == 2
    monkeypatch.setattr(search, "MOST_STEPS", 5)
    result = cover(parse_song("I love you").override(1, syllables=19), progress=False)
    assert result.faults == ((f"syllables: {prosody.count_syllables(result.text, 'cs')} for 19",),)


def test_a_song_without_stanza_breaks_is_covered_whole():
    result = cover((SONGS / "lullaby.txt").read_text().replace("\n\n", "\n") + VERSE * 2)
    assert len(result.czech.lines) == 14
    assert result.czech.lines[8].text == result.czech.lines[11].text


def test_markup_in_a_lyric_stays_text():
    line = lyrics_lab.Line("I love <script>you</script>")
    song = lyrics_lab.Song((lyrics_lab.Section((line,), "<u>"),), "<img>")
    html = cover(song, progress=False)._repr_html_()
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<img", "<u>"))


def test_the_table_has_a_row_for_each_line(covers):
    table = covers["lullaby"].to_frame()
    assert list(table.index) == list(range(1, 9))
    assert list(table.section) == [1] * 4 + [2] * 4
    assert table.english[1] == "Close your eyes, the day is done"


@pytest.mark.parametrize(
    ("song", "options", "message"),
    [
        (" \n", {}, "empty"),
        ("Jdu k tobě v noci\nA zpívám si svou píseň", {}, "look Czech"),
        ("love " * 500, {}, "500 words"),
        ("missing.txt", {}, "Cannot read missing.txt"),
        ("I go\n" * 1001, {}, "1001 lines"),
        (VERSE, {"model": "./nowhere"}, "no model folder"),
        (VERSE, {"model": SONGS}, "no config.json"),
        (VERSE, {"beams": 0}, "beams"),
        (VERSE, {"device": "abacus"}, "abacus"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(song, options, message):
    with pytest.raises(InputError, match=message):
        cover(song, **options)
