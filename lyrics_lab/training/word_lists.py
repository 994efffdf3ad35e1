"""The word lists that ship with the translator: Czech that it may write, and English names."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from lyrics_lab.prosody import czech
from lyrics_lab.training.corpus import Corpus, czech_counts, inner_words

CZECH_WORD = re.compile("[a-záčďéěíňóřšťúůýž]+")
ONE_LETTER = frozenset("aiouksvzó")


def write_word_lists(corpus: Corpus, folder: Path) -> None:
    rows = (f"{w}\t{czech.count(w)}\t{czech.rhyme_key(w.lower())}\n" for w in _czech_words(corpus))
    for name, text in ("words.tsv", "".join(rows)), ("english.json", json.dumps(_english(corpus))):
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def _czech_words(corpus: Corpus) -> list[str]:
    """Words that the lyrics use, and common ones that a dictionary confirms; no foreign names."""
    sung = corpus.lyrics + corpus.everyday
    counts, frequency = czech_counts(sung), get_frequency_dict("cs")
    inside = inner_words(text for e in sung + corpus.prose for text, _ in e.czech)
    dictionary = DefaultDictionaryFactory().get_dictionary("cs")
    english = get_frequency_dict("en")
    carried = {name for example in sung for name in example.names}

    def written(word: str) -> str | None:
        if not CZECH_WORD.fullmatch(word) or word in carried and not inside[word]:
            return None
        if word not in ONE_LETTER and (len(word) == 1 or not czech.count_word(word)):
            return None
        if inside[word.title()] > inside[word]:
            named = word[:-1] in carried or word[:-2] in carried or word[:-3] in carried
            common = frequency.get(word, 0) > 2e-6
            return word.title() if counts[word] > 1 and common and not named else None
        foreign = english.get(word, 0) > frequency.get(word, 0)
        if word in dictionary and dictionary[word].islower():
            return word if counts[word] or (frequency.get(word, 0) > 2e-7 and not foreign) else None
        return (
            word if counts[word] > 3 * foreign and (word in frequency or counts[word] > 2) else None
        )

    # Scraps of two letters would fill any count, so they must have been sung often.
    words = (w for w in {*counts, *frequency} if len(w) > 2 or counts[w] > 15)
    return sorted(filter(None, map(written, words)), key=str.lower)


def _english(corpus: Corpus) -> dict[str, list[str]]:
    """English words by what a capital letter says of them; see `generation.names`."""
    sung = corpus.lyrics + corpus.everyday
    inside = inner_words(example.english for example in sung)
    anywhere = Counter(w for e in sung for w in re.findall(r"[^\W\d_]+", e.english))
    carried = Counter(name for example in sung for name in example.names)
    dictionary = DefaultDictionaryFactory().get_dictionary("en")
    common = [word for word, share in get_frequency_dict("en").items() if share > 5e-8]
    lists: dict[str, list[str]] = {"ordinary": [], "translated": [], "names": [], "either": []}
    for word in sorted(filter(str.isalpha, {*common, *map(str.lower, anywhere)})):
        lower, capital = anywhere[word], inside[word.title()]
        listed = word in dictionary and dictionary[word].islower()
        if capital > max(lower / 20, 1.5 * carried[word], 1):
            lists["translated"].append(word)
        elif carried[word] > lower or (word.title() in dictionary and not listed and not lower):
            lists["names"].append(word)
        elif listed or lower:
            seldom = lower < 60 and dictionary.get(word, word).lower() == word
            lists["either" if seldom or carried[word] > 1 else "ordinary"].append(word)
    return lists
