import json

from lyrics_lab.cli import main


def test_a_build_reports_and_names_what_it_skips(tmp_path, capsys):
    (tmp_path / "songs").mkdir()
    (tmp_path / "songs" / "empty.txt").touch()
    arguments = ["songbook", str(tmp_path / "songs"), str(tmp_path / "book.db"), "--json"]
    assert main(arguments) == 1
    assert "no Czech sections" in capsys.readouterr().err

    (tmp_path / "songs" / "les.txt").write_text("Ami\nŠumí les\nštěká pes\nvoní bez", "utf-8")
    assert main([*arguments, "--export", str(tmp_path / "out.jsonl")]) == 0
    output = capsys.readouterr()
    assert json.loads(output.out)["removed"] == {"chords": 1, "unreadable": 1}
    assert "empty.txt is empty" in output.err
    assert json.loads((tmp_path / "out.jsonl").read_bytes())["syllables"] == [3, 3, 3]
