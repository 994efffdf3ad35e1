"""Letters that look right and are not."""

import re
import unicodedata

_LOOKALIKES = str.maketrans("аеіорсухАЕІОРСХ", "aeiopcyxAEIOPCX")
_MIXED_WORD = re.compile(r"\b(?=\w*[A-Za-z])\w+")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff"
    r"\ud800-\udfff]|(?<=\w)\u200d"
)


def tidy(text: str) -> str:
    """Composed Unicode with ordinary spaces and line breaks, and nothing invisible."""
    text = re.sub("[\v\x85\u2028]", "\n", re.sub("[\f\u2029]", "\n\n", text))
    text = re.sub("[\xa0\u2000-\u200a\u202f\u205f\u3000]", " ", _INVISIBLE.sub("", text))
    return latin_letters(unicodedata.normalize("NFC", text))


def latin_letters(text: str) -> str:
    """Latin words without the Cyrillic twins that lyric sites plant in them as a watermark.

    >>> latin_letters("wh\\u0435re") == "where", latin_letters("море") == "море"
    (True, True)
    """
    if not re.search("[\u0400-\u04ff]", text):
        return text
    return _MIXED_WORD.sub(lambda word: word[0].translate(_LOOKALIKES), text)
