"""Find the songs in a folder, align the new ones, and gather the dataset."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from lyrics_lab.corpus.align.songs import Mismatch, align_files
from lyrics_lab.corpus.align.words import Pair
from lyrics_lab.corpus.project.store import VERSION, Store, Work
from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import read_bytes
from lyrics_lab.formats.pairs import COLUMNS

SUFFIX = ".alignment.json"
_SIDES = dict.fromkeys(["en", "eng", "english"], 0) | dict.fromkeys(["cs", "cz", "czech"], 1)
_NAME = re.compile(rf"(.+?)[-_. ]+\(?({'|'.join(_SIDES)})\)?", re.IGNORECASE)
_LAYOUT = "Name the files NAME.en.txt and NAME.cs.txt, or put them in folders en and cs."


def find_songs(folder: Path) -> tuple[dict[str, list[list[Path]]], list[Path]]:
    """Each song's English files and Czech files, and the files that name no language."""
    songs: dict[str, list[list[Path]]] = defaultdict(lambda: [[], []])
    spelling: dict[str, str] = {}
    strays = []
    sorted_by_language = [path for path in folder.iterdir() if path.name.lower() in _SIDES]
    for place in [folder, *sorted(filter(Path.is_dir, sorted_by_language))]:
        for path in sorted(filter(Path.is_file, place.iterdir())):
            if path.name.startswith((".", "~", "README")) or SUFFIX in path.name:
                continue
            named = _NAME.fullmatch(path.stem)
            if not named and place == folder:
                strays.append(path)
                continue
            name = unicodedata.normalize("NFC", named[1] if named else path.stem)
            side = _SIDES[(named[2] if named and place == folder else place.name).lower()]
            songs[spelling.setdefault(name.casefold(), name)][side].append(path)
    return dict(songs), strays


class Project:
    """The songs in `folder`, with their alignments saved in `work`. The lyric files are only read.

    A song that cannot be used is explained in `problems`, and the others go on without it.
    Songs named in `force` are aligned even if they seem unrelated or swapped.
    """

    def __init__(self, folder: str | Path, work: str | Path, force: Collection[str] = ()) -> None:
        self.folder, self.work = Path(folder).expanduser(), Path(work).expanduser()
        if not self.folder.is_dir():
            raise InputError(f"{self.folder} is not a folder.")
        songs, strays = find_songs(self.folder)
        self.problems = {path.name: f"{path} names no language. {_LAYOUT}" for path in strays}
        self.stores: dict[str, Store] = {}
        saved = {path.name.removesuffix(SUFFIX) for path in self.work.glob(f"*{SUFFIX}")}
        for name in sorted(songs.keys() | saved):
            store = Store(self.work / f"{name}{SUFFIX}")
            try:
                store.load()
                if name in songs:
                    _start(store, songs[name], name in force)
            except Mismatch as error:
                self.problems[name] = f"{error} Pass force={[name]} to align them as they are."
            except (InputError, OSError) as error:
                self.problems[name] = str(error)
            if store.work:
                self.stores[name] = store
        if not self.stores:
            causes = self.problems.values() or [_LAYOUT]
            raise InputError("\n".join([f"{self.folder} has no song to align.", *causes]))

    def pairs(self, song: str) -> list[Pair]:
        return self.saved(song).pairs

    def saved(self, song: str) -> Work:
        """A song's work as it is on disk now, so with what other tabs have done."""
        store = self.stores[song]
        store.load()
        if not store.work:
            raise InputError(f"{store.path} is gone. Open the project again to align it afresh.")
        return store.work

    def progress(self) -> pd.DataFrame:
        """For each song, how many rows are in each state."""
        rows = {song: tally(self.pairs(song)) for song in self.stores}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("song")

    def dataset(self) -> pd.DataFrame:
        """A row for each pair, without what is set aside. Sections and lines count from 1."""
        rows = []
        for song in self.stores:
            section, line = 1, 0
            for pair in self.pairs(song):
                if not pair.aside:
                    line += 1
                    rows.append({"song": song, "section": section, "line": line, **pair.record()})
                if pair.ends_section and line:
                    section, line = section + 1, 0
        return pd.DataFrame(rows, columns=COLUMNS)


def tally(pairs: list[Pair]) -> dict[str, int]:
    states = [pair.state for pair in pairs]
    return {state: states.count(state) for state in ("confirmed", "sure", "stuck", "aside")}


def _start(store: Store, sides: list[list[Path]], force: bool) -> None:
    """Align a song that is new, or whose files changed before anybody worked on it."""
    for paths, other, language in zip(sides, sides[::-1], ("English", "Czech"), strict=True):
        if not paths:
            raise InputError(f"{other[0]} has no {language} version beside it.")
        if len(paths) > 1:
            raise InputError(f"{paths[0]} and {paths[1]} are both the {language} side: keep one.")
    [english], [czech] = sides
    source = hashlib.sha256(read_bytes(english) + b"\0" + read_bytes(czech)).hexdigest()
    if store.work and store.work.source == source:
        return
    if store.work and (store.work.undo or store.work.redo):
        raise InputError(
            f"{english} or {czech} has changed since you worked on it. Your work is kept as it "
            f"was; to start from the new text, move {store.path} away."
        )
    pairs = align_files(english, czech, force=force)
    store.save(Work(version=VERSION, source=source, pairs=pairs))
