"""Names: finding them in the English, and their forms in Czech."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from lyrics_lab.generation.lexicon import czech_words
from lyrics_lab.models.loading import BUNDLED
from lyrics_lab.prosody import czech, english

WORD = re.compile(r"[^\W\d_]+")
_CAPITALISED = re.compile(r"(?<![\w'’])[^\W\d_]{2,}(?=['’](?:s|ll|d)\b|[^\w'’]|$)")


@cache
def _english_words() -> dict[str, frozenset[str]]:
    """`ordinary` and `translated` words are never carried over, `names` always are, and
    `either` (Rose, Sandy) where the sentence treats them as names."""
    lists = json.loads(gzip.decompress((BUNDLED / "english.json.gz").read_bytes()))
    return {kind: frozenset(words) for kind, words in lists.items()}


def find_names(lines: Iterable[str]) -> frozenset[str]:
    """The lower-case names in a song. Those with a Czech form, like Paris, are left to translate.

    >>> sorted(find_names(["Tell Marisol I'm in Paris", "Harold knows", "Tomorrow, my Lord"]))
    ['harold', 'marisol']
    """
    known, names = _english_words(), set()
    lines = set(lines)
    uses = Counter(word for line in lines for word in set(WORD.findall(line)))
    for line in lines:
        telling = any(word.islower() for word in WORD.findall(line))  # not In Title Case
        for found in _CAPITALISED.finditer(line):
            word, before, after = found[0].lower(), line[: found.start()], line[found.end() :]
            if found[0][0].islower() or word in known["ordinary"] or word in known["translated"]:
                continue
            inside = telling and found[0].istitle() and re.search(r"[\w,] +$", before)
            apart = re.match(r"[,.!?'’]|$", after)
            named: object
            if word in known["either"]:
                named = inside and (apart or re.search(r"(?:,|\b(?:to|with|for|of|and)) $", before))
                # Called to here, and never a common word in the rest of the song.
                called = not before and after[:1] == "," and uses[found[0]] > 1 and not uses[word]
                named = named or called
            else:
                named = inside or word in known["names"] or not english.is_known(word)
            respelt = word.endswith("ica") and word[:-2] + "ka" in czech_words()  # Afrika
            if named and english.count(word) and not respelt:
                names.add(word)
    return frozenset(names)


def forms(name: str) -> dict[str, int]:
    """A name's lower-case cases with their syllables. It declines only if read as it is spelt.

    >>> forms("Kate"), forms("Anna")["annou"], forms("Tom")["tomovi"]
    ({'kate': 1}, 2, 3)
    """
    word, sung = name.lower(), english.count(name)
    stem, endings = word, "a e u em ovi"
    if word[-1] in "ao":
        stem, endings = word[:-1], "y u o ou ě" if word[-1] == "a" else "a em ovi"
    elif word[-1] in czech.VOWELS or czech.count_word(word) != sung:
        endings = ""
    elif word[-1] in "sxzj":
        endings = "e i em ovi"
    cases = [stem + ending for ending in endings.split() if czech.count_word(word) == sung]
    return {word: sung} | {case: czech.count_word(case) for case in cases}


def is_ordinary(word: str) -> bool:
    """Whether a word is written in lower case as a rule, unlike God or Monday."""
    return word.lower() not in _english_words()["translated"]
