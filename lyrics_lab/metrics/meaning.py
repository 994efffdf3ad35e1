"""Similarity of embeddings: of whole sections, of their keywords and of each line's keywords."""

from collections.abc import Callable, Sequence

import numpy as np
from keybert.backend import BaseEmbedder
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize

from lyrics_lab.corpus.songbook import keywords
from lyrics_lab.metrics.covers import Covered, bare
from lyrics_lab.metrics.form import mean
from lyrics_lab.metrics.networks import DTYPE

Sections = list[list[str]]


class Embedder(BaseEmbedder):
    """Unit vectors, each text's computed once: choruses, words and the English all repeat."""

    def __init__(self, name: str) -> None:
        self.network = keywords.load(name).model.embedding_model.to(DTYPE)
        self.vectors: dict[str, np.ndarray] = {}

    def embed(self, documents: Sequence[str], verbose: bool = False) -> np.ndarray:
        if new := sorted(set(documents) - self.vectors.keys()):
            found = self.network.encode(new, batch_size=64, show_progress_bar=False)
            self.vectors.update(zip(new, normalize(found), strict=True))
        return np.array([self.vectors[text] for text in documents])


class Meaning:
    """With `translate`, the Czech is compared as its English translation, as in the thesis."""

    def __init__(
        self, embedder: BaseEmbedder, translate: Callable[[list[str]], list[str]] | None = None
    ) -> None:
        self.embedder, self.translate = embedder, translate
        self.translations = {"": ""}
        self.keywords: dict[tuple[str, ...], Sections] = {}

    def semantic_sim(self, covers: Sequence[Covered]) -> list[float]:
        return self._similarity(*([[" ".join(x)] for x in side] for side in self._sides(covers)))

    def keyword_sim(self, covers: Sequence[Covered]) -> list[float]:
        return self._similarity(*self._summaries(covers, 0))

    def line_keyword_sim(self, covers: Sequence[Covered]) -> list[float]:
        return self._similarity(*self._summaries(covers, 1))

    def _sides(self, covers: Sequence[Covered]) -> tuple[Sections, Sections]:
        czech = [bare(cover.czech) for cover in covers]
        if self.translate:
            new = sorted({line for lines in czech for line in lines} - self.translations.keys())
            self.translations.update(zip(new, bare(self.translate(new)), strict=True))
            czech = [[self.translations[line] for line in lines] for lines in czech]
        return [bare(cover.source.texts) for cover in covers], czech

    def _summaries(self, covers: Sequence[Covered], by_line: int) -> list[Sections]:
        sides = zip(self._sides(covers), (True, self.translate is not None), strict=True)
        return [[found[by_line] for found in self._keywords(*side)] for side in sides]

    def _keywords(self, sections: Sections, english: bool) -> list[Sections]:
        """The joined keywords of each section, and of its lines. "Oh no" stands for itself."""
        keys = [("en" if english else "cs", *lines) for lines in sections]
        new = [key for key in dict.fromkeys(keys) if key not in self.keywords]
        texts = [list(map(_content_words if english else str, key[1:])) for key in new]
        for key, found in zip(
            new, keywords.extract(keywords.load(self.embedder), texts), strict=True
        ):
            lines = zip(found["line_keywords"], key[1:], strict=True)
            self.keywords[key] = [
                [", ".join(found["keywords"]) or " ".join(key[1:])],
                [", ".join(words) or line for words, line in lines],
            ]
        return [self.keywords[key] for key in keys]

    def _similarity(self, english: Sections, czech: Sections) -> list[float]:
        """The mean cosine over each section's pairs of texts. A blank text has no direction."""
        texts = list({text for section in english + czech for text in section})
        vector = dict(zip(texts, self.embedder.embed(texts), strict=True))
        return [
            mean(
                vector[a] @ vector[b] for a, b in zip(*pair, strict=True) if a.strip() and b.strip()
            )
            for pair in zip(english, czech, strict=True)
        ]


def _content_words(line: str) -> str:
    """The songbook's keywords know Czech stop words only."""
    words = (word.partition("'")[0] for word in line.split() if not word.endswith("n't"))
    return " ".join(word for word in words if word not in ENGLISH_STOP_WORDS)
