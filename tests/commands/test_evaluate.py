import json
import subprocess
import sys

import pytest

from lyrics_lab.cli import main

ROW = {
    "id": "a",
    "english": ["Good night", "Sleep, my love"],
    "czech": ["Dobrou noc", "Spi, má lásko"],
}
FITTING = ROW | {"czech": ["Spi dál", "Lásko má"]}


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options, **files):
        for name, rows in files.items():
            lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
            (tmp_path / name).write_text("\n".join(lines))
        return main(["evaluate", *options.split()]), *capsys.readouterr()

    return run


def test_json_has_a_signature_and_no_invented_score(run):
    rows = [ROW, FITTING | {"id": "b"}]
    status, out, err = run("x --json --metrics syll_acc,chrf,rhyme_accuracy", x=rows)
    report = json.loads(out)
    assert (status, report["means"]) == (0, {"syll_acc": 0.5, "chrf": None, "rhyme_accuracy": 1})
    assert "rhyme:same-word" in report["signature"]
    assert "x has no chrf: it needs --reference" in err


def test_systems_are_compared_and_share_a_reference(run):
    options = "y x --metrics syll_acc,bleu2gram --reference r"
    files = {"x": [ROW], "y": [FITTING], "r": [{"id": "a", "czech": ROW["czech"]}]}
    report = json.loads(run(options + " --json", **files)[1])
    assert report["means"] == {"syll_acc": 1, "bleu2gram": 0}
    assert [(d["system"], d["over"], d["difference"]) for d in report["differences"]] == [
        ("y", "x", 1),
        ("y", "x", -1),
    ]
    assert "-1.000" in run(options)[1]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([ROW | {"czech": ["Spi"]}], "", "row 1: section a has 2 English lines and 1 Czech"),
        ([ROW | {"czech": []}], "", 'section a has no words in "czech"'),
        ([ROW | {"czech": ["", "…"]}], "", 'section a has no words in "czech"'),
        ([ROW | {"czech": "Spi"}], "", 'section a needs "czech" as a list'),
        ([{"id": 3, "english": ["Go"]}], "", 'section 3 needs "czech"'),
        ([{"id": 3, "czech": ["Jdi"]}], "", 'section 3 needs "english"'),
        ([{"english": ["Go"], "czech": ["Jdi"]}], "", 'row 1 needs an "id"'),
        ([ROW | {"syllables": [2]}], "", 'section a: "syllables" needs one value for each'),
        ([ROW | {"czech": ["la " * 61, "la"]}], "", "section a: a line is too long"),
        ([{"id": 1, "english": ["Go"] * 201, "czech": ["Jdi"] * 201}], "", "the limit is 200"),
        ([ROW, ROW], "", "row 2: section a comes a second time"),
        ([ROW, "{"], "", "row 2 is not JSON"),
        ([ROW | {"id": "b"}], "--reference r", "section b is missing from the reference"),
        ([ROW], "--metrics syll_acc,rhythm", "no metric 'rhythm'"),
        ([ROW], "--metrics form --detector ear", "no rhyme detector 'ear'"),
        ([ROW], "./x", "the name 'x' is taken"),
    ],
)
def test_bad_input_prints_its_cause_and_nothing_else(run, rows, options, message):
    status, out, err = run(f"x {options}", x=rows, r=[ROW])
    assert (status, out) == (1, "")
    assert message in err


def test_form_metrics_read_standard_input_and_load_no_torch():
    code = (
        "import sys; from lyrics_lab.cli import main\n"
        "print(main(['evaluate', '-', '--metrics', 'form']), 'torch' in sys.modules)"
    )
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, input=json.dumps(ROW), capture_output=True, text=True)
    assert "syll_dist" in done.stdout and done.stdout.endswith("0 False\n")
