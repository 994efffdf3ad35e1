import json
import shutil

import numpy as np
import pytest
import torch

from lyrics_lab import InputError
from lyrics_lab.generation.search import search
from lyrics_lab.models import network
from lyrics_lab.models.codec import SETTINGS_FILE, Codec
from lyrics_lab.models.interface import Brief, Draft
from lyrics_lab.models.loading import BUNDLED, load_model
from lyrics_lab.models.translator import Translator

BRIEF = Brief("I am going home", 5)


@pytest.fixture(scope="module")
def exact():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "fastest_dtype", lambda device: torch.float32)
        return Translator(BUNDLED, torch.device("cpu"))


def test_our_forward_pass_agrees_with_the_stock_bart(exact):
    words = ("už", "se", "vracím", "zpět")
    target = exact.codec.target(words, "close", backward=False)
    with torch.no_grad():
        embedded = exact.bart.model.shared(torch.tensor([target.inputs])).sum(-2)
        source = torch.tensor([exact.codec.source(BRIEF.english)])
        logits = exact.bart(input_ids=source, decoder_inputs_embeds=embedded).logits[0]
    stock = logits.log_softmax(-1)[range(len(target.labels)), target.labels].numpy()
    drafts = [Draft(("už", "se", "stmívá", "zas"), 5, 0), Draft(words, 5, 0)]
    assert exact.read([BRIEF], [drafts])[0][1].forward == pytest.approx(stock, abs=1e-3)


@pytest.mark.parametrize("backward", [False, True])
def test_the_beam_tree_scores_a_line_as_training_does(exact, backward):
    briefs = [Brief("Go", 1), Brief(BRIEF.english, 5, backward=backward)]
    best = search(exact, briefs, 8)[1][0]
    reading = exact.read([BRIEF], [[best]])[0][0]
    assert np.sum(reading.backward if backward else reading.forward) == pytest.approx(
        best.score, abs=1e-3
    )


def test_the_countdown_reaches_zero_in_both_directions():
    codec = Codec.load(BUNDLED)
    for backward in False, True:
        inputs = codec.target(("v", "noci", ",", "vlku"), "close", backward).inputs
        assert (inputs[0][1], inputs[-1][1]) == (codec.countdown(4), codec.countdown(0))


def test_the_bundle_fits_its_size_limits():
    sizes = [path.stat().st_size for path in BUNDLED.iterdir()]
    assert max(sizes) < 50e6
    assert sum(sizes) < 90e6


def test_newer_and_damaged_models_are_refused(tmp_path):
    for name in "config.json", "tokenizer.json", SETTINGS_FILE:
        shutil.copy(BUNDLED / name, tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match="Cannot load the model"):
        load_model(tmp_path)
    (tmp_path / SETTINGS_FILE).write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="newer Lyrics Lab"):
        load_model(tmp_path)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_is_used_where_present():
    assert load_model().device.type == "cuda"
    assert search(load_model(), [BRIEF], 4)[0][0].syllables == 5
