"""KeyBERT keywords of Czech text. A multilingual model reads it directly, with no translation."""

from collections.abc import Sequence
from typing import Any

from lyrics_lab.errors import InputError

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_STOP_WORDS = (  # noqa: SIM905
    "aby ach ale ani ano asi bez bude budem budeme budeš budou budu bych bychom bys byl byla "
    "byli bylo byly být což dál hej jak jako jde jeho její jejich jen jenom jenž jestli ještě "
    "jim již jsem jsi jsme jsou jste kam kde kdo kdy kdyby když která které který mají mám máme "
    "máš mezi mne mnou mně moc moje mou můj nad nám nás náš naše nebo než není nic ním pak pod "
    "pořád pro proč proto před přes při sám sebe sem snad své svou svůj tak také taky tam tebe "
    "tebou teď ten tím tobě tom tvá tvé tvoje tvou tvůj vám vás však všechno zas zase"
).split()


def load(model: Any = MODEL) -> Any:
    """KeyBERT over a sentence-transformers id or folder, or over any KeyBERT backend."""
    from keybert import KeyBERT  # imports torch

    try:
        return KeyBERT(model)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the keyword model {model}: {error}") from None


def extract(keybert: Any, sections: Sequence[list[str]]) -> list[dict[str, list]]:
    """Each section's five `keywords` and two `line_keywords` a line, the most telling first."""
    from sklearn.feature_extraction.text import CountVectorizer

    # One call, so that each candidate word is embedded once.
    texts = [text for lines in sections for text in (" ".join(lines), *lines)]
    candidates = CountVectorizer(stop_words=_STOP_WORDS, token_pattern=r"[^\W\d_]{3,}")
    scored: list[list] = [[]] * len(texts)
    if any(map(candidates.build_analyzer(), texts)):  # KeyBERT fails on stop words alone
        scored = keybert.extract_keywords(texts, vectorizer=candidates, top_n=5)
    ranked = ([word for word, _ in keywords] for keywords in scored)
    return [
        {"keywords": next(ranked), "line_keywords": [next(ranked)[:2] for _ in lines]}
        for lines in sections
    ]
