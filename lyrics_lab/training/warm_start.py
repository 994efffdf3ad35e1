"""A BART that starts from a multilingual BERT, whose English and Czech already share a space."""

import json
import string
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer, BartConfig, BartForConditionalGeneration

from lyrics_lab.models.codec import END, PAD, SPECIAL_PIECES, START, Codec, unigram_tokenizer
from lyrics_lab.models.network import POSITION_OFFSET, Bart
from lyrics_lab.prosody import czech

DONOR = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LETTERS = string.ascii_lowercase + "áäčďéěíňóöřšťúůüýž▁,'"
SAME_PARTS = {
    "self_attn.q_proj": "attention.self.query",
    "self_attn.k_proj": "attention.self.key",
    "self_attn.v_proj": "attention.self.value",
    "self_attn.out_proj": "attention.output.dense",
    "self_attn_layer_norm": "attention.output.LayerNorm",
    "fc1": "intermediate.dense",
    "fc2": "output.dense",
    "final_layer_norm": "output.LayerNorm",
}
Pieces = list[tuple[str, float]]


def warm_start(
    folder: Path,
    czech_words: Mapping[str, float],
    english_words: Mapping[str, float],
    *,
    layers: tuple[int, int] = (8, 4),
    vocabulary: tuple[int, int] = (7168, 13000),
) -> None:
    """Save an untrained translator whose vocabulary suits the given word counts."""
    pieces = json.loads(AutoTokenizer.from_pretrained(DONOR).backend_tokenizer.to_str())
    pieces = [(piece, score) for piece, score in pieces["model"]["vocab"]]
    codec = _choose_codec(pieces, czech_words, english_words, *vocabulary)
    rows = {piece: row for row, (piece, _) in enumerate(pieces)} | {"<name>": len(pieces) - 1}
    bart = _copy_weights([rows[piece] for piece, _ in codec.pieces], codec.size, *layers)
    counts = _count_pieces(codec.pieces[: codec.czech_size], czech_words)
    counts["</s>"] = counts.total() // 9
    frequency = torch.tensor([counts[piece] + 1.0 for piece, _ in codec.pieces[: codec.czech_size]])
    bart.final_logits_bias.fill_(-1e4)[0, : codec.czech_size] = (frequency / frequency.sum()).log()
    bart.save_pretrained(folder)
    codec.save(folder)


def _count_pieces(pieces: Pieces, words: Mapping[str, float]) -> Counter[str]:
    counts: Counter[str] = Counter()
    spellings = unigram_tokenizer(pieces).encode_batch(list(words))
    for spelling, count in zip(spellings, words.values(), strict=True):
        for piece in spelling.tokens:
            counts[piece] += round(count)
    return counts


def _choose_codec(
    pieces: Pieces,
    czech_words: Mapping[str, float],
    english_words: Mapping[str, float],
    czech_size: int,
    english_size: int,
) -> Codec:
    scores = dict(pieces) | dict.fromkeys(SPECIAL_PIECES, 0.0)

    def commonest(words: Mapping[str, float]) -> list[str]:
        return [p for p, _ in _count_pieces(pieces, words).most_common() if p in scores]

    chosen = list(dict.fromkeys([*SPECIAL_PIECES, *LETTERS, *commonest(czech_words)]))[:czech_size]
    english = commonest(english_words)[:english_size]
    both = dict.fromkeys([*chosen, *string.digits, "?", *english])
    keys: Counter[str] = Counter()
    for word, count in czech_words.items():
        keys[czech.rhyme_key(word)] += round(count)
    common_keys = [key for key, _ in keys.most_common(250)]
    return Codec([(piece, scores[piece]) for piece in both], len(chosen), common_keys)


@torch.no_grad()
def _copy_weights(rows: list[int], size: int, encoder_layers: int, decoder_layers: int) -> Bart:
    bert = AutoModel.from_pretrained(DONOR)
    shape = {"d_model": bert.config.hidden_size, "max_position_embeddings": 256}
    for stack, depth in ("encoder", encoder_layers), ("decoder", decoder_layers):
        shape[f"{stack}_layers"] = depth
        shape[f"{stack}_ffn_dim"] = bert.config.intermediate_size
        shape[f"{stack}_attention_heads"] = bert.config.num_attention_heads
    ids = {"pad_token_id": PAD, "eos_token_id": END, "decoder_start_token_id": START}
    bart: Bart = BartForConditionalGeneration(
        BartConfig.from_dict(shape | ids | {"vocab_size": size})
    )
    bart.model.shared.weight[: len(rows)] = bert.embeddings.word_embeddings.weight[rows]
    positions = bert.embeddings.position_embeddings.weight[: shape["max_position_embeddings"]]
    for part in bart.model.encoder, bart.model.decoder:
        part.embed_positions.weight[POSITION_OFFSET:] = (
            positions + bert.embeddings.token_type_embeddings.weight[0]
        )
        part.layernorm_embedding.load_state_dict(bert.embeddings.LayerNorm.state_dict())
        for layer, donor in zip(part.layers, bert.encoder.layer, strict=False):
            for ours, theirs in SAME_PARTS.items():
                layer.get_submodule(ours).load_state_dict(donor.get_submodule(theirs).state_dict())
    for layer in bart.model.decoder.layers:
        # Passing the English through unchanged already points at its Czech counterpart.
        for projection in layer.encoder_attn.v_proj, layer.encoder_attn.out_proj:
            projection.weight.copy_(0.7 * torch.eye(shape["d_model"]))
    return bart
