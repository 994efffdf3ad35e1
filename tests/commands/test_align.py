import io
import json
import subprocess
import sys

import pytest

from lyrics_lab.cli import main


def test_json_with_one_side_from_standard_input(bilingual, capsys, monkeypatch):
    czech = (bilingual / "snow.cs.txt").read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(czech)))
    assert main(["align", str(bilingual / "snow.en.lrc"), "-", "--json"]) == 0
    pairs = json.loads(capsys.readouterr().out)["pairs"]
    assert [(pair["english"], pair["czech"], pair["stuck"]) for pair in pairs[7:9]] == [
        ("Mind the apple tree", "pozor, jabloň, viď!", False),
        ("Grandfather says that the winters were longer", "", False),
    ]


def test_the_table_is_printed_without_torch(bilingual):
    script = (
        "import sys; from lyrics_lab.cli import main; main(); assert 'torch' not in sys.modules"
    )
    command = [sys.executable, "-c", script, "align", "snow.en.lrc", "snow.cs.txt"]
    shown = subprocess.run(command, cwd=bilingual, capture_output=True, check=True, text=True)
    assert " 5  5 Z kopce letíme,\n" in shown.stdout
    assert shown.stdout.endswith("2 aside (-)\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train.cs.txt train.en.txt", "train.en.txt is English. Add --force"),
        ("train.en.txt missing.txt", "Cannot read missing.txt"),
        ("train.en.txt train.cs.txt --method best", "choose whole-song or greedy"),
        ("- -", "Only one"),
    ],
)
def test_bad_input(bilingual, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(bilingual)
    assert main(["align", *arguments.split()]) == 1
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)
