"""Metrics of one section's words, against a word list and against a reference translation."""

from math import nan

from sacrebleu import BLEU, CHRF
from wordfreq import get_frequency_dict

from lyrics_lab import prosody
from lyrics_lab.metrics.covers import Covered
from lyrics_lab.metrics.form import mean

_BLEU = BLEU(max_ngram_order=2, tokenize="none", smooth_method="none", effective_order=False)
_CHRF = CHRF(word_order=2, eps_smoothing=True)


def unknown_words(cover: Covered) -> float:
    """Not the search's own lexicon, by which the search could never be wrong."""
    known = get_frequency_dict("cs")
    return mean(word not in known for word in prosody.words(" ".join(cover.czech), "cs"))


def bleu(cover: Covered) -> float:
    return _overlap(_BLEU, " ", cover)


def chrf(cover: Covered) -> float:
    return _overlap(_CHRF, ",", cover)


def _overlap(metric: BLEU | CHRF, line_break: str, cover: Covered) -> float:
    if cover.reference is None:
        return nan
    czech, reference = line_break.join(cover.czech), line_break.join(cover.reference)
    # A corpus of one, because `sentence_score` warns about the thesis's settings at every call.
    return min(metric.corpus_score([czech], [[reference]]).score / 100, 1)
