"""Songs, sections and lines: the frozen values that every other module speaks."""

from dataclasses import dataclass, replace
from typing import Literal

from lyrics_lab.errors import InputError

Language = Literal["en", "cs"]


@dataclass(frozen=True)
class Line:
    """One sung line. Fields left at None are filled in by `analyse`; the others are kept."""

    text: str
    syllables: int | None = None
    rhyme: str | None = None  # lines of a section rhyme when their labels are equal
    syllable_range: tuple[int, int] | None = None  # fewest and most that a singer could use


@dataclass(frozen=True)
class Section:
    """A verse or a chorus: the stretch within which lines rhyme."""

    lines: tuple[Line, ...]
    label: str = ""

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]


@dataclass(frozen=True)
class Song:
    sections: tuple[Section, ...]
    title: str = ""

    @property
    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in section.lines]

    def override(
        self, number: int, *, syllables: int | None = None, rhyme: str | None = None
    ) -> "Song":
        """A copy in which line `number`, counted from 1 through the song, is sung otherwise."""
        lines = self.lines
        if not 1 <= number <= len(lines):
            raise InputError(f"There is no line {number}: the song has {len(lines)} lines.")
        if syllables is not None:
            if syllables < 1:
                raise InputError(f"Line {number} needs at least one syllable, not {syllables}.")
            lines[number - 1] = replace(lines[number - 1], syllables=syllables)
        if rhyme is not None:
            lines[number - 1] = replace(lines[number - 1], rhyme=rhyme)
        rest = iter(lines)
        sections = (replace(s, lines=tuple(next(rest) for _ in s.lines)) for s in self.sections)
        return replace(self, sections=tuple(sections))
