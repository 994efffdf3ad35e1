"""Czech words as they are sung. Spelling is close enough to sound for rules to do it."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from num2words import num2words

VOWELS = "aáeéěiíoóuúůyýäöüàâèêëïôœæ"
_WORD = re.compile(r"[^\W\d_]+")
# "ou", "au" and "eu" are two syllables across a prefix (po-užít, na-učit, ne-umí) and in -eum.
_HIATUS = re.compile(
    r"^(?:ne|nej)?(?:"
    r"(?:po|z?ne)(?=u(?:č|ž|k[aáol]|s[mí]|p[rl]|tí?[ií]k|klid|ličn))"
    r"|(?:do|sebe|samo|polo|spolu|pravo|mnoho|černo|sou)(?=u(?:č|k|mř|mír|hl|ž))"
    r"|(?:na|za|pra)(?=u(?:č|j|k|zl|š))"
    r")"
)
_NUCLEUS = re.compile(
    r"^eu|(?<=^n)eu(?=tr|r[oóa][nzlst])|(?<=^r)eu(?=m)|eau|[oa]u"
    r"|(?:(?<=^p[ns])|(?<=rap)|(?<=^[fl])|(?<=mac))eu(?=[mdtk])"  # pneumatika, terapeut
    # Two letters for one sound in borrowed words: aether, Kain, Heine, spleen. Not in Izrael,
    # nor after na-, za- and ne-.
    r"|(?<!^[nz])(?<!^ne[nz])(?<!ukr)(?<!^pr)(?:[aä]e(?![lr])|ai(?!k|c|s))"
    r"|(?<!^n)(?<!^z)(?<!id)(?<!př)(?<!^r)(?<!^d)(?:ei(?!s)|ee)"
    r"|^ye+a+(?=h)|(?:(?<=^w)|(?<=^wh))o+a*|o+(?=h+\|)"  # yeah, whoa, ooh
    r"|(?<=p)ia(?=[tl])"  # the old spelling of pjatý
    rf"|[{VOWELS}]"
    rf"|(?<=[^{VOWELS}rlj|])[rl](?![{VOWELS}]|(?<=l)l|(?<=r)r[{VOWELS}])"  # vlk, zmrzl
    rf"|(?:(?<=sed)|(?<=^os)|(?<=aos))m(?![{VOWELS}])"  # sedm, osmnáct
)
_ONSET = re.compile(r"(?:s[tkp]|š[tťkp]|z[db]|ch|[pbtdkgfvh](?=[rřl]))?[rřl]$|ch$|dž$|.$")
_RESPELLINGS = {
    "ch": "x", "x": "ks", "qu": "kv", "q": "k", "w": "v", "ou": "O", "au": "A",
    "dě": "ďe", "tě": "ťe", "ně": "ňe", "mě": "mňe", "ě": "je",
    "di": "ďi", "dí": "ďí", "ti": "ťi", "tí": "ťí", "ni": "ňi", "ní": "ňí",
    "y": "i", "ý": "í", "ů": "ú", "ä": "e", "ö": "e", "ü": "i",
}  # fmt: skip
_RESPELLING = re.compile("|".join(sorted(_RESPELLINGS, key=len, reverse=True)))
_VOICED, _VOICELESS = "bdďgvzžh", "ptťkfsšx"
_VOICE, _DEVOICE = str.maketrans(_VOICELESS, _VOICED), str.maketrans(_VOICED, _VOICELESS)
_SHORTEN = str.maketrans("áéíóú", "aeiou")
_DIPHTHONGS = {"O": "ou", "A": "au"}
_SUNG_SOUND = re.compile(r"[aáeéiíoóuúOA]|(?<=[^aáeéiíoóuúOArlj])[rl](?![aáeéiíoóuúOA])")

PREPOSITIONS = frozenset(
    "k ke ku s se v ve z ze o u do na za po pro při od ode nad nade pod pode před přede přes "
    "bez beze ob".split()
) - {"se"}  # far more often the pronoun
CLITICS = frozenset(
    "se si mi ti mě tě ho mu ji jsem jsi jsme jste "
    "bych bys by bychom byste ses sis li a i je".split()
)


def words(text: str) -> list[str]:
    """The lower-case words of a line, with numbers spelt out.

    >>> words("Mám 2 psy!")
    ['mám', 'dva', 'psy']
    """
    text = unicodedata.normalize("NFC", text).lower()
    text = re.sub(r"\d{1,12}", lambda digits: f" {num2words(int(digits[0]), lang='cs')} ", text)
    return _WORD.findall(re.sub("['’ʼ´`\u00ad]", "", text))


def _nuclei(word: str) -> list[tuple[int, int]]:
    """Where each syllable's vowel, or syllabic consonant, stands."""
    prefix = _HIATUS.match(word)
    cut = prefix.end() if prefix else len(word)
    marked = f"{word[:cut]}|{word[cut:]}"
    return [
        (found.start() - (found.start() > cut), found.end() - (found.start() > cut))
        for found in _NUCLEUS.finditer(marked)
    ]


