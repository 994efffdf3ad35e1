"""The form of a song: every line's syllables and rhyme."""

from dataclasses import replace

from lyrics_lab.prosody import english
from lyrics_lab.prosody.languages import count_syllables
from lyrics_lab.prosody.rhyme import DEFAULT_DETECTOR, rhyme_scheme
from lyrics_lab.song import Language, Line, Section, Song


def analyse(song: Song, language: Language, detector: str = DEFAULT_DETECTOR) -> Song:
    """The song with each line's syllables, their range and its rhyme; what is set is kept."""
    return replace(song, sections=tuple(_section(s, language, detector) for s in song.sections))


def _section(section: Section, language: Language, detector: str) -> Section:
    lines = zip(section.lines, _rhymes(section, language, detector), strict=True)
    return replace(
        section, lines=tuple(replace(_counted(line, language), rhyme=r) for line, r in lines)
    )


def _rhymes(section: Section, language: Language, detector: str) -> list[str]:
    """Detected labels around the given ones.

    Users pick a label while looking at the detected scheme, so the other lines keep theirs:
    setting "A" joins a line to the lines shown as A, and an unused label frees it.
    """
    given = [line.rhyme for line in section.lines]
    detected = rhyme_scheme(section.texts, language, detector)
    return [found if own is None else own for own, found in zip(given, detected, strict=True)]


def _counted(line: Line, language: Language) -> Line:
    usual = count_syllables(line.text, language)
    syllables = usual if line.syllables is None else line.syllables
    fewest, most = english.count_range(line.text) if language == "en" else (usual, usual)
    possible = line.syllable_range or (min(fewest, syllables), max(most, syllables))
    return replace(line, syllables=syllables, syllable_range=possible)
