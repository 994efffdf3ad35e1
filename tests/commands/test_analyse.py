import json
import subprocess
import sys

import pytest

from lyrics_lab.cli import main


@pytest.fixture
def song(tmp_path):
    (tmp_path / "song.txt").write_text("[Chorus]\nEvery night\nI leave a light\n")
    return str(tmp_path / "song.txt")


def test_json(song, capsys):
    assert main(["analyse", song, "--lang", "en", "--json"]) == 0
    (section,) = json.loads(capsys.readouterr().out)["sections"]
    found = [(line["text"], line["syllables"], line["rhyme"]) for line in section["lines"]]
    assert found == [("Every night", 3, "A"), ("I leave a light", 4, "A")]


def test_the_table_shows_the_range_and_the_language_is_guessed(song, capsys):
    assert main(["analyse", song]) == 0
    assert "  3 (3-4)   A  Every night" in capsys.readouterr().out


def test_the_wrong_language_gets_a_warning(song, capsys):
    assert main(["analyse", song, "--lang", "cs"]) == 0
    assert "looks English" in capsys.readouterr().err


def test_standard_input_needs_no_heavy_library():
    code = (
        "import sys; from lyrics_lab.cli import main; main(['analyse', '-', '--lang', 'cs']);"
        "assert not {'torch', 'nltk', 'pandas'} & set(sys.modules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], input="Vlčí mák".encode("cp1250"), capture_output=True
    )
    assert (result.returncode, result.stdout.decode().split()) == (0, ["3", "A", "Vlčí", "mák"])
