"""Timed lyrics: LRC, which times lines, and UltraStar, which times every sung syllable."""

import re
from typing import NamedTuple

from lyrics_lab.errors import InputError
from lyrics_lab.formats import sheet
from lyrics_lab.song import Line, Section, Song

_TIME = r"(\d{1,3}):(\d\d?)(?:[.:,](\d{1,3}))?"
LRC_SIGN = re.compile(rf"(?m)^[ \t]*\[{_TIME}\]")
_NOTE = re.compile(r"[:*FRG][ \t]+(-?\d{1,9})[ \t]+(\d{1,9})[ \t]+-?\d+(?:[ \t](.*))?")
ULTRASTAR_SIGN = re.compile(rf"(?m)^[ \t]*{_NOTE.pattern}$")
_STANZA_PAUSE = 3.0  # seconds; UltraStar marks no sections


def read_lrc(text: str) -> sheet.Reading:
    """Lines in the order they are sung. An empty line, timed or not, ends a section."""
    timed: list[tuple[float, str]] = []
    before = ""  # untimed blanks and headings belong to the next timed line
    for line in map(str.strip, text.split("\n")):
        stamps = re.match(rf"(?:\[{_TIME}\]\s*)+", line)
        if not stamps:
            before += "" if re.match(r"\[(?:[a-z]+|#):", line) else line + "\n"
            continue
        sung = re.sub(rf"[<\[]{_TIME}[>\]]|^(?:[MFD]|v\d): ?", "", line[stamps.end() :])
        for minutes, seconds, fraction in re.findall(_TIME, stamps[0]):
            timed.append((60 * int(minutes) + float(f"{seconds}.{fraction}"), before + sung))
        before = ""
    title = re.search(r"(?im)^\s*\[ti:(.*)\]", text)
    timed.sort(key=lambda entry: entry[0])
    lines = [sung for _, sung in timed] + [before]
    return sheet.read("\n".join(lines), title[1].strip() if title else "")


class _Note(NamedTuple):
    start: int
    end: int
    text: str


def _phrases(text: str, relative: bool) -> list[tuple[_Note, ...]]:
    """The notes of each line in order of time; what both voices of a duet sing comes once."""
    phrases: list[list[_Note]] = [[]]
    offset = 0
    for number, row in enumerate(map(str.lstrip, text.split("\n")), 1):
        if note := _NOTE.fullmatch(row):
            start = offset + int(note[1])
            phrases[-1].append(_Note(start, start + int(note[2]), note[3] or ""))
        elif row.strip() == "E":
            break
        elif re.match(r"-|P ?\d", row):
            phrases.append([])
            beats = re.findall(r"\d{1,9}", row)
            offset = offset + int(beats[-1]) if relative and beats and row[0] == "-" else 0
        elif row.strip() and row[0] not in "#B":
            raise InputError(f"line {number} is not an UltraStar note: {row[:40]!r}")
    return sorted(dict.fromkeys(map(tuple, filter(None, phrases))), key=lambda notes: notes[0][0])


def read_ultrastar(text: str) -> sheet.Reading:
    """A note is a syllable, unless its ~ holds the one before."""
    header = {key.upper(): value.strip() for key, value in re.findall(r"(?m)^\s*#(\w+):(.*)", text)}
    tempo = re.match(r"\d+", header.get("BPM", ""))
    pause = _STANZA_PAUSE * 4 * int(tempo[0]) / 60 if tempo else float("inf")  # in quarter beats
    stanzas: list[list[Line]] = [[]]
    end = 0
    for notes in _phrases(text, header.get("RELATIVE", "").lower() == "yes"):
        if notes[0].start - end >= pause:
            stanzas.append([])
        end = max(end, notes[-1].end)
        spelt = "".join(re.sub(r"^-(?=\s*$)|~", "", note.text) for note in notes)
        if size := sum(bool(re.match(r"[^~\w]*\w", note.text)) for note in notes):
            stanzas[-1].append(Line(" ".join(spelt.split()), size))
    sections = tuple(Section(tuple(lines)) for lines in stanzas if lines)
    return sheet.Reading(Song(sections, header.get("TITLE", "")))
