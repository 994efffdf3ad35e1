"""The recipe of the bundled translator: what it reads, how often, and at what rate."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wordfreq import get_frequency_dict

from lyrics_lab.models.codec import tokens
from lyrics_lab.training.corpus import Corpus, czech_counts
from lyrics_lab.training.examples import Example, swap_names
from lyrics_lab.training.warm_start import warm_start


@dataclass(frozen=True)
class Stage:
    passes: dict[str, float]  # over each part of the corpus
    rates: tuple[float, float]


def mix(corpus: Corpus, passes: dict[str, float], rng: random.Random) -> list[Example]:
    mixed: list[Example] = []
    for name, times in passes.items():
        part = getattr(corpus, name)
        mixed += part * int(times) + rng.sample(part, round(len(part) * (times % 1)))
    names = {name for e in corpus.lyrics + corpus.everyday + corpus.written for name in e.names}
    return list(swap_names(mixed, sorted(names), rng))


def start(corpus: Corpus, folder: Path) -> None:
    parallel = corpus.lyrics * 2 + corpus.everyday + corpus.written + corpus.dictionary
    english = Counter(word for example in parallel for word in tokens(example.english))
    # Words that no example has keep their place beside their Czech, from the donor.
    english.update({w: int(f * 2e6) for w, f in get_frequency_dict("en").items() if f > 5e-7})
    warm_start(folder, czech_counts(parallel + corpus.prose), english)
