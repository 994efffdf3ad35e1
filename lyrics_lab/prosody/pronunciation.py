"""English pronunciations in ARPAbet: from CMUdict, from a word's parts, or from its spelling."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

Reading = tuple[str, ...]  # phones; a vowel ends in its stress digit

# Sung words that the dictionary lacks, or knows in another sense.
_SUNG = {
    "o'er": "AO1 R", "e'er": "EH1 R", "ne'er": "N EH1 R", "e'en": "IY1 N", "th'": "DH",
    "t'": "T", "saith": "S EH1 TH", "ooh": "UW1", "oo": "UW1", "whoa": "W OW1", "woah": "W OW1",
    "mm": "AH1 M", "hm": "HH AH1 M", "hmm": "HH AH1 M", "sh": "SH IH1", "shh": "SH IH1",
    "ya": "Y AA1", "imma": "AY1 M AH0", "i'ma": "AY1 M AH0", "tryna": "T R AY1 N AH0",
    "c'mon": "K AH0 M AA1 N", "lemme": "L EH1 M IY0", "'cause": "K AH1 Z", "cuz": "K AH1 Z",
    "dr": "D AA1 K T ER0", "st": "S EY1 N T",
}  # fmt: skip
_SUFFIXES = {
    "s": "Z", "'s": "Z", "es": "Z", "ed": "D", "'d": "D", "'ll": "L", "'ve": "V", "'re": "R",
    "'st": "S T", "n't": "AH0 N T", "ing": "IH0 NG", "est": "AH0 S T", "eth": "AH0 TH",
    "er": "ER0", "ly": "L IY0", "ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L",
    "ment": "M AH0 N T", "y": "IY0", "st": "S T",
}  # fmt: skip
_PREFIXES = {
    "un": "AH0 N", "re": "R IY0", "be": "B IH0", "en": "EH0 N", "dis": "D IH0 S",
    "mis": "M IH0 S", "up": "AH0 P", "o'er": "AO0 R", "a": "AH0",
}  # fmt: skip
_RESPELLINGS = [
    (r"in'?$", "ing"), (r"^'+|'+$", ""), (r"(?<=\w\w)our", "or"), (r"is(?=e|ing)", "iz"),
    (r"(?<=[bt])re$", "er"), (r"(\w)\1{2,}", r"\1"), (r"(\w)\1{2,}", r"\1\1"),
    (r"(\w)\1+", r"\1"),
]  # fmt: skip
_V, _C = "[aeiouy]", "[b-df-hj-np-tvxz]"
_LONG = f"(?={_C}e[sd]?$)"  # the silent e of "tale"
_LETTERS = [
    (r"[ts]ion", "SH AH N"), (r"[ct]ious", "SH AH S"), (r"ous$", "AH S"), (r"igh", "AY"),
    (rf"(?<={_C})le(?=[sd]?$)", "AH L"), (r"(?<=[td])ed$", "IH D"), (r"(?<=[scxzg])es$", "IH Z"),
    (r"(?:(?<=\w\w[^aeiou])|(?<=[aeiou][^aeiou]))e(?=[sd]?$)", ""), (r"e[ea]+|ie$|ey$", "IY"),
    (r"oo+", "UW"), (r"ew|u[ei]", "UW"), (r"[ae][iy]", "EY"), (r"o[iy]", "OY"), (r"a[uw]", "AO"),
    (r"ou", "AW"), (r"o[aew]", "OW"), (rf"[eiu]r(?!{_V})", "ER"), (r"a+h|aa+|a(?=r|$)", "AA"),
    (f"a{_LONG}", "EY"), (f"e{_LONG}", "IY"), (f"[iy]{_LONG}", "AY"), (f"o{_LONG}|o$|oh", "OW"),
    (f"u{_LONG}|u$", "UW"), (f"y(?={_V})", "Y"), (f"[iy]$|i(?={_V})", "IY"), (r"a", "AE"),
    (r"e", "EH"), (r"[iy]", "IH"), (r"o", "AA"), (r"u", "AH"), (r"t?ch", "CH"), (r"sh", "SH"),
    (r"th", "TH"), (r"ph", "F"), (r"ng", "NG"), (r"qu", "K W"), (r"x", "K S"), (r"wh", "W"),
    (r"c(?=[eiy])", "S"), (r"ck|c|q", "K"), (r"dg|j|g(?=e)", "JH"), (f"h(?={_V})", "HH"),
    (r"g?h", ""), (r"(?<=[bdeglmnrvw])s$", "Z"),
    *((f"{letter}+", letter.upper()) for letter in "bdfgklmnprstvwz"),
]  # fmt: skip
_LETTER = re.compile("|".join(f"({pattern})" for pattern, _ in _LETTERS))
_LONGEST_WORD = 24  # taking longer ones apart costs much and finds nothing


def is_vowel(phone: str) -> bool:
    return phone[-1].isdigit()


def vowels(reading: Reading) -> list[int]:
    """Where the vowels stand."""
    return [place for place, phone in enumerate(reading) if is_vowel(phone)]


@cache
def _dictionary() -> list[str]:
    # Sorted lines and bisection load ten times faster than a dict.
    packed = (files(__package__) / "data" / "cmudict.txt.gz").read_bytes()
    return gzip.decompress(packed).decode().splitlines()


def _listed(word: str) -> list[Reading]:
    if word in _SUNG:
        return [tuple(_SUNG[word].split())]
    lines = _dictionary()
    entries = lines[bisect_left(lines, word + " ") : bisect_left(lines, word + "!")]
    return [tuple(entry.split()[1:]) for entry in entries]


def _inflect(stem: Reading, ending: str) -> Reading:
    last = stem[-1]
    voiceless = last in ("P", "T", "K", "F", "TH", "S", "SH", "CH")
    if ending == "Z":
        hissing = last in ("S", "Z", "SH", "ZH", "CH", "JH")
        ending = "IH0 Z" if hissing else "S" if voiceless else "Z"
    elif ending == "D":
        ending = "IH0 D" if last in ("T", "D") else "T" if voiceless else "D"
    elif ending in ("L", "V", "R") and not is_vowel(last):
        ending = "AH0 " + ending
    return (*stem, *ending.split())


def _derived(word: str, depth: int) -> Iterator[list[Reading]]:
    """Ways to read a word through listed ones, likeliest first."""
    yield _listed(word)
    if not depth or len(word) > _LONGEST_WORD:
        return
    for pattern, plain in _RESPELLINGS:
        if (respelt := re.sub(pattern, plain, word)) != word and len(respelt) > 1:
            readings = _known(respelt, depth - 1)
            yield [(*r[:-1], "N") for r in readings] if plain == "ing" else readings
    for suffix, ending in _SUFFIXES.items():
        stem = word.removesuffix(suffix)
        if stem != word and len(stem) > 2 - ("'" in suffix):
            # lov-est, sinn-eth, happi-ly; a silent e hides only before a vowel
            stems = [stem + "e"] * (suffix[0] in "eiy" or suffix in ("'d", "'st"))
            for base in (*stems, stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)):
                yield [_inflect(reading, ending) for reading in _known(base, depth - 1)]
    before, apostrophe, after = word.strip("'").partition("'")
    for vowel in "eoiau" if apostrophe else "":  # heav'n, mem'ry
        if readings := _known(before + vowel + after, depth - 1):
            full = max(readings, key=lambda reading: len(vowels(reading)))
            skipped = vowels(full)[len(re.findall(f"{_V}+", before)) :]
            gone = len(vowels(full)) <= len(re.findall(rf"{_V}+", word.replace("'", "")))
            yield [elide(full, skipped[0]) if skipped and not gone else full]
    for prefix, start in _PREFIXES.items():
        if word.startswith(prefix) and len(word) > len(prefix) + 3:
            yield [(*start.split(), *rest) for rest in _known(word[len(prefix) :], depth - 1)]
    for cut in range(4, len(word) - 3):  # moon-struck
        yield [head + tail for head in _listed(word[:cut]) for tail in _listed(word[cut:])]


def _known(word: str, depth: int) -> list[Reading]:
    return next(filter(None, _derived(word, depth)), [])


def elide(reading: Reading, place: int) -> Reading:
    """The reading without the vowel at `place`; the r of "er" stays."""
    return reading[:place] + ("R",) * reading[place].startswith("ER") + reading[place + 1 :]


def _spelt(word: str) -> Reading:
    """A guess from the letters alone, stressed on its next to last syllable."""
    found = _LETTER.finditer(re.sub(r"(.)\1{2,}", r"\1\1", word.replace("'", "")))
    phones = [p for match in found for p in _LETTERS[(match.lastindex or 1) - 1][1].split()]
    if not any(phone[0] in "AEIOU" for phone in phones):  # grr, pfft: still one note
        phones.insert(max(len(phones) - 1, 0), "AH")
    peaks = [place for place, phone in enumerate(phones) if phone[0] in "AEIOU"]
    for place in peaks:
        phones[place] += "1" if place == peaks[-2:][0] else "0"
    return tuple(phones)


def is_known(word: str) -> bool:
    """Whether a lower-case word is in the dictionary, or a regular form of one that is.

    >>> is_known("runnin'"), is_known("moonstruck"), is_known("srdce")
    (True, True, False)
    """
    return bool(_known(word, 1))


@lru_cache(maxsize=1 << 16)
def readings(word: str) -> tuple[Reading, ...]:
    """Every spoken reading of a lower-case word, the usual one first; never none.

    >>> readings("lovest")
    (('L', 'AH1', 'V', 'AH0', 'S', 'T'),)
    """
    return tuple(_known(word, 1) or _known(word, 2) or [_spelt(word)])
