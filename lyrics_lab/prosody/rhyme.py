"""Rhyme schemes: four detectors behind one function."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from lyrics_lab.errors import InputError
from lyrics_lab.prosody.closeness import Closeness, in_czech, in_english
from lyrics_lab.prosody.languages import rules, words
from lyrics_lab.song import Language

Pairs = Iterable[tuple[int, int]]

# How many lines apart a rhyme of each kind is still heard.
_REACH = {Closeness.FULL: 12, Closeness.SLANT: 4, Closeness.FAINT: 2, Closeness.NONE: 0}


def _sharing(lines: Sequence[str], language: Language, key: Callable[[str], str] = str) -> Pairs:
    """Lines whose last words have the same key."""
    first: dict[str, int] = {}
    for number, line in enumerate(lines):
        for word in words(line, language)[-1:]:
            yield first.setdefault(key(word), number), number


def _keys(lines: Sequence[str], language: Language) -> Pairs:
    return _sharing(lines, language, rules(language).rhyme_key)


def _rhymetagger(lines: Sequence[str], language: Language) -> Pairs:
    from lyrics_lab.prosody.tagger import rhyming_pairs  # brings in nltk, which is slow

    return rhyming_pairs(lines, language)


def _same_word(lines: Sequence[str], language: Language) -> Pairs:
    return [*_rhymetagger(lines, language), *_sharing(lines, language)]


def _sung(lines: Sequence[str], language: Language) -> Pairs:
    """Full rhymes first; an ear then accepts looser ones for the lines that still lack one."""
    closeness = in_czech if language == "cs" else in_english
    ends = [tuple(words(line, language)[-2:]) for line in lines]
    heard = sorted(
        (-close, j - i, i, j)
        for j, end in enumerate(ends)
        for i in range(max(j - _REACH[Closeness.FULL], 0), j)
        if end and ends[i] and j - i <= _REACH[close := closeness(ends[i], end)]
    )
    rhymed: set[int] = set()
    for rank, _, i, j in heard:
        if (i in rhymed) + (j in rhymed) < -rank:  # full takes any lines, faint only lone ones
            rhymed |= {i, j}
            yield i, j
    yield from _sharing(lines, language)


_DETECTORS = {"sung": _sung, "rhymetagger": _rhymetagger, "same-word": _same_word, "keys": _keys}
DETECTORS = tuple(_DETECTORS)
DEFAULT_DETECTOR = "sung"


def _labels() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    return ("".join(p) for size in count(1) for p in product(ascii_uppercase, repeat=size))


def rhyme_scheme(
    lines: Sequence[str], language: Language, detector: str = DEFAULT_DETECTOR
) -> list[str]:
    """A label for each line of a section; lines rhyme when their labels are equal.

    >>> rhyme_scheme(["Give me time", "Let me go", "You are mine", "This I know"], "en")
    ['A', 'B', 'A', 'B']
    """
    if detector not in _DETECTORS:
        raise InputError(f"There is no rhyme detector {detector!r}: try {', '.join(DETECTORS)}.")
    if isinstance(lines, str):
        raise InputError("A rhyme scheme needs a list of lines, not one string.")
    parent = list(range(len(lines)))

    def root(line: int) -> int:
        while parent[line] != line:
            parent[line] = line = parent[parent[line]]
        return line

    for a, b in _DETECTORS[detector](lines, language):
        first, second = sorted((root(a), root(b)))
        parent[second] = first
    groups = [root(line) for line in range(len(lines))]
    names = dict(zip(dict.fromkeys(groups), _labels(), strict=False))
    return [names[group] for group in groups]
