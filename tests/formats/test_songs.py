import io
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.errors import InputError
from lyrics_lab.formats import parse_song, read_song


def sung(text):
    """A song as "line/line|line", with a bar between sections."""
    return "|".join("/".join(section.texts) for section in parse_song(text).sections)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(tmp_path, encoding, end):
    text = "Šípek voní u cesty\nŘeka šumí „sbohem“\n \t\nLoď už čeká\n"
    (tmp_path / "song").write_bytes(text.replace("\n", end).encode(encoding))
    assert read_song(tmp_path / "song") == parse_song(text)
    assert len(parse_song(text).sections) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ru\u030az\u030ce\u00a0\u200bkvete\x1b[0m", "růže kvete"),
        ("We&#39;re here<br>\nYou &amp; me", "We're here/You & me"),
        ("one\n\ntwo\n\n\n\nthree\n\nfour", "one/two|three/four"),
        ("one\n---\ntwo\n...\nthree", "one|two/three"),
        ("[Verse 1: Ann & Joe]\none\n[Pre-Chorus]\n\ntwo\n\n[Chorus]", "one|two"),
        ("Verse 1\none\n\nChorus:\ntwo\n(Chorus x2)\nthree\nBRIDGE\nfour", "one|two|three|four"),
        ("1. ráno\nden\n2. večer\nRef.: noc\nR2: tma\n®: sen", "ráno/den|večer|noc|tma|sen"),
        ("/: jedna\ndvě :/ 2x\n[: tři :]\nčtyři (x3)\npět 2x", "jedna/dvě/tři/čtyři/pět"),
        ("Title: Song\nCapo 3\nHudba: J. Novák\none\n© 2020 Us\nhttps://example.com/a", "one"),
        ("9 ContributorsTranslationsDeutschSky Lyrics A… Read More [Intro]\none1.2KEmbed", "one"),
        ("2 Contributors\nSky Lyrics\none\nYou might also like\ntwo\nEmbed", "one/two"),
        ("one\nSee Us LiveGet tickets as low as $40You might also liketwo", "one/two"),
        ("one\n\nYou might also like\n" + "Hit\nStar\n" * 3 + "[Chorus]\ntwo", "one|two"),
        ("[ANN, spoken]\none\n[Joe]\ntwo\n[ANN] Three", "one/two/Three"),
        ("ANN & JOE: one\nMRS. GREY (softly): Two\nAll: Three", "one/Two/Three"),
        ("Ann: Who is it?\nJoe: Only me\n\nAnn:\nCome in", "Who is it?/Only me|Come in"),
        ("Intro: G D\nF#m7  Bb/D  Csus4\none\nA\ntwo\n| Am | G | x2\nthree", "one/two/three"),
        ("Hmi Fis7\njedna\nEs\ndvě\ne|--0--2h3--|", "jedna/dvě"),
        ("G C D\none\nC G\ntwo", "one/two"),
        ("[G]one [D/F#]two\n[Am] [C]\nth[Emi7]ree", "one two/three"),
        ("{t:S}\n{sot}\nriff\n{eot}\n{c: Slowly}\n[*Rit.]o[Xyz]ne\n# note\ntwo", "one/two"),
        ("{start_of_chorus: A}\none\n{end_of_chorus}\ntwo\n{chorus}\nsix", "one|two|one|six"),
        ("[ar:Us]\n[0:09]two\n[00:01.5]<00:01.50>one\n[00:10.00]\n[01:00:10]F: six", "one/two|six"),
        ("[00:01][00:09.00]one\n[00:02.00][00:10.00]two\n\n[00:05.00]six", "one/two|six/one/two"),
    ],
)  # fmt: skip
def test_only_what_is_sung_is_read(text, expected):
    assert sung(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A\nAm I the one\nAm\nA B C\nE",
        "A já\nA\nAs\nDej mi den",
        "Listen: I am here\nRemember: You are mine",
        "Green: the hills\nBlue: the sea",
        "Řekla: Pojď domů\nA já na to:\nNe",
        "Bridge over the river\nChorus of birds\nI walk the\nbridge",
        "Words: they fail me\nMusic by the river\nKey to my heart",
        "1, 2, 3, go\n10:30 at night\n1. máje kvetl bez\n#1 in my heart\n1999",
        "You might also like the rain\nThe thorns that we embed",
        "(Ooh, ooh)\nI wait (I wait)\n(A little more)",
        "STOP: DO NOT GO\nI LOVE YOU",
        "R. E. S. T.\nC'est la vie\n- Who is it?\nE",
    ],
)
def test_verse_is_never_taken_for_chords_or_tags(text):
    assert sung(text) == text.replace("\n", "/")


def test_titles_and_labels():
    song = parse_song("{title: Cesta}\n{soc}\nJdeme\n{eoc}")
    assert (song.title, song.sections[0].label) == ("Cesta", "Chorus")


def test_ultrastar_notes_set_the_counts():
    song = parse_song(
        "#TITLE:Duet\n#BPM:120,5\nP1\n: 0 1 0 Fi\n* 1 1 0 re \nF 2 1 0 glow\n: 3 1 0 ~\n- 5\n"
        ": 90 2 0 Home\nP2\n: 8 2 0 Warm\n- 11\n: 90 2 0 Home\nE\nnotes"
    )
    assert [section.texts for section in song.sections] == [["Fire glow", "Warm"], ["Home"]]
    assert [line.syllables for line in song.lines] == [3, 1, 1]


def test_relative_ultrastar_keeps_its_order():
    assert sung("#RELATIVE:YES\n#BPM:200\n: 4 1 0 one\n- 6 8\n: 0 1 0 two\nE") == "one/two"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n", "is empty"),
        (b"[Chorus]\nG  D7\n", "no lyrics"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"{\\rtf1 la}", "rich text"),
        (b"la " * 500, "500 words"),
        (b"la " * 5000, "5000 words"),
        (b"a" * 900, "900 characters"),
        (b"#BPM:1\n: 0 1 0 la\n: x\n", "line 3 is not an UltraStar note"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_themselves_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.txt.*{cause}"):
        read_song(tmp_path / "bad.txt")


def test_folders_and_missing_files(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_song(tmp_path)
    with pytest.raises(InputError, match="gone.txt: No such file"):
        read_song(tmp_path / "gone.txt")


def test_a_huge_input_is_refused_without_reading_it_all(monkeypatch):
    stream = io.BytesIO(b"la\n" * 4_000_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match="standard input is too large: the limit is 5 MB"):
        read_song("-")
    assert stream.tell() < 6_000_000


PIECES = ["[", "]", "{", "}", ":", "\n", " ", "soc", "Am", "R", "1.", "la", "[00:01]", ": 0 1 0 "]


@given(st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=3))).map("".join))
def test_any_text_gives_lines_or_a_message(text):
    try:
        lines = parse_song(text).lines
    except InputError as error:
        assert "The text" in str(error)
    else:
        assert lines and all(line.text and line.text == line.text.strip() for line in lines)
