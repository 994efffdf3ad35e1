"""How well two line endings rhyme, by the rules that songs follow in each language."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from lyrics_lab.prosody import czech, english
from lyrics_lab.prosody.pronunciation import vowels

Words = tuple[str, ...]  # the last words of a line


class Closeness(IntEnum):
    NONE = 0
    FAINT = 1  # heard only between two lines that have no other rhyme
    SLANT = 2  # heard where one of the two has no other rhyme
    FULL = 3


class _Tail(NamedTuple):
    """An English ending, from a vowel on which a rhyme could start."""

    vowel: str
    rest: str
    weight: str  # "stressed" (day), "promoted" (memo-ry) or "weak" (hap-py)


# Vowels that accents, or the older speech of hymns and ballads, bring together.
_NEIGHBOURS = {
    frozenset(pair.split("-"))
    for pair in "AA-AO AH-UW AH-OW AH-UH UH-UW AH-AA AH-AO OW-AO IH-IY EH-IY EH-EY AO-UH".split()  # noqa: SIM905
}
_KINDS = {"M": "N", "NG": "N", "Z": "S", "V": "F", "DH": "F", "TH": "F", "P": "T", "K": "T",
          "B": "D", "G": "D", "ZH": "SH", "JH": "CH"}  # fmt: skip


@lru_cache(maxsize=1 << 16)
def _tails(words: Words) -> frozenset[_Tail]:
    readings = list(english.sung(words[-1]))
    # A line's last word is held, so "are" and "is" do not fade to a schwa there.
    readings = [r for r in readings if any(phone[-1] == "1" for phone in r)] or readings
    if len(words) > 1 and words[-1] in english.WEAK_WORDS:  # "know it" rhymes with "poet"
        leaning = tuple(re.sub("[12]", "0", phone) for phone in readings[0])
        readings.append(english.sung(words[-2])[0] + leaning)
    tails = set()
    for reading in readings:
        peaks = vowels(reading)
        main = max((place for place in peaks if reading[place][-1] == "1"), default=0)
        for place in peaks:
            stressed = place >= main and reading[place][-1] != "0"
            if stressed or place == peaks[-1]:
                promoted = len(peaks) < 2 or peaks[-2] != main
                weight = "stressed" if stressed else "promoted" if promoted else "weak"
                rest = " ".join(reading[place + 1 :]).replace("IH0", "AH0")
                rest = re.sub("[012]", "", re.sub("AH0 NG$", "AH0 N", rest))
                tails.add(_Tail(reading[place][:-1], rest, weight))
    return frozenset(tails)


def _blurred(rest: str) -> list[str]:
    """Consonants by kind, without an inflection at the end: "time" is near "lines"."""
    rest = re.sub(r"(?<=\w) [SZ]$|(?<=N) D$", "", rest)
    return [_KINDS.get(phone, phone) for phone in rest.split()]


def _outline(rest: str) -> list[str] | str:
    """The vowels still to come or, without any, whether the vowel rings on or is cut off."""
    ringing = rest.split()[0] if rest[0] in "LR" else "N" * (rest[0] in "MN")
    return re.findall(r"\b[AEIOU]\w", rest) or ringing


def _tail_closeness(a: _Tail, b: _Tail) -> Closeness:
    weights = {a.weight, b.weight}
    if "weak" in weights:
        same = a[:2] == b[:2] and len(weights) == 2 and a.vowel != "AH"  # "happy" and "me"
        return Closeness.FAINT if same else Closeness.NONE
    if a[:2] == b[:2]:
        return Closeness.FULL
    pair = frozenset((a.vowel, b.vowel))
    if a.rest == b.rest:
        # A sung schwa takes any colour: "happiness" rhymes with "less" and with "kiss".
        schwa = any(t.weight == "promoted" and t.vowel in ("AH", "IH") for t in (a, b))
        if a.rest and ((schwa and pair <= {"AH", "IH", "EH", "AE", "AA"}) or pair in _NEIGHBOURS):
            return Closeness.SLANT
        if "promoted" in weights and pair == {"IY", "AY"}:  # "eye" and "symmetry"
            return Closeness.SLANT
    elif a.vowel == b.vowel and weights == {"stressed"}:
        if _blurred(a.rest) == _blurred(b.rest) or {a.rest, b.rest} in ({"", "Z"}, {"", "D"}):
            return Closeness.SLANT
        if a.rest and b.rest and _outline(a.rest) == _outline(b.rest):
            return Closeness.FAINT  # assonance: "night" and "life", "country" and "hungry"
    return Closeness.NONE


def in_english(a: Words, b: Words) -> Closeness:
    """
    >>> [in_english(("night",), (word,)).name for word in ("bite", "like", "life", "neat")]
    ['FULL', 'SLANT', 'FAINT', 'NONE']
    """
    found = (_tail_closeness(x, y) for x in _tails(a) for y in _tails(b))
    return max(found, default=Closeness.NONE)


class _Ending(NamedTuple):
    """The last two syllables of a Czech line: "láskou" is a, sk, ou and no coda."""

    first: str
    middle: str
    last: str
    coda: str
    stressed: bool  # the last syllable is a word of its own, or a long word's third
    short: bool  # the last word has one syllable


_PLAIN = str.maketrans("áéíóú", "aeiou")
_HARD = str.maketrans("ňťďřbdgvzžhmč", "nttšptkfsšxnc")
_PEAK = re.compile(r"(ou|au|[aeiou]|(?<=[^aeiourlj])[rl](?![aeiou]))")


@lru_cache(maxsize=1 << 16)
def _ending(words: Words) -> _Ending:
    size = czech.count_word(words[-1])
    sounds = "".join(s for word in words[-1 - (size < 2) :] for s in czech.sounds(word))
    sounds = re.sub("i(?=[aeou])", "ij", sounds.translate(_PLAIN))  # melodie, as in "vyje"
    parts = ["", "", "", "", *_PEAK.split(sounds)]
    first, middle, last, coda = parts[-4:]
    return _Ending(first, re.sub(r"(.)\1", r"\1", middle), last, coda, size % 2 == 1, size == 1)


def in_czech(a: Words, b: Words) -> Closeness:
    """
    >>> [in_czech(("věřím",), (word,)).name for word in ("měřím", "peří", "spatřím", "vodou")]
    ['FULL', 'SLANT', 'FAINT', 'NONE']
    """
    x, y = _ending(a), _ending(b)
    if x.last != y.last or not x.last:
        return Closeness.NONE
    same_coda = x.coda == y.coda
    if x.first == y.first and x.middle == y.middle and same_coda:
        return Closeness.FULL
    supported = bool(x.coda) or x.last in ("ou", "au") or x.middle[-1:] == y.middle[-1:]
    if same_coda and supported and (x.short or y.short) and x.stressed and y.stressed:
        return Closeness.FULL
    hard = [set(ending.middle.translate(_HARD)) for ending in (x, y)]
    near_coda = x.coda.translate(_HARD) == y.coda.translate(_HARD)
    if x.first == y.first and (x.middle == y.middle or (near_coda and hard[0] & hard[1])):
        return Closeness.SLANT
    if same_coda and supported:
        strong = x.short or y.short or (x.stressed and y.stressed)
        return Closeness.SLANT if strong else Closeness.FAINT
    near_support = bool(x.coda) or x.middle[-1:].translate(_HARD) == y.middle[-1:].translate(_HARD)
    masculine = (x.short and y.short) or (near_support and (x.short or y.short))
    assonance = x.first == y.first
    return Closeness.FAINT if near_coda and (masculine or assonance) else Closeness.NONE
