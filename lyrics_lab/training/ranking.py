"""Fit the reranker: count real Czech, then weigh the evidence against rated drafts."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from lyrics_lab.models.codec import tokens
from lyrics_lab.models.interface import Brief, Draft
from lyrics_lab.models.network import best_device
from lyrics_lab.models.reranker import Reranker, Table, ending, hashed, neighbours, stem
from lyrics_lab.models.translator import Translator
from lyrics_lab.training.corpus import Corpus
from lyrics_lab.training.examples import read_rows
from lyrics_lab.training.gloss import word_odds

Rated = list[tuple[np.ndarray, np.ndarray]]  # for each English phrase, features and ratings


def fit_reranker(corpus: Corpus, ratings: Path, folder: Path) -> None:
    """Save a reranker beside the translator in `folder`."""
    model, tables = Translator(folder, best_device()), count_tables(corpus)
    rated = rated_features(ratings, model, Reranker(tables, np.empty(0)))
    Reranker(tables, fit_weights(rated)).save(folder)


def count_tables(corpus: Corpus) -> dict[str, Table]:
    parallel = corpus.lyrics + corpus.everyday + corpus.dictionary
    pairs = [(e.english, text) for e in parallel for text, _ in e.czech]
    lines = [tokens(text) for text in {*corpus.czech, *(text for _, text in pairs)}]
    endings = [[*map(ending, line)] for line in lines]
    stems = [[[stem(w) for w in tokens(text) if w != ","] for text in pair] for pair in pairs]
    to_czech = word_odds((english, czech) for english, czech in stems)
    to_english = word_odds((czech, english) for english, czech in stems)
    numbers: dict[str, Mapping[str, float]] = {
        "words": Counter(word for line in lines for word in ("<", *line, ">")),
        "pairs": Counter(pair for line in lines for pair in neighbours(line)),
        "endings": Counter(word for line in endings for word in ("<", *line, ">")),
        "ending_pairs": Counter(pair for line in endings for pair in neighbours(line)),
        "to_czech": {f"{a} {b}": round(p, 3) for (a, b), p in to_czech.items() if p > 0.005},
        "to_english": {f"{b} {a}": round(p, 3) for (a, b), p in to_english.items() if p > 0.005},
    }
    return {name: _table(values) for name, values in numbers.items()}


def rated_features(path: Path, model: Translator, reranker: Reranker) -> Rated:
    """`path` has rows of English, names, a Czech draft and its rating, under a header."""
    groups: dict[Brief, dict[Draft, int]] = defaultdict(dict)
    for english, names, czech, rating in read_rows(path, 4, header=True):
        groups[Brief(english, 0, tuple(names.split()))][Draft(tuple(tokens(czech)), 0, 0)] = int(
            rating
        )
    rated = []
    for brief, ratings in groups.items():
        readings = zip(ratings, model.read([brief], [list(ratings)])[0], strict=True)
        features = [reranker.features(brief.english, d.words, reading) for d, reading in readings]
        rated.append((np.array(features), np.array(list(ratings.values()))))
    return rated


def fit_weights(rated: Rated, penalty: float = 10.0) -> np.ndarray:
    """Logistic regression on which of two drafts was rated higher."""
    rows = np.concatenate([features - features.mean(0) for features, _ in rated])
    ratings, pairs = np.concatenate([own for _, own in rated]), []
    start = 0
    for _, own in rated:
        places = range(start, start := start + len(own))
        pairs += [(a, b) for a, b in product(places, places) if ratings[a] > ratings[b]]
    better, worse = np.array(pairs).T
    gap, spread = ratings[better] - ratings[worse], rows.std(0) + 1e-6
    rows /= spread

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        lead = scores[better] - scores[worse]
        pull = gap * expit(-lead)
        slope = np.bincount(worse, pull, len(rows)) - np.bincount(better, pull, len(rows))
        value = gap @ np.logaddexp(0, -lead) + penalty * weights @ weights
        return value, slope @ rows + 2 * penalty * weights

    weights = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B").x
    # Spread like the translator's own scores, so that a rhyme's worth stays in nats.
    nats = ((rows[:, :2] * spread[:2]).mean(1)).std() / (rows @ weights).std()
    return weights / spread * nats


def _table(numbers: Mapping[str, float]) -> Table:
    keys = hashed(numbers)
    values = np.array(list(numbers.values()), dtype=np.float32)
    order = np.lexsort((-values, keys))  # of two strings with one hash, the commoner is found
    return Table(keys[order], values[order])
