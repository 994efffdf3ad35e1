"""RhymeTagger (Plecháč 2018) on our own transcriptions, so it needs no espeak and no download."""

import copy
import re
from collections.abc import Sequence
from functools import cache

from rhymetagger import RhymeTagger

from lyrics_lab.prosody import czech, english
from lyrics_lab.prosody.languages import words
from lyrics_lab.song import Language


def _table(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


# Its models know espeak's notation, and the English one a British accent.
_CZECH = _table("á:aː é:eː í:iː ó:oː ú:uː ou:o_ʊ au:a_ʊ c:t_s č:t_ʃ š:ʃ ž:ʒ ř:r̝ ť:c ď:ɟ ň:ɲ g:ɡ")
_ENGLISH = _table(
    "AA:ɒ AE:a AH:ʌ AH0:ə AO:ɔː AW:a_ʊ AY:a_ɪ EH:ɛ ER:ɜː ER0:ə EY:e_ɪ IH:ɪ IY:iː IY0:i OW:ə_ʊ "
    "OY:ɔ_ɪ UH:ʊ UW:uː CH:t_ʃ DH:ð G:ɡ HH:h JH:d_ʒ NG:ŋ R:ɹ SH:ʃ TH:θ Y:j ZH:ʒ"
)
_BEFORE_R = _table("ɒ:ɑː ɛ:e_ə ɪ:i_ə iː:i_ə ʊ:ʊ_ə ɔː:ɔː a_ɪ:a_ɪə a_ʊ:a_ʊə")
_SILENT_R = re.compile(f"({'|'.join(sorted(_BEFORE_R, key=len, reverse=True))})ɹ(?![ˈaeiəɪɔɛʌuɒ])")


def _czech_ipa(word: str) -> str:
    ipa = "".join(_CZECH.get(sound, sound) for sound in czech.sounds(word))
    ipa = re.sub("(?<=[^aeiouʊːrlj])([rl])(?![aeiou\u031d])", "\\1\u0329", ipa)
    ipa = re.sub("n(?=[kɡ])", "ŋ", ipa)
    if word in czech.CLITICS:
        return ipa
    return re.sub("[aeiou]|[rl]\u0329", r"ˈ\g<0>", ipa, count=1)


def _english_ipa(word: str) -> str:
    ipa = "".join(
        "ˈ" * phone.endswith("1")
        + (_ENGLISH.get(phone) or _ENGLISH.get(phone.rstrip("012")) or phone.lower())
        for phone in english.sung(word)[0]
    )
    return _SILENT_R.sub(lambda found: _BEFORE_R[found[1]], ipa)


class _Offline(RhymeTagger):
    """Overrides the three methods that reach for nltk's data or espeak. The version is pinned."""

    def __init__(self) -> None:
        self.define_syll_peaks()
        self.define_punctuation()

    def _get_rhyme_word(self, line: str) -> str | None:
        return line.split()[-1] if line else None

    def _transcription(self, text: str) -> str:
        ipa = _czech_ipa if self.lang == "cs" else _english_ipa
        parts = text.split(self.lineseparator)
        return "|".join(" ".join(map(ipa, part.split())) for part in parts)


@cache
def _tagger(language: Language) -> _Offline:
    tagger = _Offline()
    tagger.load_model(language, verbose=False)
    return tagger


def rhyming_pairs(lines: Sequence[str], language: Language) -> list[tuple[int, int]]:
    """Pairs of line numbers that RhymeTagger hears as rhymes."""
    if not lines:
        return []
    tagger = copy.copy(_tagger(language))  # `tag` keeps its work on the instance
    partners = tagger.tag([" ".join(words(line, language)[-2:]) for line in lines])
    return [(line, other) for line, others in enumerate(partners) for other in others]
