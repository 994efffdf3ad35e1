"""One style for all lyrics that raters see, so that typography gives no system away."""

import re
import unicodedata
from collections.abc import Iterable


def plain(lines: Iterable[str]) -> list[str]:
    """The lines in lower case, without punctuation, ornaments or blank lines.

    >>> plain(["„Ach, LÁSKO…“ ♪", "", "Don’t  go - 'cause"])
    ['ach lásko', "don't go cause"]
    """
    return [text for text in map(_plain_line, lines) if text]


def _plain_line(line: str) -> str:
    line = unicodedata.normalize("NFKC", re.sub("[’´`ʼ]", "'", line)).lower()
    line = re.sub(r"(?<!\w)'|'(?!\w)", " ", line)
    return " ".join("".join(map(_plain_character, line)).split())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Mn"):  # soft hyphens, joiners and emoji selectors part no words
        return ""
    sung = category[0] in "LN" or category in ("Sm", "Sc") or character in "'&%"
    return character if sung else " "
