import json
import subprocess
import sys

import pytest

from lyrics_lab.cli import main
from lyrics_lab.prosody import count_syllables


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "input"
        path.write_text(content, "utf-8")
        status = main(["cover", str(path), *options])
        return status, *capsys.readouterr()

    return run


def test_json_pairs_each_line_with_its_english(run):
    status, out, _ = run(
        "I walk alone\nI'm going home\n\nGood night", "--json", "--syllables", "3=4"
    )
    lines = [line for section in json.loads(out)["sections"] for line in section["lines"]]
    assert status == 0
    assert [line["english"] for line in lines] == ["I walk alone", "I'm going home", "Good night"]
    assert [(count_syllables(x["text"], "cs"), x["syllables"]) for x in lines] == [(4, 4)] * 3


def test_batch_rows_keep_their_ids_and_overrides(run):
    rows = [
        {"id": 7, "english": ["I walk alone", "Good night"], "syllables": [6, None]},
        {"id": "b", "english": ["Good night"], "rhyme_scheme": [None]},
    ]
    status, out, _ = run("\n".join(map(json.dumps, rows)), "--batch")
    first, second = map(json.loads, out.splitlines())
    assert (status, first["id"], second["id"]) == (0, 7, "b")
    assert [count_syllables(line, "cs") for line in first["czech"]] == [6, 2]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "is empty"),
        ("I walk alone", ["--syllables", "2=4"], "no line 2"),
        ("I walk alone", ["--syllables", "four"], "such as 3=7"),
        ('{"id": 1, "english": ["Go"]}\n{', ["--batch"], "row 2 is not JSON"),
        ('{"id": 1}', ["--batch"], '"english"'),
        ('{"id": 1, "english": ["Go"], "syllables": [1, 2]}', ["--batch"], "one value for each"),
        ('{"id": 1, "english": ["Go"], "syllables": [0]}', ["--batch"], "above zero"),
        ('{"id": 5, "english": ["Go", ""]}', ["--batch"], "Section 5: Line 2 is empty"),
    ],
)
def test_bad_input_prints_its_cause_and_nothing_else(run, content, options, message):
    status, out, err = run(content, *options)
    assert (status, out) == (1, "")
    assert message in err


def test_refusals_and_help_do_not_load_torch(tmp_path):
    huge, czech, english = tmp_path / "huge.txt", tmp_path / "cs.txt", tmp_path / "en.txt"
    with huge.open("wb") as file:
        file.truncate(100_000_000)
    czech.write_text("Jdu k tobě v noci\nA zpívám si svou píseň", "utf-8")
    english.write_text("I walk alone")
    calls = [[str(huge)], [str(czech)], [str(english), "--model", "./nowhere"]]
    code = (
        "import sys; from lyrics_lab.cli import main\n"
        f"print([main(['cover', *call]) for call in {calls}], 'torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.strip() == "[1, 1, 1] False"
    assert "too large" in done.stderr
