import csv
import json

import pandas as pd
import pytest

from lyrics_lab.cli import main
from lyrics_lab.errors import InputError
from lyrics_lab.study import design, spreadsheet, votes
from lyrics_lab.study.store import Answer

CLEAN = """participant,question,section,left,right,winner
Šárka,1,7,NA,živý,živý
Šárka,2,,živý,None,equal
"""
COMMENTS = ["=1+1", "-ale jo", "1/2", "'tak", 'a;=2+2\n@b, "č"', "NA", "", "+"]


def read(folder, text, encoding="utf-8"):
    (folder / "votes.csv").write_bytes(text.encode(encoding))
    return spreadsheet.read(folder / "votes.csv").reset_index(drop=True)


@pytest.fixture
def exported(study, tmp_path):
    """The path of all the study's votes, each with an awkward comment."""
    answers = zip(study.questions(), ["left", "right", *study.choices] * 2, COMMENTS, strict=False)
    study.save(Answer(*question[:2], choice, 1.5, text) for question, choice, text in answers)
    spreadsheet.write(votes.collected(study), tmp_path / "out.csv")
    return tmp_path / "out.csv"


@pytest.fixture
def empty(study, tmp_path):
    """A copy of the study from before any vote. Ask for it ahead of `exported`."""
    (tmp_path / "copy.db").write_bytes(study.path.read_bytes())
    return type(study)(tmp_path / "copy.db")


def test_cells_are_read_as_they_stand(tmp_path):
    assert read(tmp_path, CLEAN).iloc[:, :6].to_numpy().tolist() == [
        ["Šárka", 1, "7", "NA", "živý", "živý"],
        ["Šárka", 2, "", "živý", "None", "equal"],
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1250"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8-sig"),
        ("Jarní studie,,\n\n" + CLEAN + ",,,,,\n", "utf-8"),
        (CLEAN.replace(",", ", ").replace("winner", "Winner").replace("equal", "Tie"), "utf-8"),
        (CLEAN.replace(",1,7,", ",1.0,7.0,").replace("\n", ",,\n"), "utf-8"),
    ],
)
def test_a_spreadsheets_habits_change_nothing(tmp_path, text, encoding):
    pd.testing.assert_frame_equal(read(tmp_path, text, encoding), read(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Šárka,3,7,NA,živý,None", "the winner 'None' is neither NA nor živý"),
        ("Šárka,3,7,NA,živý,", "the winner cell is empty"),
        ("Šárka,3,7,NA,NA,NA", "NA is compared with itself"),
        ("Šárka,1,7,NA,živý,NA", "Šárka answers question 1 in row 2 too"),
        ("Šárka,x,7,NA,živý,NA", "question should be a number"),
        ("Šárka,3,7,NA,Živý,NA", "'Živý' has other capitals"),
        ("Šárka,3,7,NA,živý,NA,hm", "there are more cells"),
    ],
)
def test_a_bad_vote_names_its_row(tmp_path, row, message):
    with pytest.raises(InputError, match=f"row 4: {message}"):
        read(tmp_path, CLEAN + row)


def test_an_unclosed_quote_does_not_swallow_the_votes_below(tmp_path):
    with pytest.raises(InputError, match="row 2: a quotation mark"):
        read(tmp_path, 'participant,left,right,winner,comment\np,a,b,a,"hm\np,a,c,c,\n')


def test_a_file_holds_one_study(tmp_path):
    with pytest.raises(InputError, match="row 3: the vote is from another study"):
        read(tmp_path, "participant,left,right,winner,study\np,a,b,a,x\nq,a,b,a,simulated")


def test_comments_stay_text_in_a_spreadsheet(exported):
    with exported.open(encoding="utf-8-sig", newline="") as file:
        comments = [row["comment"] for row in csv.DictReader(file)]
    assert comments == ["'=1+1", "'-ale jo", "'1/2", "''tak", "a;'=2+2\n'@b, \"č\"", "NA", "", "'+"]


def test_votes_come_back_unchanged_and_only_once(empty, exported, study):
    assert [spreadsheet.import_into(empty, exported) for _ in range(2)] == [8, 0]
    assert empty.answers() == study.answers()


def test_export_overwrites_nothing(exported, study):
    with pytest.raises(FileExistsError):
        spreadsheet.write(votes.collected(study), exported)


def test_votes_of_a_twin_study_are_refused(exported, make_items, tmp_path):
    twin = design.create(tmp_path / "twin.db", make_items(3, 5), 2, checks=1, ties=True)
    with pytest.raises(InputError, match="row 2: the vote is from another study"):
        spreadsheet.import_into(twin, exported)


@pytest.mark.parametrize("change", [{"section": "x"}, {"participant": "p09"}, {"winner": "x"}])
def test_one_foreign_row_imports_nothing(empty, exported, tmp_path, change):
    cast = spreadsheet.read(exported).assign(study="")
    cast.loc[9, list(change)] = list(change.values())
    spreadsheet.write(cast, tmp_path / "changed.csv")
    with pytest.raises(InputError, match="row 9"):
        spreadsheet.import_into(empty, tmp_path / "changed.csv")
    assert empty.answers() == []


def test_an_import_never_replaces_an_answer(empty, exported):
    empty.save([Answer("p01", 1, "right", 3.0, "")])
    with pytest.raises(InputError, match="row 2: the study holds a different answer"):
        spreadsheet.import_into(empty, exported)


def test_the_commands_lead_from_outputs_to_a_ranking(tmp_path, monkeypatch, capsys):
    def run(command, status=0):
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    for name in "ab":
        row = {"id": 1, "english": ["Oh"], "czech": [name]}
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row))
    (tmp_path / "in.csv").write_text("participant,question,left,right,winner\np02,1,a,b,b")
    assert "2 raters" in run("study create s.db a.jsonl b.jsonl --raters 2")
    assert "p01\thttps://a.test/s/?p=" in run("study links s.db --url https://a.test/s")
    assert "--url takes" in run("study links s.db --url a.test", status=1)
    assert "no votes" in run("votes s.db", status=1)
    assert "1 new" in run("study import s.db in.csv")
    assert run("study status s.db") == "p01\t0 of 1\np02\t1 of 1\n"
    run("study export s.db out.csv")
    assert run("votes out.csv") == run("votes s.db")
    best = json.loads(run("votes out.csv --json"))["systems"][0]
    assert list(best) == ["name", "points", "win_rate", "strength", "low", "high"]
    assert (best["name"], best["points"]) == ("b", 1) and best["low"] < 0 < best["strength"]
