"""Any Hugging Face translation or causal model, as the search sees it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.convert_slow_tokenizer import bytes_to_unicode
from transformers.modeling_outputs import BaseModelOutput

from lyrics_lab.models.interface import LINE_END, Brief, Draft

CAUSAL_PROMPT = (
    "English: The night is long\nCzech: Noc je dlouhá\n"
    "English: I know that you will come\nCzech: Vím, že přijdeš\n"
    "English: {}\nCzech:"
)
# How NLLB, M2M-100 and mBART-50 name Czech, and English beside it.
LANGUAGE_CODES = {"ces_Latn": "eng_Latn", "__cs__": "en", "cs_CZ": "en_XX"}


class Pretrained:
    writes_backward = False

    def __init__(self, name: str, config: Any, device: torch.device) -> None:
        self.translates = config.is_encoder_decoder
        loader = AutoModelForSeq2SeqLM if self.translates else AutoModelForCausalLM
        self.network = loader.from_pretrained(name).to(device)
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
        self.tokenizer.padding_side = "right" if self.translates else "left"
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        self.vocabulary = self.tokenizer.get_vocab()
        self.pieces = _pieces(self.tokenizer, self.network.get_output_embeddings().out_features)
        self.opening = [self.network.generation_config.decoder_start_token_id]
        for czech in LANGUAGE_CODES.keys() & self.vocabulary.keys():
            self.tokenizer.src_lang = LANGUAGE_CODES[czech]
            self.opening.append(self.vocabulary[czech])

    def prompt(self, english: str) -> str:
        if not self.translates:
            return CAUSAL_PROMPT.format(english)
        if "t5" in self.network.config.model_type:
            return f"translate English to Czech: {english}"
        return f">>ces<< {english}" if ">>ces<<" in self.vocabulary else english

    def begin(self, briefs: Sequence[Brief]) -> "Beams":
        return Beams(self, briefs)

    def rescore(
        self, briefs: Sequence[Brief], drafts: Sequence[Sequence[Draft]]
    ) -> list[list[float]]:
        return [[draft.score for draft in own] for own in drafts]


class Beams:
    """Beams as rows of one batch, on the model's own cache."""

    @torch.inference_mode()
    def __init__(self, model: Pretrained, briefs: Sequence[Brief]) -> None:
        self.model, self.keys, self.cache = model, [brief.key for brief in briefs], None
        prompts = [model.prompt(brief.english) for brief in briefs]
        batch = model.tokenizer(prompts, padding=True, return_tensors="pt").to(model.network.device)
        ids, self.mask = batch["input_ids"], batch["attention_mask"]
        if model.translates:
            self.english = model.network.get_encoder()(input_ids=ids, attention_mask=self.mask)[0]
            ids = ids.new_tensor([model.opening] * len(briefs))
        self._decode(ids, np.array([[brief.syllables] for brief in briefs]))

    @torch.inference_mode()
    def advance(
        self, kept: np.ndarray, parents: np.ndarray, tokens: np.ndarray, remaining: np.ndarray
    ) -> None:
        assert self.cache is not None
        rows = self.mask.new_tensor((kept[:, None] * self.scores.shape[1] + parents).ravel())
        self.cache.reorder_cache(rows)
        self.keys, self.mask = [self.keys[brief] for brief in kept], self.mask[rows]
        if self.model.translates:
            self.english = self.english[rows]
        else:
            self.mask = torch.nn.functional.pad(self.mask, (0, 1), value=1)
        self._decode(self.mask.new_tensor(tokens.reshape(-1, 1)), remaining)

    def _decode(self, ids: torch.Tensor, remaining: np.ndarray) -> None:
        network = self.model.network
        if self.model.translates:
            encoded = BaseModelOutput(last_hidden_state=self.english)
            inputs = {"decoder_input_ids": ids, "encoder_outputs": encoded}
            embedding = network.get_decoder().get_input_embeddings()
        else:
            positions = (self.mask.cumsum(1) - 1).clamp(min=0)[:, -ids.shape[1] :]
            inputs = {"input_ids": ids, "position_ids": positions}
            embedding = network.get_input_embeddings()
        controls = [
            [self.model.vocabulary.get(t, -1) for t in (f"<syllables:{left}>", f"<rhyme:{key}>")]
            for key, beams in zip(self.keys, remaining, strict=True)
            for left in beams
        ]
        with embedding.register_forward_hook(_adding(ids.new_tensor(controls))):
            output = network(**inputs, attention_mask=self.mask, cache=self.cache, use_cache=True)
        self.cache = output.cache
        scores = output.logits[:, -1].float().log_softmax(-1)
        self.scores = scores.view(*remaining.shape, -1).cpu().numpy()


def _adding(controls: torch.Tensor) -> Any:
    """A hook that adds to the newest token those control tokens that the model has."""

    def hook(embedding: torch.nn.Module, _: Any, embedded: torch.Tensor) -> None:
        rows = embedding.forward(controls.clamp(min=0)) * (controls >= 0)[..., None]
        embedded[:, -1] += rows.sum(1)

    return hook


def _pieces(tokenizer: Any, size: int) -> list[bytes]:
    """Bytes, not text, because byte-level tokenizers cut ř and ů in two."""
    names = tokenizer.convert_ids_to_tokens(list(range(min(size, len(tokenizer)))))
    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    byte_level = "Ġ" in names

    def spelt(name: str) -> bytes:
        if byte_level and set(name) <= byte_of.keys():
            raw = bytes(byte_of[letter] for letter in name)
        elif escape := re.fullmatch("<0x(..)>", name):
            raw = bytes.fromhex(escape[1])
        else:
            raw = name.replace("▁", " ").encode()
        if name == tokenizer.eos_token or re.fullmatch(rb"[.!?\n]+", raw):
            return LINE_END
        return raw.decode(errors="surrogateescape").lower().encode(errors="surrogateescape")

    return [spelt(name or "") for name in names] + [b""] * (size - len(names))
