"""The search on models that were not trained for it."""

import json

import numpy as np
import pytest
import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from lyrics_lab import cover, prosody
from lyrics_lab.generation.lexicon import czech_words
from lyrics_lab.generation.search import alphabet_of
from lyrics_lab.models.interface import Brief
from lyrics_lab.models.loading import load_model

T5, GPT2 = "google-t5/t5-small", "openai-community/gpt2"


def build_marian(folder, control_tokens=()):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*list(czech_words())[::40], "night, way"]),
        model_prefix=str(folder / "pieces"),
        vocab_size=300,
        character_coverage=1.0,
        minloglevel=2,
    )
    pieces = str(folder / "pieces.model")
    spelling = sentencepiece.SentencePieceProcessor(model_file=pieces)
    names = [*spelling.id_to_piece(list(range(300))), *control_tokens, "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({name: i for i, name in enumerate(names)}))
    MarianTokenizer(pieces, pieces, str(folder / "vocab.json")).save_pretrained(folder)
    torch.manual_seed(0)
    config = MarianConfig(
        vocab_size=len(names),
        d_model=32,
        encoder_layers=1,
        decoder_layers=1,
        encoder_ffn_dim=32,
        decoder_ffn_dim=32,
        pad_token_id=len(names) - 1,
        decoder_start_token_id=len(names) - 1,
        eos_token_id=names.index("</s>"),
        init_std=0.3,
    )
    MarianMTModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    controls = [*(f"<syllables:{n}>" for n in range(20)), "<rhyme:en>"]
    return {
        "t5": T5,
        "gpt2": GPT2,
        "marian": build_marian(tmp_path_factory.mktemp("marian")),
        "steered": build_marian(tmp_path_factory.mktemp("steered"), controls),
    }


@pytest.mark.parametrize("name", ["t5", "gpt2", "marian", "steered"])
def test_any_model_gives_real_words_names_and_rhymes(models, name):
    lyrics = "I wait all day\nTell Anna to stay"
    result = cover(lyrics, model=models[name], beams=4, rhyme_worth=300, progress=False)
    first, second = result.czech.lines
    assert [prosody.count_syllables(line.text, "cs") for line in (first, second)] == [4, 5]
    assert all(w in czech_words() or w.startswith("ann") for w in prosody.words(result.text, "cs"))
    assert "Ann" in second.text
    assert first.rhyme == second.rhyme


@pytest.mark.parametrize("name", ["t5", "gpt2", "marian"])
def test_cached_padded_beams_score_like_a_plain_pass(models, name):
    model = load_model(models[name], "cpu")
    beams = model.begin([Brief("A much longer line of English than the other", 5), Brief("Go", 2)])
    beams.advance(np.array([1]), np.array([[0, 0]]), np.array([[10, 11]]), np.array([[2, 2]]))
    beams.advance(np.array([0]), np.array([[1]]), np.array([[12]]), np.array([[1]]))
    prompt = model.tokenizer(model.prompt("Go")).input_ids
    inputs = {"input_ids": prompt + [11, 12]}
    if model.translates:
        inputs = {"input_ids": prompt, "decoder_input_ids": model.opening + [11, 12]}
    with torch.no_grad():
        logits = model.network(**{k: torch.tensor([v]) for k, v in inputs.items()}).logits
    assert beams.scores[0, 0] == pytest.approx(logits[0, -1].log_softmax(-1).numpy(), abs=2e-3)


@pytest.mark.parametrize(("name", "steered"), [("marian", False), ("steered", True)])
def test_control_tokens_reach_a_model_that_has_them(models, name, steered):
    briefs = [Brief("night", 3), Brief("night", 4), Brief("night", 3, key="en")]
    plain, longer, rhymed = load_model(models[name]).begin(briefs).scores
    assert np.allclose(plain, longer, atol=1e-5) != steered
    assert np.allclose(plain, rhymed, atol=1e-5) != steered


def test_letters_that_gpt2_cuts_in_two_can_be_written():
    alphabet = alphabet_of(load_model(GPT2))
    word, begun = " růže".encode(), b""
    while begun != word:
        pieces = (alphabet.pieces[token] for token in alphabet.lexicon(None).tokens(begun, 2))
        begun += max((piece for piece in pieces if word.startswith(begun + piece)), key=len)
    assert alphabet.lexicon(None).syllables[begun] == 2
