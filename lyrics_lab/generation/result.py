"""A finished cover, and the ways it shows itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from lyrics_lab.song import Line, Song

if TYPE_CHECKING:
    from pandas import DataFrame

# See-through, so that they read on a light theme and a dark one.
_COLOURS = ("#e69f0055", "#56b4e955", "#009e7355", "#cc79a766", "#f0e44266", "#8a63d255")
_CELL = "text-align:left;padding:2px 10px;background:none;font-size:14px"


@dataclass(frozen=True)
class Cover:
    english: Song
    czech: Song
    faults: tuple[tuple[str, ...], ...]  # for each line, the limits that it does not meet

    @property
    def text(self) -> str:
        """The Czech alone, with a blank line between sections."""
        return "\n\n".join("\n".join(section.texts) for section in self.czech.sections)

    def to_dict(self) -> dict[str, Any]:
        sections = [
            {"label": label, "lines": [_fields(*row[1:]) for row in rows]}
            for label, rows in self._sections()
        ]
        return {"title": self.english.title, "sections": sections}

    def to_frame(self) -> "DataFrame":
        """One row a line, indexed by line number."""
        from pandas import DataFrame

        rows = [
            {"line": row[0], "section": section, **_fields(*row[1:])}
            for section, (_, rows) in enumerate(self._sections(), 1)
            for row in rows
        ]
        return DataFrame(rows).set_index("line")

    def __repr__(self) -> str:
        width = max(len(line.text) for line in self.english.lines)
        blocks = [self.english.title] if self.english.title else []
        for label, rows in self._sections():
            lines = [
                f"{number:>3}  {english.text:<{width}} {english.syllables:>3} {english.rhyme:<2} "
                + czech.text
                + f"  [{'; '.join(faults)}]" * bool(faults)
                for number, english, czech, faults in rows
            ]
            blocks.append("\n".join([f"[{label}]"] * bool(label) + lines))
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        heads = ("", "English", "Syllables", "Czech", "Syllables", "")
        html = "".join(f'<th style="{_CELL}">{head}</th>' for head in heads)
        html = f"<caption><b>{escape(self.english.title)}</b></caption><tr>{html}</tr>"
        for label, rows in self._sections():
            html += _row(["", f'<i style="opacity:.7">{escape(label)}&nbsp;</i>', "", "", "", ""])
            sides = [Counter(row[1].rhyme for row in rows), Counter(row[2].rhyme for row in rows)]
            rhymed = dict.fromkeys(rhyme for side in sides for rhyme, n in side.items() if n > 1)
            colours = {rhyme: _COLOURS[i % len(_COLOURS)] for i, rhyme in enumerate(rhymed)}
            for number, english, czech, faults in rows:
                cells = [f'<span style="opacity:.6">{number}</span>']
                for line, side in zip((english, czech), sides, strict=True):
                    colour = colours[line.rhyme] if side[line.rhyme] > 1 else "none"
                    cells += [
                        _coloured(line, colour),
                        f"{line.syllables} {escape(line.rhyme or '')}",
                    ]
                html += _row([*cells, escape("⚠ " + "; ".join(faults)) if faults else ""])
        # The classes keep "$5 or $10" from being typeset as mathematics.
        return f'<table class="tex2jax_ignore mathjax_ignore">{html}</table>'

    def _sections(self) -> Iterator[tuple[str, list[tuple[int, Line, Line, tuple[str, ...]]]]]:
        numbers = range(1, len(self.faults) + 1)
        rows = zip(numbers, self.english.lines, self.czech.lines, self.faults, strict=True)
        for section in self.english.sections:
            yield section.label, [next(rows) for _ in section.lines]


def _fields(english: Line, czech: Line, faults: tuple[str, ...]) -> dict[str, Any]:
    return {
        "text": czech.text,
        "syllables": czech.syllables,
        "rhyme": czech.rhyme,
        "english": english.text,
        "english_syllables": english.syllables,
        "english_rhyme": english.rhyme,
        "faults": list(faults),
    }


def _coloured(line: Line, colour: str) -> str:
    start, space, last = line.text.rpartition(" ")
    style = f"background:{colour};border-radius:3px;padding:0 2px;margin:0 -2px"
    return f'{escape(start + space)}<span style="{style}">{escape(last)}</span>'


def _row(cells: list[str]) -> str:
    data = "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells)
    return f'<tr style="background:none">{data}</tr>'
