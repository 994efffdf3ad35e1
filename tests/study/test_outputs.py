import json

import pytest

from lyrics_lab.errors import InputError
from lyrics_lab.study import outputs

FIRST = [
    {"id": 1, "english": ["Rain"], "czech": ["Déšť"]},
    {"id": 2, "english": ["Snow"], "czech": ["Sníh"]},
]
ONE, TWO = {"id": "1", "czech": ["Prší"]}, {"id": "2", "czech": ["Sněží"]}


def read(folder, second, first=FIRST, name="b.jsonl"):
    paths = [folder / name, folder / "a.jsonl"]
    for path, rows in zip(paths, (second, first), strict=True):
        path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r) for r in rows))
    return outputs.read(paths)


def test_one_file_with_the_english_is_enough(tmp_path):
    assert read(tmp_path, [TWO, "", ONE])["1"] == (["Rain"], {"a": ["Déšť"], "b": ["Prší"]})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([ONE], r"a.jsonl, row 2: section 2 is missing from .*b.jsonl"),
        ([ONE, TWO, TWO | {"id": 3}], r"b.jsonl, row 3: section 3 is missing from .*a.jsonl"),
        ([ONE, ONE], "row 2: section 1 comes a second time"),
        ([ONE, TWO | {"english": ["Hail"]}], "row 2: section 2 has other English"),
        ([ONE, TWO | {"czech": "Sněží"}], 'row 2 needs "czech" as a list'),
        ([ONE, TWO | {"czech": ["…"]}], "row 2 has no words"),
        ([ONE, {"czech": ["Sněží"]}], 'row 2 needs an "id"'),
        ([ONE, '{"id": 2,'], "row 2 is not"),
    ],
)
def test_bad_outputs_name_the_row(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, rows)


def test_some_file_must_give_the_english(tmp_path):
    with pytest.raises(InputError, match='row 1: section 1 has no "english"'):
        read(tmp_path, [ONE], [ONE])


@pytest.mark.parametrize("name", ["A.json", "equal.jsonl"])
def test_a_system_needs_a_name_of_its_own(tmp_path, name):
    with pytest.raises(InputError, match="is taken"):
        read(tmp_path, [ONE, TWO], name=name)
