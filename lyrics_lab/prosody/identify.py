"""Which language a text is in, from word frequencies, which still work on a line of three words."""

import re
import unicodedata
from functools import cache, lru_cache

from lyrics_lab.song import Language

_RIVALS = ("en", "sk", "de", "pl", "es", "fr", "it")  # what else turns up in Czech songbooks
_UNLISTED = 2.5  # the Zipf frequency of a word that a list lacks; the lists end at 3
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_VOCABLE = re.compile(
    r"(?:[bdhlnprt]a+h*|[aeou]+h+|h+m+|m+|sha|tra|[hj]o+|he[jy]?|yeah|wh?oah?|d[eiu]|d[eo]o?"
    r"|doo?by|re|mi|fa|so|ti|[bdprt][aiu]m|[bw]op|.)|(.{2,3}?)\1+"
)


def without_diacritics(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


@cache
def _frequencies(language: str) -> dict[str, float]:
    """Zipf frequencies, of each word as it is spelt and as it is typed without diacritics."""
    from wordfreq import get_frequency_list  # slow to import, and seldom needed

    table: dict[str, float] = {}
    for centibels, band in reversed(list(enumerate(get_frequency_list(language, "small")))):
        spellings = band + without_diacritics(" ".join(band)).split()
        table.update(dict.fromkeys(spellings, 9 - centibels / 100))
    return table


def _lead(word: str, rival: str) -> float:
    """How much commoner a word is in Czech than in the rival language, in powers of ten."""
    lead = _frequencies("cs").get(word, _UNLISTED) - _frequencies(rival).get(word, _UNLISTED)
    own_letters = "ěřů" if rival == "sk" else "ěřůščžťďňý"
    return max(lead, 2) if set(word) & set(own_letters) else lead


@lru_cache(maxsize=1 << 18)
def _leads(word: str) -> tuple[float, ...]:
    return tuple(_lead(word, rival) for rival in _RIVALS)


def _is_everyday(word: str) -> bool:
    """Commoner than any name, so that its capital letter means nothing."""
    return any(_frequencies(language).get(word, 0) >= 5.8 for language in ("cs", "en"))


def _telling_words(text: str) -> set[str]:
    """A text's distinct words, less names and vocables, which belong to every language."""
    telling: set[str] = set()
    for line in unicodedata.normalize("NFC", text[:20_000]).replace("’", "'").splitlines():
        found = _WORD.findall(line)
        plain = [word for word in found if not word.istitle() or _is_everyday(word.lower())]
        telling.update(word.lower() for word in plain + found[: bool(plain) or len(found) == 1])
    return {word for word in telling if not _VOCABLE.fullmatch(word)}


def guess_language(text: str) -> Language | None:
    """English, Czech, or None when the text is too short, mixed, or in neither.

    >>> [guess_language(t) for t in ("Come back home", "Mam te porad rada", "Na na na, hey Jana")]
    ['en', 'cs', None]
    """
    leads = [_lead(word, "en") for word in _telling_words(text)]
    czech, english = sum(lead >= 1 for lead in leads), sum(lead <= -1 for lead in leads)
    most, fewest = max(czech, english), min(czech, english)
    if most < 2 or most < 3 * fewest or most < 0.4 * len(leads):
        return None
    return "cs" if czech > english else "en"


def foreign_language(text: str, margin: float = 4) -> str | None:
    """The code of a language that fits 10**margin times better than Czech, if there is one.

    Doubt favours Czech, so short lines and vocables stay.

    >>> [foreign_language(t) for t in ("Ó, má lásko", "I want you back", "Keď som išiel domov")]
    [None, 'en', 'sk']
    """
    totals = map(sum, zip(*map(_leads, _telling_words(text)), strict=True))
    lead, rival = min(zip(totals, _RIVALS, strict=False), default=(0, None))
    return rival if lead <= -margin else None
