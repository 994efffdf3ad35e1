"""The forward pass over a stock BART's weights, shared by training and search.

The stock pass cannot pack several renderings of a line into one row, nor let all beams of a line
attend to one copy of its encoding. Both matter on a CPU.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lyrics_lab.models.codec import PAD, Target

Bart = Any  # transformers.BartForConditionalGeneration, which is slow to import
KeysAndValues = tuple[Tensor, Tensor]
POSITION_OFFSET = 2  # BART leaves its first two position rows unused


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 is several times faster where the hardware has it, and slower where it has not."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def pad(rows: Sequence[Sequence[Any]], filler: Any, device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def encode(bart: Bart, sources: Tensor, dtype: torch.dtype) -> tuple[list[KeysAndValues], Tensor]:
    """What each decoder layer attends to in the English, and the mask of its padding."""
    encoder = bart.model.encoder
    positions = torch.arange(sources.shape[1], device=sources.device)
    states = _embed(encoder, bart.model.shared.weight, sources[..., None], positions, dtype)
    padding = as_bias(sources != PAD, dtype)[:, None, None]
    for layer in encoder.layers:
        seen = _attend(layer.self_attn, states, _project(layer.self_attn, states), padding)
        states = _feed_forward(layer, layer.self_attn_layer_norm(states + _drop(layer, seen)))
    return [_project(layer.encoder_attn, states) for layer in bart.model.decoder.layers], padding


def decode(
    bart: Bart,
    inputs: Tensor,
    positions: Tensor,
    mask: Tensor,
    english: list[KeysAndValues],
    padding: Tensor,
    remember: Callable[[int, KeysAndValues], KeysAndValues] = lambda _, new: new,
) -> Tensor:
    """Decoder states for `inputs` [line, step, summed rows]; `remember` extends a cache."""
    decoder = bart.model.decoder
    states = _embed(decoder, bart.model.shared.weight, inputs, positions, mask.dtype)
    for depth, layer in enumerate(decoder.layers):
        sung = remember(depth, _project(layer.self_attn, states))
        seen = _attend(layer.self_attn, states, sung, mask)
        states = layer.self_attn_layer_norm(states + _drop(layer, seen))
        seen = _attend(layer.encoder_attn, states, english[depth], padding)
        states = _feed_forward(layer, layer.encoder_attn_layer_norm(states + _drop(layer, seen)))
    return states


def logits(bart: Bart, states: Tensor, czech_size: int) -> Tensor:
    weight, bias = bart.model.shared.weight[:czech_size], bart.final_logits_bias[0, :czech_size]
    return functional.linear(states, weight, bias)


def label_scores(
    bart: Bart,
    targets: Sequence[Sequence[Target]],
    english: list[KeysAndValues],
    padding: Tensor,
    czech_size: int,
) -> Tensor:
    """The log-probability of every label, in order. Each line's targets are packed in one row."""
    device = padding.device
    inputs = pad([[step for t in row for step in t.inputs] for row in targets], (PAD,) * 5, device)
    positions = pad([[i for t in row for i in range(len(t.labels))] for row in targets], 0, device)
    labels = pad([[label for t in row for label in t.labels] for row in targets], PAD, device)
    rendering = (positions == 0).cumsum(1)
    mask = as_bias((rendering[:, :, None] == rendering[:, None]).tril(), padding.dtype)
    states = decode(bart, inputs, positions, mask[:, None], english, padding)
    real = labels != PAD
    scores = logits(bart, states[real], czech_size).log_softmax(-1)
    return scores.gather(1, labels[real][:, None])[:, 0].float()


def tree_scores(
    bart: Bart,
    targets: Sequence[Target],
    english: list[KeysAndValues],
    padding: Tensor,
    czech_size: int,
) -> list[np.ndarray]:
    """`label_scores` for one line's drafts, decoding the beginnings that they share only once."""
    nodes: dict[tuple[int, tuple[int, ...]], int] = {}
    paths = []
    for target in targets:
        node = -1
        paths.append([node := nodes.setdefault((node, step), len(nodes)) for step in target.inputs])
    ancestors = np.eye(len(nodes), dtype=bool)
    for (parent, _), node in nodes.items():
        if parent >= 0:
            ancestors[node] |= ancestors[parent]
    visible = torch.as_tensor(ancestors, device=padding.device)
    inputs = torch.tensor([[step for _, step in nodes]], device=padding.device)
    mask = as_bias(visible, padding.dtype)
    states = decode(bart, inputs, visible.sum(1) - 1, mask, english, padding)
    scores = logits(bart, states[0], czech_size).float().log_softmax(-1).cpu().numpy()
    return [scores[path, target.labels] for path, target in zip(paths, targets, strict=True)]


def as_bias(visible: Tensor, dtype: torch.dtype) -> Tensor:
    return torch.where(visible, 0.0, -1e4).to(dtype)


def _embed(stack: Any, table: Tensor, rows: Tensor, positions: Tensor, dtype: Any) -> Tensor:
    placed = functional.embedding(positions + POSITION_OFFSET, stack.embed_positions.weight)
    states = stack.layernorm_embedding(functional.embedding(rows, table).sum(-2) + placed)
    return _drop(stack, states.to(dtype))


def _heads(attention: Any, states: Tensor) -> Tensor:
    return states.unflatten(-1, (attention.num_heads, -1)).transpose(1, 2).contiguous()


def _project(attention: Any, states: Tensor) -> KeysAndValues:
    return _heads(attention, attention.k_proj(states)), _heads(attention, attention.v_proj(states))


def _attend(attention: Any, states: Tensor, memory: KeysAndValues, bias: Tensor) -> Tensor:
    keys, values = memory
    queries = _heads(attention, attention.q_proj(states) * attention.scaling)
    weights = (queries @ keys.mT + bias).softmax(-1)
    return attention.out_proj((weights @ values).transpose(1, 2).flatten(2))


def _feed_forward(layer: Any, states: Tensor) -> Tensor:
    change = layer.fc2(functional.gelu(layer.fc1(states)))
    return layer.final_layer_norm(states + _drop(layer, change))


def _drop(module: Any, states: Tensor) -> Tensor:
    """Dropout that cuts each random number into eight, since drawing them is what costs."""
    if not module.training:
        return states
    bits = torch.empty(states.numel() // 8, dtype=torch.int64, device=states.device)
    noise = bits.random_(-(2**63), None).view(torch.uint8).view(states.shape)
    dropped = round(module.dropout * 256)
    return states * ((noise >= dropped).to(states.dtype) * (256 / (256 - dropped)))
