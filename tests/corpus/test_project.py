import json
import shutil

import pandas as pd
import pytest

from lyrics_lab.corpus.project import Project
from lyrics_lab.errors import InputError
from lyrics_lab.formats.pairs import read_pairs, write_pairs
from lyrics_lab.formats.thesis import load_bilingual
from lyrics_lab.widgets.aligner_state import AlignerState


@pytest.fixture
def songs(bilingual, tmp_path):
    return shutil.copytree(bilingual, tmp_path / "songs")


@pytest.fixture
def work(tmp_path):
    return tmp_path / "work"


@pytest.mark.parametrize(
    ("english", "czech"),
    [
        ("Vlak_EN.txt", "vlak-cz.txt"),
        ("Vlak (english).txt", "Vlak (czech).txt"),
        ("en/Vlak.txt", "CZ/Vlak.txt"),
        ("en/Vlak.en.txt", "cs/Vlak.cs.lrc"),
    ],
)
def test_the_usual_ways_to_name_files(bilingual, tmp_path, work, english, czech):
    for name, source in ((english, "train.en.txt"), (czech, "train.cs.txt")):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(bilingual / source, tmp_path / name)
    project = Project(tmp_path, work)
    assert (list(project.stores), project.problems) == (["Vlak"], {})


def test_each_bad_song_is_explained_and_the_rest_go_on(songs, work):
    for name, source in {
        "swap.en.txt": "ferry.cs.txt",
        "swap.cs.txt": "ferry.en.txt",
        "other.en.txt": "train.en.txt",
        "other.cs.txt": "bakery.cs.txt",
        "blank.en.txt": "train.en.txt",
        "snow.en.txt": "train.en.txt",
        "notes.txt": "train.en.txt",
    }.items():
        shutil.copy(songs / source, songs / name)
    (songs / "blank.cs.txt").write_text("\n")
    project = Project(songs, work)
    assert list(project.stores) == ["bakery", "ferry", "train"]
    for name, cause in {
        "swap": "swap.en.txt is Czech",
        "other": "other.cs.txt seem to be unrelated",
        "blank": "blank.cs.txt is empty",
        "kite": "kite.en.txt has no Czech version",
        "snow": "snow.en.txt are both the English side",
        "notes.txt": "notes.txt names no language",
    }.items():
        assert cause in project.problems[name]
    assert "other" in Project(songs, work, force=["other"]).stores


def test_a_folder_with_no_songs_says_how_to_name_them(tmp_path, work):
    with pytest.raises(InputError, match="NAME.en.txt"):
        Project(tmp_path, work)
    with pytest.raises(InputError, match="nowhere is not a folder"):
        Project(tmp_path / "nowhere", work)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved[:500], "is damaged"),
        (lambda saved: b"", "is damaged"),
        (lambda saved: b"\xff" + saved, "is damaged"),
        (lambda saved: saved.replace(b'"syllables":1', b'"syllables":-1'), "is damaged"),
        (lambda saved: b'{"version": 1, "source": "", "pairs": [{}]}', "is damaged"),
        (lambda saved: b'{"version": 2, "rows": []}', "has format version 2"),
    ],
)
def test_an_unreadable_project_file_is_named_and_left_alone(songs, work, spoil, cause):
    state = AlignerState(Project(songs, work))
    state.act("confirm")
    earlier = state.pairs
    state.act("drop")
    path = work / "bakery.alignment.json"
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    state.act("restore")
    project = Project(songs, work)
    assert f"{path} {cause}" in state.message
    assert f"{path} {cause}" in project.problems["bakery"]
    assert list(project.stores) == ["ferry", "snow", "train"]
    assert path.read_bytes() == spoilt
    shutil.copy(f"{path}.bak", path)
    assert Project(songs, work).pairs("bakery") == earlier


def test_changed_lyrics_are_realigned_only_where_no_work_would_be_lost(songs, work):
    state = AlignerState(Project(songs, work))
    state.act("confirm")
    for name in ("bakery", "train"):
        path = songs / f"{name}.en.txt"
        path.write_text(path.read_text().replace(" the ", " this "))
    (songs / "ferry.en.txt").unlink()
    (songs / "ferry.cs.txt").unlink()
    project = Project(songs, work)
    assert project.pairs("bakery") == state.pairs
    assert "has changed since you worked on it" in project.problems["bakery"]
    assert "for this early train" in project.pairs("train")[0].texts[0]
    assert "ferry" in project.stores


@pytest.fixture
def dataset(songs, work):
    return Project(songs, work).dataset()


def test_sections_are_numbered_without_what_is_set_aside(dataset):
    snow = dataset[dataset.song == "snow"]
    assert snow.section.tolist() == [1] * 4 + [2] * 4 + [3] * 2
    assert snow.line.tolist() == [1, 2, 3, 4, 1, 2, 3, 4, 1, 2]


def test_json_lines_come_back_the_same_unless_they_are_newer(dataset, tmp_path):
    dataset.loc[0, ["english", "czech"]] = ["NA", "None"]
    path = write_pairs(dataset, tmp_path / "pairs.jsonl")
    pd.testing.assert_frame_equal(read_pairs(path), dataset)
    path.write_text(json.dumps({"version": 2}))
    with pytest.raises(InputError, match="pairs.jsonl, line 1 has format version 2"):
        read_pairs(path)


def test_the_thesis_format_loads_as_its_own_does_and_holds_nothing_stuck(dataset, tmp_path):
    snow = dataset[dataset.song == "snow"].assign(stuck=lambda rows: rows.section == 1)
    with pytest.warns(UserWarning, match="stuck pairs: 1"):
        write_pairs(snow, tmp_path / "HT.json")
    rows = load_bilingual(tmp_path)
    assert [row["id"] for row in rows] == ["snow/2", "snow/3"]
    assert rows[0]["czech"][:2] == ["z kopce letíme", "nebe vidíme"]


def test_text_stays_text_in_a_spreadsheet(dataset, tmp_path):
    dataset.loc[0, ["english", "czech"]] = ["=1+1", '- Řekni "ano"']
    path = write_pairs(dataset, tmp_path / "pairs.tsv")
    first = pd.read_csv(path, sep="\t").iloc[0]
    assert (first.english, first.czech) == ("'=1+1", '\'- Řekni "ano"')


def test_an_unknown_export_format_is_refused(dataset, tmp_path):
    with pytest.raises(InputError, match="pairs.xls: its name must end in"):
        write_pairs(dataset, tmp_path / "pairs.xls")
