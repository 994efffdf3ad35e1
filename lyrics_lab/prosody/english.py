"""English words as they are sung. Many have several readings: "every" is two notes or three."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from num2words import num2words

from lyrics_lab.prosody.pronunciation import Reading, elide, is_known, is_vowel, readings, vowels
from lyrics_lab.spelling import latin_letters

__all__ = [
    "count", "count_range", "count_word", "is_known", "rhyme_key", "sounds", "split_word",
    "stress", "sung", "syllables", "words",
]  # fmt: skip

_WORD = re.compile(r"'?[^\W\d_]+(?:'[^\W\d_]+)*'?")
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(st\b|nd\b|rd\b|th\b|'?s\b)?")
# A weak vowel that a singer may pass over: fi(e)r, glor(i)ous, mem(o)ry, heav(e)n.
_PASSING = re.compile(
    r"(?:(?<=A[YW][12] )ER0|(?<=[A-Z] )IY0(?= (?:AH0|ER0))|(?<=[A-Z] )ER0(?= \w\w0)"
    r"|(?<=[A-Z] )[AI]H0(?= [LNR] (?:L )?\w\w0)|(?<=V )[AI]H0(?= N(?: Z)?$))"
)
# Spellings whose shorter reading is the usual one in song.
_CLIPPED = re.compile(
    r"^(?:every|differen|favou?rite|several|camera|chocolate|evening|interest|business|family"
    r"|finally|actually|natural|general|average|listening|wondering|suffering|travell?ing)"
    r"|(?:ire|our|oir)(?:s|d|'s|ly|selves)?$|iring$|^fiery$|[bcdfgkpstz]ling$|ely$|orious$"
)
# Adjectives that sound their -ed before a noun: "a blessed day", but "I am blessed".
_SOUNDED_ED = {"blessed", "beloved", "accursed"}
_ONSET = re.compile(r"(?:ch|ph|sh|th|wh|qu|[bcdfgpt]r|[bcfgp]l|[^x])$")
_PEAK = re.compile(r"(?:(?<!q)u|[aeio]|(?<=[^aeiou])y)[aeiou]*(?:[wy](?![aeiou]))?")
WEAK_WORDS = frozenset(
    "a an the and or but nor as if than that of to in on at by for from with i me my you your he "  # noqa: SIM905
    "him his she her it its we us our they them their thy am is are was were be been has have had "
    "can could shall should will would do does i'm i'll i've i'd it's you're we're they're".split()
)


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
    text = re.sub("[\u0300-\u036f\u00ad]", "", latin_letters(text))
    text = re.sub(r"\$([\d,]*\d)", r"\1 dollars ", text).replace("&", " and ")
    text = text.replace("%", " percent ")
    return _WORD.findall(_NUMBER.sub(_spell_number, text))


def _size(reading: Reading) -> int:
    return len(vowels(reading))


@lru_cache(maxsize=1 << 16)
def sung(word: str) -> tuple[Reading, ...]:
    """Every way to sing a lower-case word, the usual one first.

    >>> [" ".join(reading) for reading in sung("fire")]
    ['F AY1 R', 'F AY1 ER0']
    """
    first, *others = readings(word)
    # The dictionary also reads "us" and "am" as initials, and "fine" as Italian.
    if _size(first) == 1:
        others = [r for r in others if _size(r) == 1 or re.search("ER0|H0 [DL]", " ".join(r))]
    options = [first, *others]
    if "'" not in word.strip("'").removesuffix("'s"):  # heav'n has made its choice
        for reading in tuple(options):
            phones = " ".join(reading)
            options += [
                elide(reading, phones.count(" ", 0, at.start())) for at in _PASSING.finditer(phones)
            ]
            options.append(tuple(re.sub(r"(?<=A[YW]1 )R(?= [DZ]$|$)", "ER0", phones).split()))
    if word in _SOUNDED_ED:
        options.sort(key=_size)
        options.append((*options[0][:-1], "IH0", "D"))
    elif _CLIPPED.search(word):
        options.sort(key=_size)
    return tuple(dict.fromkeys(options))


def count_word(word: str) -> int:
    """Syllables in the usual reading of a lower-case word."""
    return _size(sung(word)[0])


def _read(text: str) -> list[tuple[str, Reading]]:
    """Each word of a line with the reading that it takes there."""
    found = words(text)
    read = []
    for word, after in pairwise([*found, ""]):
        adjective = word in _SOUNDED_ED and after not in {"", *WEAK_WORDS} - {"be", "is", "are"}
        read.append((word, max(sung(word), key=_size) if adjective else sung(word)[0]))
    return read


def count(text: str) -> int:
    """Syllables in a line as it is usually sung.

    >>> count("Every hour, ohhh"), count("O blessed day"), count("I am blessed")
    (4, 4, 3)
    """
    return sum(_size(reading) for _, reading in _read(text))


def count_range(text: str) -> tuple[int, int]:
    """The fewest and the most syllables that a singer could give a line.

    >>> count_range("Every fire")
    (3, 5)
    """
    sizes = [[_size(reading) for reading in sung(word)] for word in words(text)]
    return sum(map(min, sizes)), sum(map(max, sizes))


def split_word(word: str, size: int | None = None) -> list[str]:
    """A lower-case word's letters in `size` pieces, by default as many as it has syllables.

    >>> split_word("table"), split_word("lonely"), split_word("lion")
    (['ta', 'ble'], ['lone', 'ly'], ['li', 'on'])
    """
    size = max(count_word(word) if size is None else size, 1)
    peaks = [found.span() for found in _PEAK.finditer(word)] or [(0, len(word))]
    while len(peaks) > size:  # a lone e is the likeliest to be silent, the last one most of all
        silent = [peak for peak in peaks[1:] if word[slice(*peak)] == "e"]
        peaks.remove((silent or peaks)[-1])
    cuts = set()
    for (_, end), (start, _) in pairwise(peaks):
        onset = _ONSET.search(word, end, start)
        cuts.add(onset.start() if onset else start)
    # Syllables that the spelling hides: between two vowels (li-on), else at the end (rhyth-m).
    hidden = [start + 1 for start, end in reversed(peaks) if end - start > 1]
    for cut in (*hidden, *range(len(word) - 1, 0, -1)):
        if len(cuts) < size - 1:
            cuts.add(cut)
    pieces = [word[a:b] for a, b in pairwise([0, *sorted(cuts), len(word)])]
    return pieces + ["-"] * (size - len(pieces))  # "tv" has room for two, "w" not for three


def syllables(text: str) -> list[str]:
    """A line's sung syllables, in its own letters.

    >>> syllables("Singing forever")
    ['sin', 'ging', 'fo', 're', 'ver']
    """
    read = [(word, size) for word, reading in _read(text) if (size := _size(reading))]
    return [piece for word, size in read for piece in split_word(word, size)]


def stress(text: str) -> str:
    """One digit a syllable: 1 where a word has its main stress; small words have none.

    >>> stress("Return to the river")
    '010010'
    """
    return "".join(
        "1" if phone.endswith("1") and word not in WEAK_WORDS else "0"
        for word, reading in _read(text)
        for phone in filter(is_vowel, reading)
    )


def sounds(word: str) -> list[str]:
    """The sounds of a lower-case word in ARPAbet, without stress.

    >>> sounds("runnin'")
    ['R', 'AH', 'N', 'IH', 'N']
    """
    return [phone.rstrip("012") for phone in sung(word)[0]]


def rhyme_key(word: str) -> str:
    """What two words share when they rhyme perfectly: all from the last stressed vowel on.

    >>> rhyme_key("tonight"), rhyme_key("measure")
    ('AY T', 'EH ZH ER')
    """
    reading = sung(word)[0]
    main = [place for place, phone in enumerate(reading) if phone.endswith("1")]
    start = (main or vowels(reading) or [0])[-1]
    later = [place for place in vowels(reading) if place > start]
    if len(later) > 1 or (later and reading[later[0]].endswith("2")):
        start = later[-1]  # song leans on the end of "memory" and "moonlight"
    return " ".join(sounds(word)[start:])
