"""English words as they are sung. Many have several readings: "every" is two notes or three."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from num2words import num2words

from lyrics_lab.prosody.pronunciation import Reading, elide, is_known, is_vowel, readings, vowels

__all__ = ["is_known"]

_WORD = re.compile(r"'?[^\W\d_]+(?:'[^\W\d_]+)*'?")
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(st\b|nd\b|rd\b|th\b|'?s\b)?")


def _spell_number(found: re.Match[str]) -> str:
    digits, suffix = found[1], found[2] or ""
    number = int(digits.replace(",", ""))
    if suffix in ("st", "nd", "rd", "th"):
        return f" {num2words(number, to='ordinal')} "
    year = len(digits) == 4 and 1100 <= number < 2100
    spelt = num2words(number, to="year" if year else "cardinal")
    return f" {re.sub('y$', 'ie', spelt)}s " if suffix else f" {spelt} "


def words(text: str) -> list[str]:
    """The lower-case words of a line, with numbers spelt out.

    >>> words("I’m 17, runnin’")
    ["i'm", 'seventeen', "runnin'"]
    """
    text = unicodedata.normalize("NFKD", re.sub("[’‘ʼ´`]", "'", text)).lower()
    text = re.sub("[\u0300-\u036f\u00ad]", "", text).replace("&", " and ")
    return _WORD.findall(_NUMBER.sub(_spell_number, text))


def sung(word: str) -> Reading:
    return readings(word)[0]


@lru_cache(maxsize=1 << 16)
def count_word(word: str) -> int:
    return len(vowels(sung(word)))


def count(text: str) -> int:
    return sum(map(count_word, words(text)))


def count_range(text: str) -> tuple[int, int]:
    sizes = [[len(vowels(reading)) for reading in readings(word)] for word in words(text)]
    return sum(map(min, sizes)), sum(map(max, sizes))


def syllables(text: str) -> list[str]:
    return [word for word in words(text) for _ in range(count_word(word))]


def stress(text: str) -> str:
    return "".join(str(int(p[-1] == "1")) for w in words(text) for p in sung(w) if is_vowel(p))


def sounds(word: str) -> list[str]:
    return [phone.rstrip("012") for phone in sung(word)]


def rhyme_key(word: str) -> str:
    stressed = [place for place, phone in enumerate(sung(word)) if phone[-1] in "12"]
    return " ".join(sounds(word)[max(stressed, default=0) :])
