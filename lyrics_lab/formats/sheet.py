"""Lyric sheets: plain text, text pasted from a site, and chords above or inside the lines."""

import html
import re
from typing import NamedTuple

from lyrics_lab.formats import chords, tags
from lyrics_lab.song import Line, Section, Song


class Removal(NamedTuple):
    """Something left out of a song, and why."""

    reason: str
    text: str


class Reading(NamedTuple):
    song: Song
    removed: tuple[Removal, ...] = ()


def _single_spaced(text: str) -> str:
    """Undo the blank line after every line that some editors add."""
    text = re.sub(r"(?m)^[ \t]+$", "", text).strip("\n")
    doubled = "\n\n\n" in text and len(re.findall("[^\n]\n\n[^\n]", text)) > 1
    if doubled and not re.search("[^\n]\n[^\n]", text):
        return re.sub("(?<!\n)\n\n(?!\n)", "\n", text)
    return text


def _heading(line: str, opens_stanza: bool, numbered: bool) -> re.Match[str] | None:
    patterns = tags.HEADINGS + [tags.BARE_HEADING] * (opens_stanza or line.isupper())
    if number := tags.VERSE_NUMBER.fullmatch(line):  # but "1. máje" is a date
        rest = number["rest"]
        if not rest or numbered or (opens_stanza and not rest[0].islower()):
            return number
    return next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)


def read(text: str, title: str = "") -> Reading:
    """The sung lines of a sheet, in sections, with everything else that stood there."""
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"(?i)<br ?/?>\n?", "\n", text)
    text, page_title, debris = tags.strip_site(_single_spaced(text))
    removed = [Removal("site debris", piece.strip()) for piece in debris]
    raw = text.split("\n")
    chord_lines = chords.chord_lines(raw)
    lines = [" ".join(chords.INLINE.sub("", line).split()) for line in raw]
    speakers = tags.speaker_lines([line for line in lines if not tags.CREDIT.fullmatch(line)])
    numbers = [found["label"] for found in map(tags.VERSE_NUMBER.fullmatch, lines) if found]
    stanzas: list[tuple[str, list[Line]]] = [("", [])]

    def cut(reason: str, line: str, rest: str = "") -> str:
        if rest != line:
            removed.append(Removal(reason, line.removesuffix(rest).strip()))
        return rest.strip()

    for original, line in zip(raw, lines, strict=True):
        sung = stanzas[-1][1]
        if not original.strip() or re.fullmatch(r"[-=*_~]{3,}|\* \* \*", line):
            stanzas += [("", [])] * bool(sung)
            continue
        if original in chord_lines:
            line = cut("chords", line)
        elif inline := chords.INLINE.findall(original):
            cut("chords", " ".join(inline))
        if marks := tags.REPEAT_MARK.findall(line):
            cut("repeat mark", " ".join(marks))
            line = tags.REPEAT_MARK.sub("", line).strip()
        if heading := _heading(line, not sung, numbers[:2] == ["1", "2"]):
            stanzas.append((heading["label"].strip(".: "), []))
            line = cut("heading", line, heading["rest"])
            line = cut("chords", line) if chords.chord_lines([line, "Dm7"]) > {"Dm7"} else line
            line = tags.REPEAT_MARK.sub("", line).strip()
        if tags.CREDIT.fullmatch(line):
            if named := tags.TITLE.fullmatch(line):
                title = title or named[1]
            line = cut("metadata", line)
        elif line in speakers:
            line = cut("speaker or direction", line, speakers[line])
        elif (tag := tags.DIRECTION.match(line)) and not line[tag.end() :].strip()[:1].islower():
            line = cut("speaker or direction", line, line[tag.end() :])
        if re.search(r"[^\W_]", line):
            stanzas[-1][1].append(Line(line))
        else:
            cut("no words", line)
    sections = tuple(Section(tuple(sung), label) for label, sung in stanzas if sung)
    return Reading(Song(sections, title or page_title), tuple(removed))
