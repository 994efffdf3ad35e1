"""The bundled translator, and any model fine-tuned from it, as the search sees them."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import BartForConditionalGeneration

from lyrics_lab.models import network
from lyrics_lab.models.codec import END, PAD, SPECIAL_PIECES, START, Codec
from lyrics_lab.models.interface import LINE_END, Brief, Draft
from lyrics_lab.models.reranker import RERANKER_FILE, Reading, Reranker


class Translator:
    writes_backward = True

    def __init__(self, folder: Path, device: torch.device) -> None:
        # oneDNN keeps a kernel for each tensor shape, and a search seldom meets a shape twice.
        for cache in "LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY":
            os.environ.setdefault(cache, "64")
        self.codec, self.device = Codec.load(folder), device
        self.dtype = network.fastest_dtype(device)
        self.bart: network.Bart = BartForConditionalGeneration.from_pretrained(
            folder, dtype=self.dtype
        )
        self.bart.to(device)
        self.pieces = [
            b"" if piece in SPECIAL_PIECES else piece.replace("▁", " ").encode()
            for piece, _ in self.codec.pieces[: self.codec.czech_size]
        ]
        self.pieces[END] = LINE_END
        self.reranker = Reranker.load(folder) if (folder / RERANKER_FILE).exists() else None

    def begin(self, briefs: Sequence[Brief]) -> "Beams":
        return Beams(self, briefs)

    def rescore(
        self, briefs: Sequence[Brief], drafts: Sequence[Sequence[Draft]]
    ) -> list[list[float]]:
        """Each draft is read forward and backward, with no hint of its rhyme.

        A clause cut short passes unseen in the direction it was written in, but not in the other.
        """
        return [
            [self._score(brief, *pair) for pair in zip(own, readings, strict=True)]
            for brief, own, readings in zip(briefs, drafts, self.read(briefs, drafts), strict=True)
        ]

    def _score(self, brief: Brief, draft: Draft, reading: Reading) -> float:
        if self.reranker:
            return self.reranker.score(brief.english, draft.words, reading)
        return float(reading.forward.sum() + reading.backward.sum()) / 2

    @torch.inference_mode()
    def read(
        self, briefs: Sequence[Brief], drafts: Sequence[Sequence[Draft]]
    ) -> list[list[Reading]]:
        english, padding = self.encode(briefs)
        read = []
        for line, own in enumerate(drafts):
            targets = [self.codec.target(d.words, "close", b) for d in own for b in (False, True)]
            memory = [(keys[line, None], values[line, None]) for keys, values in english]
            scores = network.tree_scores(
                self.bart, targets, memory, padding[line, None], self.codec.czech_size
            )
            read.append(list(map(Reading, scores[::2], scores[1::2])))
        return read

    def encode(self, briefs: Sequence[Brief]) -> tuple[list[network.KeysAndValues], Tensor]:
        """Briefs that differ only in rhyme or direction share one pass."""
        sources = [
            tuple(self.codec.source(b.english, [n.lower() for n in b.names])) for b in briefs
        ]
        distinct = list(dict.fromkeys(sources))
        rows = [distinct.index(source) for source in sources]
        ids = network.pad(distinct, PAD, self.device)
        english, padding = network.encode(self.bart, ids, self.dtype)
        return [(keys[rows], values[rows]) for keys, values in english], padding[rows]


class Beams:
    """A brief's beams form a tree in one cache, and a mask picks each beam's ancestors.

    So the cache is never reordered, and the English is held once for all beams.
    """

    @torch.inference_mode()
    def __init__(self, model: Translator, briefs: Sequence[Brief]) -> None:
        self.model, self.step = model, 0
        self.english, self.padding = model.encode(briefs)
        self.controls = np.array([model.codec.controls(b.key, "close", b.backward) for b in briefs])
        self.sung: dict[int, network.KeysAndValues] = {}
        self.ancestors = torch.ones(len(briefs), 1, 1, dtype=torch.bool, device=model.device)
        self._decode(np.full((len(briefs), 1), START), np.array([[b.syllables] for b in briefs]))

    @torch.inference_mode()
    def advance(
        self, kept: np.ndarray, parents: np.ndarray, tokens: np.ndarray, remaining: np.ndarray
    ) -> None:
        rows = torch.as_tensor(kept, device=self.model.device)
        if len(kept) < len(self.controls):
            self.controls, self.padding = self.controls[kept], self.padding[rows]
            self.english = [(keys[rows], values[rows]) for keys, values in self.english]
            self.sung = {i: (keys[rows], values[rows]) for i, (keys, values) in self.sung.items()}
        inherited = self.ancestors[rows[:, None], torch.as_tensor(parents, device=rows.device)]
        itself = torch.eye(tokens.shape[1], dtype=torch.bool, device=rows.device)
        self.ancestors = torch.cat([inherited, itself.expand(len(kept), -1, -1)], -1)
        self.step += 1
        self._decode(tokens, remaining)

    def _decode(self, tokens: np.ndarray, remaining: np.ndarray) -> None:
        model = self.model
        controls = np.repeat(self.controls[:, None], tokens.shape[1], 1)
        rows = np.dstack([tokens, np.vectorize(model.codec.countdown)(remaining), controls])
        states = network.decode(
            model.bart,
            torch.as_tensor(rows, device=model.device),
            torch.tensor(self.step, device=model.device),
            network.as_bias(self.ancestors, model.dtype)[:, None],
            self.english,
            self.padding,
            self._remember,
        )
        logits = network.logits(model.bart, states, model.codec.czech_size)
        self.scores = logits.float().log_softmax(-1).cpu().numpy()

    def _remember(self, depth: int, new: network.KeysAndValues) -> network.KeysAndValues:
        if old := self.sung.get(depth):
            new = torch.cat([old[0], new[0]], 2), torch.cat([old[1], new[1]], 2)
        self.sung[depth] = new
        return new
