import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyrics_lab.charts import songbook as charts
from lyrics_lab.corpus.songbook import Songbook, clean, keywords, segment
from lyrics_lab.corpus.songbook import book as storage
from lyrics_lab.errors import InputError
from lyrics_lab.formats import parse_song

SAMPLES = Path(__file__).parents[2] / "data" / "sample_songbook"
VERSE = ["Na poli roste žito", "a je mi toho líto", "že přijde zase mráz", "a odnese ho čas"]


@pytest.fixture
def songs(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "songs")


@pytest.fixture
def book(tmp_path, songs):
    book = Songbook(tmp_path / "book.db")
    book.add(songs)
    return book


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("I never wanted you to go", "not Czech"),
        ("Ich will nicht nach Hause", "not Czech"),
        ("Na poli roste...", "refrain stub"),
        ("Ref...", "refrain stub"),
        ("CD Písně z polí (1998)", "metadata"),
        ("a potom " * 8, "line too long"),
        ("Ach", None),
        ("No a?", None),
        ("la la la", None),
        ("Jen ty", None),
        ("a pak uz nic", None),
        ("A pak už nic...", None),
    ],
)
def test_cleaning(line, reason):
    stanzas, removed = clean(parse_song("\n".join([*VERSE, line])))
    assert [removal.reason for removal in removed] == [reason] * bool(reason)
    assert stanzas == [VERSE + [line] * (not reason)]


def test_a_long_stanza_is_cut_where_its_sounds_change():
    first, second = ["lala lála"] * 4, ["tudy dudy"] * 6
    assert segment([first + second]) == [first, second]


def test_a_short_stanza_joins_the_neighbour_that_sounds_alike():
    first, second = ["kolo se točí", "pes štěká", "vlak jede"], ["tudy dudy"] * 3
    assert segment([first, ["dudy tudy"], second]) == [first, ["dudy tudy", *second]]


@given(st.lists(st.lists(st.sampled_from(VERSE), min_size=1, max_size=20), max_size=8))
def test_segmentation_keeps_every_line_within_its_limits(stanzas):
    lines, sections = sum(stanzas, []), segment(stanzas)
    assert sum(sections, []) == lines
    assert len(lines) < 3 or all(3 <= len(section) <= 8 for section in sections)


def test_the_samples_are_annotated_and_accounted_for(book):
    row = next(row for row in book if row["title"] == "Starý mlynář")
    assert row["lines"][0] == "Starý mlynář u potoka"
    assert (row["syllables"], row["rhyme_scheme"]) == ([8, 8, 7, 7], list("AABB"))
    assert row["endings"] == ["ka", "ka", "spí", "ví"]
    assert book.report()["sections"] == len(book.sections())
    assert book.report()["removed"] == book.removed().reason.value_counts().to_dict()
    assert not {"cesta-domov.txt", "vlak-od-kamarada.txt"} & set(book.sections().source)


def test_adding_again_follows_the_folder(book, songs):
    assert book.add(songs) == 0
    (songs / "reka.lrc").write_text("\n".join(VERSE), encoding="utf-8")
    (songs / "posledni-vlak.txt").unlink()
    assert book.add(songs) == 1
    lines = book.sections().groupby("source").lines.sum()
    assert lines["reka.lrc"] == VERSE
    assert "posledni-vlak.txt" not in lines
    assert "vlak-od-kamarada.txt" in lines  # no longer a duplicate


def test_the_copy_with_diacritics_wins(book, songs):
    (songs / "vlak-od-kamarada.txt").rename(songs / "a.txt")
    fresh = Songbook(songs / "inside.db")
    fresh.add(songs)
    assert fresh.report() == book.report()
    assert "a.txt" not in set(fresh.sections().source)


def test_an_interrupted_build_resumes(book, songs, tmp_path, monkeypatch):
    process = storage._process

    def interrupted(source):
        if source.name == "reka.lrc":
            raise KeyboardInterrupt
        return process(source)

    second = Songbook(tmp_path / "second.db")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storage, "_process", interrupted)
        patch.setattr(storage, "_SONGS_A_COMMIT", 2)
        second.add(songs)
    assert second.add(songs) == 4
    assert list(second) == list(book)


def test_a_full_disk_names_the_file_and_keeps_earlier_work(book, songs, monkeypatch):
    before, connect = list(book), sqlite3.connect

    def cramped(path):
        database = connect(path)
        database.execute("PRAGMA max_page_count = 1")  # no more pages than it has
        return database

    (songs / "long.txt").write_text("\n".join(f"{VERSE[0]} {n}" for n in range(300)), "utf-8")
    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(InputError, match="book.db: database or disk is full"):
        book.add(songs)
    assert list(book) == before


def test_bad_songs_are_reported_and_do_not_stop_the_rest(tmp_path):
    rows = [json.dumps({"title": "Žito", "stanzas": [VERSE]}), "{", "[1]", '{"text": "Ach jo"}']
    (tmp_path / "all.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\0\x10")
    book = Songbook(tmp_path / "book.db")
    book.add(tmp_path)
    assert [(row["title"], row["lines"]) for row in book] == [("Žito", VERSE)]
    assert book.report()["removed"] == {"unreadable": 3, "song too short": 1}


def test_other_files_and_newer_songbooks_are_left_alone(book, songs):
    text = (songs / "reka.lrc").read_bytes()
    with pytest.raises(InputError, match="reka.lrc: file is not a database"):
        Songbook(songs / "reka.lrc").add(songs)
    assert (songs / "reka.lrc").read_bytes() == text
    with pytest.raises(InputError, match="songbook itself"):
        book.export(book.path)
    with closing(sqlite3.connect(book.path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer"):
        book.report()


def test_a_missing_or_empty_folder_creates_nothing(tmp_path):
    for folder, cause in (tmp_path / "gone", "no file or folder"), (tmp_path, "holds no songs"):
        with pytest.raises(InputError, match=cause):
            Songbook(tmp_path / "book.db").add(folder)
    assert not list(tmp_path.iterdir())


def test_keywords_are_added_once_and_exported(book, tmp_path):
    from keybert.backend import BaseEmbedder

    class Mills(BaseEmbedder):
        def embed(self, documents, verbose=False):
            return np.array([[1.0, 5.0 * ("mlynář" in text)] for text in documents])

    assert book.add_keywords(Mills()) == book.report()["sections"]
    assert book.add_keywords("never loaded") == 0
    book.export(tmp_path / "out.jsonl")
    rows = list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines()))
    row = next(row for row in rows if row["title"] == "Starý mlynář")
    assert (row["version"], row["keywords"][0], len(row["keywords"])) == (1, "mlynář", 5)
    assert (row["line_keywords"][0][0], len(row["line_keywords"])) == ("mlynář", 4)
    assert keywords.extract(keywords.load(Mills()), [["a tak", "jen ty"]]) == [
        {"keywords": [], "line_keywords": [[], []]}
    ]


def test_charts_count_everything(book):
    sections, report = book.sections(), book.report()
    assert charts.removals(book.removed()).data["Lines and tags"].sum() == len(book.removed())
    assert charts.lengths(sections).hconcat[1].data["Lines"].sum() == report["lines"]
    assert charts.rhyme_schemes(sections, most=1).data.scheme.tolist() == ["AABB"]
