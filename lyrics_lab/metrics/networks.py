"""The pretrained models that metrics ask for a translation or a probability."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
import transformers

from lyrics_lab.errors import InputError
from lyrics_lab.metrics.covers import Covered, bare
from lyrics_lab.models.network import best_device, fastest_dtype
from lyrics_lab.models.pretrained import LANGUAGE_CODES

DEVICE = best_device()
DTYPE = fastest_dtype(DEVICE)
_MASKED_AT_ONCE = 128
transformers.logging.disable_progress_bar()


def _is_masked(config: Any) -> bool:
    return any(name.endswith(("MaskedLM", "PreTraining")) for name in config.architectures or ())


def _load(name: str, role: str, loader: Any = None) -> tuple[Any, Any]:
    """A tokenizer and its network; by default a masked language model, or else a causal one."""
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        masked, causal = transformers.AutoModelForMaskedLM, transformers.AutoModelForCausalLM
        loader = loader or (masked if _is_masked(config) else causal)
        network = loader.from_pretrained(name, dtype=DTYPE).to(DEVICE)
        return transformers.AutoTokenizer.from_pretrained(name), network
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load the {role} {name}: {cause}") from None


class BackTranslator:
    """Czech lines in English, by greedy decoding."""

    def __init__(self, name: str) -> None:
        self.tokenizer, self.network = _load(name, "translator", transformers.AutoModelForSeq2SeqLM)
        if LANGUAGE_CODES.keys() & self.tokenizer.get_vocab().keys():
            raise InputError(f"{name} writes many languages. Name a model that writes English.")

    def __call__(self, lines: Sequence[str]) -> list[str]:
        english: list[str] = []
        for start in range(0, len(lines), 32):
            batch = self.tokenizer(lines[start : start + 32], padding=True, return_tensors="pt")
            batch.pop("token_type_ids", None)  # `generate` refuses them
            most = 2 * batch["input_ids"].shape[1] + 8
            ids = self.network.generate(
                **batch.to(DEVICE), max_length=most, num_beams=1, do_sample=False
            )
            english += self.tokenizer.batch_decode(ids, skip_special_tokens=True)
        return english


class LanguageModel:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.network = _load(name, "language model")
        self.masked = _is_masked(self.network.config)

    def naturalness(self, covers: Sequence[Covered]) -> list[float]:
        """The mean log-probability of each section's tokens: minus the log of its perplexity."""
        sections = [list(filter(None, bare(cover.czech))) for cover in covers]
        lines = sorted({line for section in sections for line in section})
        scored = self._masked(lines) if self.masked else map(self._causal, lines)
        scores = dict(zip(lines, scored, strict=True))
        return [float(np.mean([s for line in own for s in scores[line]])) for own in sections]

    @torch.inference_mode()
    def _causal(self, line: str) -> list[float]:
        start = self.tokenizer.bos_token or self.tokenizer.eos_token
        tokens = self.tokenizer.encode(start + line, add_special_tokens=False, truncation=True)
        ids = torch.tensor(tokens, device=DEVICE)
        return _log_probabilities(self.network(ids[None]).logits[0, :-1], ids[1:])

    def _masked(self, lines: list[str]) -> list[list[float]]:
        """Each token is hidden with the rest of its word, which would give a non-word away."""
        encoded, blanks = self.tokenizer(lines, truncation=True), []
        for line, ids in enumerate(encoded["input_ids"]):
            words = encoded.word_ids(line)
            for place, word in enumerate(words):
                if word is not None:
                    size = words[place:].count(word)
                    hidden = (
                        ids[:place] + [self.tokenizer.mask_token_id] * size + ids[place + size :]
                    )
                    blanks.append((hidden, place, ids[place], line))
        scores: list[list[float]] = [[] for _ in lines]
        blanks.sort(key=lambda blank: len(blank[0]))
        for _, group in groupby(blanks, lambda blank: len(blank[0])):  # so nothing is padded
            alike = list(group)
            for start in range(0, len(alike), _MASKED_AT_ONCE):
                *columns, owners = zip(*alike[start : start + _MASKED_AT_ONCE], strict=True)
                guessed = self._guess(*(torch.tensor(c, device=DEVICE) for c in columns))
                for line, score in zip(owners, guessed, strict=True):
                    scores[line].append(score)
        return scores

    @torch.inference_mode()
    def _guess(self, ids: torch.Tensor, places: torch.Tensor, right: torch.Tensor) -> list[float]:
        def keep_hidden_places(_network: Any, _inputs: Any, output: Any) -> None:
            output.last_hidden_state = output[0][range(len(ids)), places][:, None]

        # XLM-R's output layer costs twice as much as the rest, and one place in a line needs it.
        with self.network.base_model.register_forward_hook(keep_hidden_places):
            return _log_probabilities(self.network(ids).logits[:, 0], right)


def _log_probabilities(logits: torch.Tensor, tokens: torch.Tensor) -> list[float]:
    return (-torch.nn.functional.cross_entropy(logits.float(), tokens, reduction="none")).tolist()
