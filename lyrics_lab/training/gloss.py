"""Rough English for Czech text that has none, so that the decoder can learn Czech from it.

A word-for-word gloss costs almost nothing beside back-translation, and leaves the decoder the
part that it finds hard: endings, agreement, small words and their order.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
import simplemma

from lyrics_lab.models.codec import tokens
from lyrics_lab.training.examples import Example

Glossary = dict[str, tuple[list[str], list[float]]]


@cache
def lemma(word: str) -> str:
    """The dictionary form, but a negated word stays apart from its opposite."""
    base = simplemma.lemmatize(word, "cs").lower()
    return "ne " + base if word.startswith("ne") and not base.startswith("ne") else base


def word_odds(
    lines: Iterable[tuple[Sequence[str], Sequence[str]]], rounds: int = 5
) -> dict[tuple[str, str], float]:
    """The chance that a word on the left gives rise to one on the right, by IBM Model 1."""
    pairs: dict[tuple[str, str], int] = {}
    links, widths = [], []
    for left, right in lines:
        links += [pairs.setdefault((a, b), len(pairs)) for b in right for a in ("", *left)]
        widths += [len(left) + 1] * len(right)
    link, place = np.array(links), np.repeat(np.arange(len(widths)), widths)
    owner = np.unique([a for a, _ in pairs], return_inverse=True)[1]
    odds = np.ones(len(pairs))
    for _ in range(rounds):
        counts = np.bincount(link, odds[link] / np.bincount(place, odds[link])[place])
        odds = counts / np.bincount(owner, counts)[owner]
    return dict(zip(pairs, odds.tolist(), strict=True))


def learn_glossary(examples: Sequence[Example]) -> Glossary:
    """The likely English words for each Czech lemma, with their weights."""
    lines = (([*map(lemma, tokens(e.czech[-1][0]))], tokens(e.english)) for e in examples)
    glossary: Glossary = defaultdict(lambda: ([], []))
    for (czech, word), chance in word_odds(lines).items():
        if chance > 0.1:
            glossary[czech][0].append(word)
            glossary[czech][1].append(chance**3)
    return dict(glossary)


def gloss(lines: Iterable[str], glossary: Glossary, rng: random.Random) -> Iterator[Example]:
    """An example for each line of which the glossary knows every longer word."""
    for line in lines:
        lemmas = [lemma(word) for word in tokens(line)]
        if all(word in glossary or len(word) < 3 for word in lemmas):
            english = [
                (place + rng.gauss(0, 0.5), "not " * word.startswith("ne ") + choice)
                for place, word in enumerate(lemmas)
                if word in glossary and (len(word) > 3 or rng.random() < 0.8)
                for choice in rng.choices(*glossary[word])
            ]
            yield Example(" ".join(word for _, word in sorted(english)), ((line, "prose"),))
