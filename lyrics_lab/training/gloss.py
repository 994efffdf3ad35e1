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


def learn_glossary(examples: Sequence[Example], rounds: int = 5) -> Glossary:
    """The English words for each Czech lemma, with their odds, by IBM Model 1."""
    pairs: dict[tuple[str, str], int] = {}
    links, slots, slot = [], [], 0
    for example in examples:
        lemmas = ["", *map(lemma, tokens(example.czech[-1][0]))]
        for word in tokens(example.english):
            links += [pairs.setdefault((czech, word), len(pairs)) for czech in lemmas]
            slots += [slot] * len(lemmas)
            slot += 1
    link, place = np.array(links), np.array(slots)
    owner = np.unique([czech for czech, _ in pairs], return_inverse=True)[1]
    odds = np.ones(len(pairs))
    for _ in range(rounds):
        counts = np.bincount(link, odds[link] / np.bincount(place, odds[link])[place])
        odds = counts / np.bincount(owner, counts)[owner]
    glossary: Glossary = defaultdict(lambda: ([], []))
    for (czech, word), chance in zip(pairs, odds.tolist(), strict=True):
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
