"""Telling guitar chords from words, in English and Czech notation."""

import re

_NOTE = r"(?:[CDFG](?:is|es)|[AEH]is|[AE]s|[A-H][#b♯♭]?)"
_QUALITY = r"(?:maj|min|moll|mi|m|M|dur|dim|aug|sus|add|[+°øΔ]|[#b♯♭/-]?\d\d?[+-]?|\([#b\w,+-]+\))"
CHORD = rf"(?:{_NOTE}{_QUALITY}{{0,5}}(?:/{_NOTE})?\*?|N\.?C\.?)"
INLINE = re.compile(rf"\[{CHORD}(?:[ ,]+{CHORD})*\]|\({CHORD}\)(?=\w)")
_CHORD = re.compile(CHORD)
_MARKS = re.compile(r"\b(?:\d+ ?[x×]|[x×]\d+)(?!\w)|(?<!\S)[-–/.%()]+(?!\S)|[|:,]")
_WORDS = {"A", "Am", "As", "Dis", "His", "Des", "Es", "E"}
_TABLATURE = re.compile(r"[A-Ha-h]?\s?[|:][-\d|hpbrxs/\\~() ]*--[-\d|hpbrxs/\\~() ]*")


def _chords(line: str) -> list[str]:
    """A line's chords, if it holds nothing else."""
    tokens = [re.sub(r"^\((.*)\)$", r"\1", token) for token in _MARKS.sub(" ", line).split()]
    return tokens if all(map(_CHORD.fullmatch, tokens)) else []


def chord_lines(lines: list[str]) -> set[str]:
    """Those lines of a song that are chords or tablature.

    "A", "Am" and "A B C" can be sung, so they count only beside clearer chords.

    >>> chord_lines(["A B C", "Am I late"]), sorted(chord_lines(["Am", "Go on", "F#m  D"]))
    (set(), ['Am', 'F#m  D'])
    """
    candidates = {line: found for line in set(lines) if (found := _chords(line))}
    evidence = 0
    for line, found in candidates.items():
        if any(len(chord) > 1 for chord in set(found) - _WORDS) or re.search(
            r"\S(  |\t)\s*\S", line
        ):
            evidence += 2
        elif set(found) - _WORDS and (len(found) == 1 or "".join(found) not in "ABCDEFGH"):
            evidence += "," not in line
    tablature = {line for line in lines if _TABLATURE.fullmatch(line.strip())}
    return tablature | (set(candidates) if evidence >= 2 else set())
