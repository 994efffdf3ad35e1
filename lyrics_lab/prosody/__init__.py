"""Sounds, syllables, stress and rhyme in Czech and English."""

from lyrics_lab.prosody.analysis import analyse
from lyrics_lab.prosody.identify import guess_language
from lyrics_lab.prosody.languages import count_syllables, words
from lyrics_lab.prosody.repetition import distinct_2
from lyrics_lab.prosody.rhyme import DEFAULT_DETECTOR, DETECTORS, rhyme_scheme

__all__ = [
    "DEFAULT_DETECTOR",
    "DETECTORS",
    "analyse",
    "count_syllables",
    "distinct_2",
    "guess_language",
    "rhyme_scheme",
    "words",
]
