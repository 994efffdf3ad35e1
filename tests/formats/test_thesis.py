import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from lyrics_lab.errors import InputError
from lyrics_lab.formats import thesis

FILES = {
    thesis.HUMAN: {
        "en": {"rain": {"0": ["it rains", "all day"], "1": ["go home"]}},
        "cs": {"rain": {"0": ["prší", "celý den"], "1": ["jdi spát"]}},
    },
    thesis.MACHINE: ["prší, po celý den", "jdi domů"],
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Data").mkdir()
    for name, content in FILES.items():
        (tmp_path / "Data" / name).write_text(json.dumps(content))
    return tmp_path / "Data"


@pytest.fixture
def url(folder, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def checksums(folder):
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES}


def test_a_folder_or_a_clone_loads(folder):
    rows = thesis.load_bilingual(folder)
    assert rows == thesis.load_bilingual(folder.parent)
    assert rows[0] == {
        "id": "rain/0",
        "song": "rain",
        "english": ["it rains", "all day"],
        "czech": ["prší", "celý den"],
        "machine": ["prší", "po celý den"],
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (thesis.HUMAN, "{", "not valid JSON"),
        (thesis.HUMAN, '{"en": {"a": {"0": []}}, "cs": {}}', "same songs"),
        (thesis.HUMAN, '{"en": {"a": {"0": "x"}}, "cs": {"a": {"0": []}}}', "not a list of lines"),
        (thesis.MACHINE, '["one"]', "must list 2 texts"),
    ],
)
def test_damaged_files(folder, name, text, cause):
    (folder / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        thesis.load_bilingual(folder)


@pytest.mark.parametrize("wrap", [lambda section: [section], lambda section: {"0": section}])
def test_the_songbook_gets_our_field_names(folder, wrap):
    (folder / thesis.SONGBOOK).write_text(json.dumps(wrap({"lyrics": ["den"], "rhymes": ["A"]})))
    (row,) = thesis.load_songbook(folder)
    assert (row["lines"], row["rhyme_scheme"], row["keywords"]) == (["den"], ["A"], None)


def test_a_download_happens_once(folder, url, checksums, tmp_path):
    copy = thesis.download(tmp_path / "copy", url, checksums)
    assert thesis.load_bilingual(copy) == thesis.load_bilingual(folder)
    assert thesis.download(copy, f"{url}/gone", checksums) == copy


def test_a_failed_download_leaves_nothing(url, checksums, tmp_path):
    with pytest.raises(InputError, match="wrong checksum"):
        thesis.download(tmp_path / "copy", url)
    with pytest.raises(InputError, match="Cannot download.*404"):
        thesis.download(tmp_path / "copy", f"{url}/gone", checksums)
    assert not list((tmp_path / "copy").iterdir())


def test_a_download_never_overwrites(folder, url):
    with pytest.raises(InputError, match="not the published file"):
        thesis.download(folder, url)
    assert json.loads((folder / thesis.HUMAN).read_text()) == FILES[thesis.HUMAN]
