"""One song's alignment and its undo history, in a file that is always whole and up to date."""

from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, model_validator

from lyrics_lab.corpus.align.words import Pair
from lyrics_lab.errors import InputError
from lyrics_lab.formats.saving import Damaged, load_versioned, replace_file

VERSION = 1
HISTORY = 200  # decisions that can be undone in each song


class Change(BaseModel, frozen=True):
    """`pairs` are to replace the `size` rows at `start`; the person was on row `cursor`."""

    start: int = Field(ge=0)
    size: int = Field(ge=0)
    pairs: list[Pair]
    cursor: int = Field(ge=0)

    def applied(self, pairs: list[Pair]) -> tuple[list[Pair], "Change"]:
        """The rows after this change, and the change that takes it back."""
        stop = self.start + self.size
        back = Change(
            start=self.start,
            size=len(self.pairs),
            pairs=pairs[self.start : stop],
            cursor=self.cursor,
        )
        return [*pairs[: self.start], *self.pairs, *pairs[stop:]], back


class Work(BaseModel, frozen=True):
    version: int
    source: str  # a digest of the lyric files as they were first aligned
    pairs: list[Pair] = Field(min_length=1)
    undo: list[Change] = []
    redo: list[Change] = []

    @model_validator(mode="after")
    def _has_words(self) -> "Work":
        for pair in self.pairs:
            words = pair.english + pair.czech
            if not words or any(word.syllables < 0 for word in words):
                raise ValueError("a row has no words, or fewer than no syllables")
        return self

    def changed(self, pairs: list[Pair], cursor: int) -> "Work":
        start = _shared(self.pairs, pairs)
        tail = _shared(self.pairs[start:][::-1], pairs[start:][::-1])
        old = self.pairs[start : len(self.pairs) - tail]
        back = Change(start=start, size=len(pairs) - tail - start, pairs=old, cursor=cursor)
        undo = [*self.undo, back][-HISTORY:]
        return self.model_copy(update={"pairs": pairs, "undo": undo, "redo": []})

    def travelled(self, way: str) -> tuple["Work", int]:
        """The work after an "undo" or a "redo", and the row at which that happened."""
        opposite = "redo" if way == "undo" else "undo"
        if not getattr(self, way):
            raise InputError(f"There is nothing to {way} in this song.")
        *rest, change = getattr(self, way)
        pairs, back = change.applied(self.pairs)
        update = {"pairs": pairs, way: rest, opposite: [*getattr(self, opposite), back]}
        return self.model_copy(update=update), change.cursor


def _shared(left: Sequence[Pair], right: Sequence[Pair]) -> int:
    """How many rows the two have in common at their start."""
    differences = (i for i, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(differences, min(len(left), len(right)))


class Store:
    """A song's file. It is saved only over the content that was last read from it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup = path.with_name(path.name + ".bak")
        self.work: Work | None = None
        self._seen: bytes | None = None

    def _read(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def load(self) -> None:
        """Catch up with the disk."""
        if (content := self._read()) == self._seen:
            return
        try:
            if content is None:
                self.work = None
            else:
                self.work = load_versioned(content, Work, VERSION, str(self.path))
        except Damaged as error:
            remedy = "Move it away to start the song afresh"
            if self.backup.exists():
                remedy += f", or copy {self.backup.name} over it to lose only the last action"
            raise Damaged(f"{error} {remedy}.") from None
        self._seen = content

    def save(self, work: Work) -> None:
        content = work.model_dump_json(exclude_defaults=True).encode()
        try:
            with FileLock(self.path.with_name(".lock"), timeout=10):
                if self._read() != self._seen:
                    self.load()
                    raise InputError(
                        f"{self.path} was changed in another tab or program. This is its "
                        "latest state, and your last action was not applied."
                    )
                if self._seen:
                    replace_file(self.backup, self._seen)
                replace_file(self.path, content)
        except OSError as error:
            cause = "another program holds it" if isinstance(error, Timeout) else error.strerror
            raise InputError(f"Cannot save {self.path}: {cause}. Nothing was changed.") from None
        self.work, self._seen = work, content
