"""The aligner's behaviour, with no browser in it."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from lyrics_lab import prosody
from lyrics_lab.corpus.align.automatic import realign
from lyrics_lab.corpus.align.words import LANGUAGES, Pair
from lyrics_lab.corpus.project import Project, edits
from lyrics_lab.corpus.project.folder import tally
from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import MAX_LINE_CHARACTERS
from lyrics_lab.formats.saving import load_versioned, replace_file

_DECISIONS: dict[str, Any] = {
    "confirm": edits.confirm,
    "split": edits.split,
    "drop": edits.drop,
    "drop_side": edits.drop_side,
    "restore": edits.restore,
    "edit": edits.edit,
    "section": edits.toggle_section,
}


class Place(BaseModel):
    version: int = 1
    song: str
    row: int


class AlignerState:
    """A cursor in a project. Every action is on disk before `view` shows it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.songs = list(project.stores)
        self.message = ""
        self.revision = 0  # counts what was shown, so that a click on an older view is refused
        self._bookmark = project.work / ".place.json"
        self._go(self.songs[0], 0)
        try:
            place = load_versioned(self._bookmark.read_bytes(), Place, 1, str(self._bookmark))
            self._go(place.song, place.row)
        except (OSError, InputError, KeyError):  # a lost bookmark loses no work
            with suppress(InputError):
                self._next_stuck(inclusive=True)

    @property
    def pairs(self) -> list[Pair]:
        return self._work.pairs

    def act(self, action: str, revision: int | None = None, **details: Any) -> None:
        """Do one thing. If it cannot be done, `message` says why and nothing has changed."""
        self.message = ""
        shown = self._work
        try:
            if revision not in (None, self.revision):
                raise InputError("The song changed before that arrived, so it was not applied.")
            if action in _DECISIONS or action == "merge":
                self._decide(action, **details)
            elif action in ("undo", "redo"):
                work, row = self._work.travelled(action)
                self.project.stores[self.song].save(work)
                self._go(self.song, row)
            else:
                self._move(action, **details)
        except (InputError, OSError) as error:
            typed = f" You typed: {details['text']}" if "text" in details else ""
            self.message = f"{error}{typed}"
            with suppress(InputError, OSError):
                self._go(self.song, self.row)
        self.revision += self._work is not shown
        with suppress(InputError):
            place = Place(song=self.song, row=self.row)
            replace_file(self._bookmark, place.model_dump_json().encode())

    def _go(self, song: str, row: int) -> None:
        self._work = self.project.saved(song)
        self.song, self.row = song, max(0, min(row, len(self.pairs) - 1))
        self.caret: tuple[int, int] | None = None  # the side and word at which a key would split

    def _move(self, action: str, step: int = 0, row: int = 0, song: str = "") -> None:
        if action == "row":
            self._go(self.song, self.row + step)
        elif action == "select":
            self._go(song or self.song, row)
        elif action == "song":
            self._go(self.songs[(self.songs.index(self.song) + step) % len(self.songs)], 0)
        elif action == "word":
            sides = enumerate(self.pairs[self.row].sides)
            places = [(side, word) for side, words in sides for word in range(1, len(words))]
            here = places.index(self.caret) if self.caret else -max(step, 0)
            self.caret = places[(here + step) % len(places)] if places else None
        elif action == "stuck":
            self._next_stuck()
        else:
            raise InputError(f"There is no action {action!r}.")

    def _next_stuck(self, inclusive: bool = False) -> None:
        """On through this song, then through the others, and round to its start."""
        here = self.songs.index(self.song)
        first = self.row + (not inclusive)
        for song in [*self.songs[here:], *self.songs[: here + 1]]:
            for row, pair in enumerate(self.project.pairs(song)):
                if pair.stuck and row >= first:
                    return self._go(song, row)
            first = 0
        raise InputError("No pair is stuck in any song.")

    def _decide(self, action: str, row: int | None = None, **details: Any) -> None:
        pairs = self.pairs
        start = self.row if row is None else row
        stop = start + 1 + (action == "merge")
        if not 0 <= start < stop <= len(pairs):
            raise InputError("There is no pair below this one.")
        if action == "split" and not details:
            details = dict(zip(("side", "word"), self.caret or (0, 0), strict=True))
        rows = _DECISIONS.get(action, edits.merge)(*pairs[start:stop], **details)
        new = realign([*pairs[:start], *rows, *pairs[stop:]], start, start + len(rows))
        if new != pairs:
            self.project.stores[self.song].save(self._work.changed(new, start))
        # The rows above may have changed in number: follow the pair's first word.
        side = 0 if rows[0].english else 1
        word = sum(len(pair.sides[side]) for pair in pairs[:start])
        owners = [number for number, pair in enumerate(new) for _ in pair.sides[side]]
        self._go(self.song, owners[word])
        if action == "restore" and self.pairs[self.row].aside:
            self.message = "No words nearby are free to pair with it. Merge it with a neighbour."

    @staticmethod
    def count(side: int, text: str) -> int:
        """Syllables of a text that is still being typed."""
        return prosody.count_syllables(text[:MAX_LINE_CHARACTERS], LANGUAGES[side])

    def view(self) -> dict[str, Any]:
        stores = self.project.stores.items()
        return {
            "song": self.song,
            "songs": [
                {"name": name, **tally(s.work.pairs if s.work else [])} for name, s in stores
            ],
            "rows": [
                {
                    "words": [[word.text for word in side] for side in pair.sides],
                    "syllables": pair.syllables,
                    "state": pair.state,
                    "endsSection": pair.ends_section,
                }
                for pair in self.pairs
            ],
            "row": self.row,
            "caret": self.caret,
            "message": self.message,
            "problems": list(self.project.problems.values()),
            "revision": self.revision,
        }
