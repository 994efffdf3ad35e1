import zipfile

import pytest

from lyrics_lab.errors import InputError
from lyrics_lab.formats import musicxml, parse_song, read_song


def note(token):
    """ "_" is a rest, "~" a held note, "a+b" two verses, "a-" goes on and "a/" ends a line."""
    if token in "_~":
        return "<note><rest/></note>" if token == "_" else "<note><lyric><extend/></lyric></note>"
    lyrics = (
        f'<lyric number="{number}"><syllabic>{"begin" if text.endswith("-") else "end"}</syllabic>'
        f"<text>{text.rstrip('-/').replace('^', '</text><elision/><text>')}</text>"
        f"{'<end-line/>' * text.endswith('/')}</lyric>"
        for number, text in enumerate(token.split("+"), 1)
    )
    return f"<note>{''.join(lyrics)}</note>"


def score(*parts):
    body = "".join(
        f'<part id="P{number}"><measure>{"".join(map(note, part.split()))}</measure></part>'
        for number, part in enumerate(parts)
    )
    head = '<?xml version="1.0"?><score-partwise><work><work-title>Air</work-title></work>'
    return f"{head}{body}</score-partwise>"


def lines(song):
    return [[(line.text, line.syllables) for line in s.lines] for s in song.sections]


def test_notes_set_the_counts_and_marks_the_lines():
    song = parse_song(score("ah", "Fi- re ~ burns/ the^old _ Tree"))
    assert song.title == "Air"
    assert lines(song) == [[("Fire burns", 3), ("the old Tree", 2)]]


def test_unmarked_lines_end_at_rests_and_punctuation():
    song = parse_song(score("Oh, I walk a- lone, Far from my home _ all night"))
    assert song.sections[0].texts == ["Oh, I walk alone,", "Far from my home", "all night"]


def test_each_verse_is_a_section():
    assert lines(parse_song(score("1.Rá-+2.Ve- no+čer"))) == [[("Ráno", 2)], [("Večer", 2)]]


@pytest.fixture
def mxl(tmp_path):
    with zipfile.ZipFile(tmp_path / "air.mxl", "w", zipfile.ZIP_DEFLATED) as archive:
        container = '<container><rootfiles><rootfile full-path="a.xml"/></rootfiles></container>'
        archive.writestr("META-INF/container.xml", container)
        archive.writestr("a.xml", score("Ří- jen").encode("utf-16"))
    return tmp_path / "air.mxl"


def test_compressed_scores(mxl):
    assert lines(read_song(mxl)) == [[("Říjen", 2)]]


def test_damaged_and_oversized_archives(mxl, monkeypatch):
    monkeypatch.setattr(musicxml, "MAX_UNPACKED_BYTES", 200)
    with pytest.raises(InputError, match="air.mxl: it unpacks to over"):
        read_song(mxl)
    mxl.write_bytes(mxl.read_bytes()[:60])
    with pytest.raises(InputError, match="air.mxl: the archive is damaged"):
        read_song(mxl)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (score("la")[:-9], "XML is damaged"),
        (score("_ _"), "no lyrics"),
        ('<?xml version="1.0"?><recipe/>', "not a MusicXML score"),
    ],
)
def test_bad_scores(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_song(text)
