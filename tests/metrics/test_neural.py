"""Meaning and naturalness: the logic on toy models, and the default embedder on two sections."""

from math import sqrt

import numpy as np
import pytest
import torch
import transformers
from keybert.backend import BaseEmbedder

from lyrics_lab.errors import InputError
from lyrics_lab.metrics import evaluate, networks
from lyrics_lab.metrics.covers import read_covers
from lyrics_lab.metrics.meaning import Meaning

ENGLISH = ["The river is cold", "I don't want bread"]
PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] jdu do ##mu sam".split()


def rows(*covers):
    return [{"id": i, "english": ENGLISH, "czech": czech} for i, czech in enumerate(covers)]


class Counts(BaseEmbedder):
    def embed(self, documents, verbose=False):
        words = ("river", "cold", "bread", "the", "oh")
        counts = np.array([[text.count(word) + 1e-9 for word in words] for text in documents])
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def test_back_translation_is_compared_with_the_english():
    english = {"řeka": "The river.", "chléb": "Bread!", "ach": "Oh", "hm": ""}
    meaning = Meaning(Counts(), lambda lines: [english[line] for line in lines])
    given = rows(["Řeka,", "chléb"], ["řeka", "ach"], ["hm", "hm"])
    covers = read_covers("a", given, None, "keys")
    expected = {
        meaning.semantic_sim: [3 / sqrt(4 * 3), 2 / sqrt(4 * 3), np.nan],
        meaning.keyword_sim: [2 / sqrt(3 * 2), 1 / sqrt(3), np.nan],
        meaning.line_keyword_sim: [(1 / sqrt(2) + 1) / 2, (1 / sqrt(2) + 0) / 2, np.nan],
    }
    for metric, values in expected.items():
        assert metric(covers) == pytest.approx(values, nan_ok=True)


def test_the_default_embedder_reads_czech():
    given = rows(["Řeka je studená", "Nechci chléb"], ["Zítra koupím auto", "Hrajeme fotbal"])
    scores = evaluate({"a": given}, "meaning")
    faithful, unrelated = scores.pivot(index="id", columns="metric", values="value").to_numpy()
    assert (faithful > 0.7).all() and (unrelated < 0.4).all()
    assert "multilingual-MiniLM-L12-v2|translator:none" in scores.attrs["signature"]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setattr(networks, "DTYPE", torch.float32)
    torch.manual_seed(0)

    def save(kind, config, **tokens):
        network = kind(config).eval()
        network.save_pretrained(tmp_path)
        vocabulary = {piece: number for number, piece in enumerate(PIECES)}
        transformers.BertTokenizer(vocab=vocabulary, **tokens).save_pretrained(tmp_path)
        return network, str(tmp_path)

    return save


def naturalness(folder):
    given = rows(["Jdu domu!", "Sam"])
    return evaluate({"a": given}, "naturalness", language_model=folder)["value"].item()


def chance(network, ids, place, token):
    return network(torch.tensor([ids])).logits[0, place].log_softmax(-1)[token].item()


def test_pseudo_perplexity_hides_the_rest_of_each_word(save):
    sizes = {"hidden_size": 12, "num_hidden_layers": 1, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=len(PIECES), initializer_range=1.0, **sizes)
    network, folder = save(transformers.BertForMaskedLM, config)
    blanks = [
        ([2, 4, 6, 7, 3], 1, 5),
        ([2, 5, 4, 4, 3], 2, 6),
        ([2, 5, 6, 4, 3], 3, 7),
        ([2, 4, 3], 1, 8),
    ]
    expected = np.mean([chance(network, *blank) for blank in blanks])
    assert naturalness(folder) == pytest.approx(expected, abs=1e-4)


def test_a_causal_model_gives_plain_perplexity(save):
    sizes = {"n_embd": 12, "n_layer": 1, "initializer_range": 1.0}
    config = transformers.GPT2Config(
        vocab_size=len(PIECES), bos_token_id=2, eos_token_id=3, **sizes
    )
    network, folder = save(transformers.GPT2LMHeadModel, config, bos_token="[CLS]")
    steps = [([2], 5), ([2, 5], 6), ([2, 5, 6], 7), ([2], 8)]
    expected = np.mean([chance(network, ids, -1, token) for ids, token in steps])
    assert naturalness(folder) == pytest.approx(expected, abs=1e-4)


def test_a_translator_answers_each_line_in_order(save):
    sizes = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "init_std": 1.0}
    config = transformers.BartConfig(
        vocab_size=len(PIECES), pad_token_id=0, eos_token_id=3, **sizes
    )
    translate = networks.BackTranslator(save(transformers.BartForConditionalGeneration, config)[1])
    alone = translate(["jdu"]) + translate(["sam"])
    assert any(alone) and translate(["jdu", "sam"] * 20) == alone * 20


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot load the language model"):
        naturalness(str(tmp_path))