@lru_cache(maxsize=1 << 18)
def count_word(word: str) -> int:
    """Syllables in a lower-case word; none in the prepositions k, s, v and z."""
    return len(_nuclei(word))


def count(text: str) -> int:
    """Syllables in a line.

    >>> count("Vlk zmrzl"), count("Chci se to naučit používat")
    (3, 10)
    """
    return sum(map(count_word, words(text)))


def split_word(word: str) -> list[str]:
    """A lower-case word cut before the consonants that can open the next syllable.

    >>> split_word("sestřička"), split_word("použít")
    (['se', 'střič', 'ka'], ['po', 'u', 'žít'])
    """
    cuts = [0]
    for (_, end), (start, _) in pairwise(_nuclei(word)):
        onset = _ONSET.search(word[end:start])
        cuts.append(end + (onset.start() if onset else 0))
    return [word[a:b] for a, b in pairwise([*cuts, len(word)])]


def syllables(text: str) -> list[str]:
    """A line's syllables; a word without a vowel leans on its neighbour.

    >>> syllables("Jdu k tobě")
    ['jdu', 'k to', 'bě']
    """
    sung: list[str] = []
    leaning = ""
    for word in words(text):
        if count_word(word):
            first, *rest = split_word(word)
            sung += [leaning + first, *rest]
            leaning = ""
        else:
            leaning += word + " "
    if sung and leaning:
        sung[-1] += " " + leaning.strip()
    return sung


def stress(text: str) -> str:
    """One digit a syllable: 1 on a word's first, or on the preposition that takes its stress.

    >>> stress("Vrátím se do lesa")
    '100100'
    """
    marks = ""
    after_preposition = False
    for word in words(text):
        if size := count_word(word):
            weak = after_preposition or word in CLITICS
            marks += ("0" if weak else "1") + "0" * (size - 1)
            after_preposition = word in PREPOSITIONS
    return marks


def _spoken(word: str) -> str:
    """One character a sound, with voicing assimilated from the end of the word backwards."""
    prefix = _HIATUS.match(word)
    parts = [word[: prefix.end()], word[prefix.end() :]] if prefix else [word]
    spelt = "".join(_RESPELLING.sub(lambda found: _RESPELLINGS[found[0]], p) for p in parts)
    spoken = ""
    table: dict[int, int] = _DEVOICE
    for sound in reversed(spelt):
        sound = sound.translate(table)
        spoken = sound + spoken
        voices = sound in _VOICED and sound != "v"
        table = _VOICE if voices else _DEVOICE if sound in _VOICELESS + "cč" else {}
    return spoken


def sounds(word: str) -> list[str]:
    """The sounds of a lower-case word, in Czech letters with x for ch.

    >>> sounds("loďka"), sounds("měch")
    (['l', 'o', 'ť', 'k', 'a'], ['m', 'ň', 'e', 'x'])
    """
    return [_DIPHTHONGS.get(sound, sound) for sound in _spoken(word)]


@lru_cache(maxsize=1 << 18)
def rhyme_key(word: str) -> str:
    """The least that two words must share to rhyme in a song (thesis 5.1.2).

    That is the last vowel with what follows it or, in an open syllable, with what precedes it.

    >>> [rhyme_key(word) for word in ("svět", "led", "sny", "dní", "tmou")]
    ['et', 'et', 'ni', 'ňi', 'ou']
    """
    spoken = _spoken(word).translate(_SHORTEN)
    start = max((found.start() for found in _SUNG_SOUND.finditer(spoken)), default=0)
    if start == len(spoken) - 1 and spoken[start] not in _DIPHTHONGS:
        start = max(start - 1, 0)
    return "".join(_DIPHTHONGS.get(sound, sound) for sound in spoken[start:])
