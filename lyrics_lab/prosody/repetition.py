"""Phoneme distinct-2 (thesis 3.2.3): how little a text repeats its sounds."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from lyrics_lab.prosody.languages import rules, words
from lyrics_lab.song import Language


@lru_cache(maxsize=1 << 16)
def _sounds(word: str, language: Language) -> tuple[str, ...]:
    return tuple(rules(language).sounds(word))


def running_distinct_2(lines: Iterable[str], language: Language) -> Iterator[float]:
    """The score of the first line, of the first two, and so on. No pair spans two lines."""
    seen: set[tuple[str, str]] = set()
    total = 0
    for line in lines:
        sounds = [sound for word in words(line, language) for sound in _sounds(word, language)]
        seen.update(pairwise(sounds))
        total += max(len(sounds) - 1, 0)
        yield len(seen) / total if total else 1.0


def distinct_2(lines: Iterable[str], language: Language) -> float:
    """Distinct pairs of neighbouring sounds over all such pairs; 1 when nothing repeats.

    >>> distinct_2(["La la la"], "cs"), distinct_2(["Vlak"], "cs")
    (0.4, 1.0)
    """
    return [1.0, *running_distinct_2(lines, language)][-1]
