"""Metrics of one section's syllables, rhymes and sounds. NaN means that there is no score."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import nan
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from lyrics_lab import prosody
from lyrics_lab.metrics.covers import Covered
from lyrics_lab.prosody import czech, english
from lyrics_lab.prosody.languages import rules
from lyrics_lab.song import Language

_KINDS = {
    sound: kind
    for kind, sounds in {
        "a": "a á au AA AE AW AY",  # open
        "e": "e é o ó ou AH AO EH ER EY OW OY",  # mid
        "i": "i í u ú IH IY UH UW",  # closed
        "r": "r l R L",
    }.items()
    for sound in sounds.split()
}
_OPENNESS = {"a": "OO", "e": "VO", "i": "VV", "": ""}


def mean(values: Iterable[float]) -> float:
    found = list(values)
    return fmean(found) if found else nan


def syllable_distance(cover: Covered) -> float:
    """Thesis 3.2. A line without a syllable divides by one, so that it costs and stays finite."""
    return mean(abs(a - b) * (1 / max(a, 1) + 1 / max(b, 1)) / 2 for a, b in cover.syllables)


def syllable_accuracy(cover: Covered) -> float:
    return mean(a == b for a, b in cover.syllables)


def _rhyming(scheme: Sequence[str]) -> set[tuple[int, int]]:
    return {(i, j) for i, j in combinations(range(len(scheme)), 2) if scheme[i] == scheme[j]}


def rhyme_agreement(cover: Covered) -> float:
    """Thesis 3.4 with alpha 0.5: half for rhymes in their places, half for as many rhymes."""
    wanted, made = map(_rhyming, cover.schemes)
    return (len(wanted & made) + min(len(wanted), len(made))) / 2 / len(wanted) if wanted else 1


def rhyme_accuracy(cover: Covered) -> float:
    wanted, made = map(_rhyming, cover.schemes)
    return len(wanted & made) / len(wanted | made) if wanted | made else 1


def true_rhymes_kept(cover: Covered) -> float:
    """The share of rhymes between different words that are still such rhymes in Czech.

    A kept rhyme is diluted by the other lines that share its sound in Czech and not in English,
    so ending every line alike is no way to score.
    """
    wanted, made = cover.schemes
    sung = [prosody.words(line, "en")[-1:] for line in cover.source.texts]
    ends = [prosody.words(line, "cs")[-1:] for line in cover.czech]
    purity = [
        mean(label == own for label, heard in zip(wanted, made, strict=True) if heard == sound)
        for own, sound in zip(wanted, made, strict=True)
    ]
    return mean(
        purity[i] * (made[i] == made[j] and ends[i] != ends[j])
        for i, j in _rhyming(wanted)
        if sung[i] != sung[j]
    )


def repetition_difference(cover: Covered) -> float:
    return abs(prosody.distinct_2(cover.source.texts, "en") - prosody.distinct_2(cover.czech, "cs"))


def stress_match(cover: Covered) -> float:
    """Only lines of equal length count: in the others, no one knows which syllables meet."""
    lines = zip(
        map(english.stress, cover.source.texts), map(czech.stress, cover.czech), strict=True
    )
    return mean(
        a == b for en, cs in lines if len(en) == len(cs) for a, b in zip(en, cs, strict=True)
    )


@lru_cache(maxsize=1 << 16)
def _kinds(word: str, language: Language) -> str:
    kinds = "".join(_KINDS.get(sound, "c") for sound in rules(language).sounds(word))
    return re.sub("(?<=c)r(?![aei])", "e", kinds) if language == "cs" else kinds  # vlk, zmrzl


def articulation(line: str, language: Language) -> str:
    """For each syllable, C after three consonants or else N, then how open its vowel is.

    The last mark is for the consonants that end the line.

    >>> articulation("Most k vám", "cs"), articulation("Green fields", "en")
    ('NVOCOON', 'NVVNVVN')
    """
    kinds = "".join(_kinds(word, language) for word in prosody.words(line, language))
    parts = re.split("([aei])", kinds)
    return "".join(
        "NC"[consonants.count("c") >= 3] + _OPENNESS[vowel]
        for consonants, vowel in zip(parts[::2], [*parts[1::2], ""], strict=True)
    )


def singability_distance(cover: Covered) -> float:
    """The pentathlon score. As in `syllable_distance`, no line is shorter than one syllable."""
    lines = zip(cover.source.texts, cover.czech, strict=True)
    marks = ((articulation(en, "en"), articulation(cs, "cs")) for en, cs in lines)
    return mean(Levenshtein.distance(a, b) / max(min(len(a), len(b)), 4) for a, b in marks)
