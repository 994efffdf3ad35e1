"""What both languages answer alike."""

from types import ModuleType

from lyrics_lab.errors import InputError
from lyrics_lab.prosody import czech, english
from lyrics_lab.song import Language


def rules(language: Language) -> ModuleType:
    """The module `czech` or `english`; they offer the same functions."""
    if language not in ("cs", "en"):
        raise InputError(f"The language must be 'en' or 'cs', not {language!r}.")
    return czech if language == "cs" else english


def words(text: str, language: Language) -> list[str]:
    """The lower-case words of a line, with numbers spelt out."""
    return rules(language).words(text)


def count_syllables(text: str, language: Language) -> int:
    """The syllables of a line as it is usually sung."""
    return rules(language).count(text)
