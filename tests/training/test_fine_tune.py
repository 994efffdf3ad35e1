from collections import Counter

import pytest
from safetensors.torch import load_file

from lyrics_lab import InputError, cover
from lyrics_lab.models.codec import tokens
from lyrics_lab.training import batches
from lyrics_lab.training import fine_tune as training
from lyrics_lab.training.corpus import czech_counts
from lyrics_lab.training.examples import Example
from lyrics_lab.training.fine_tune import fine_tune
from lyrics_lab.training.warm_start import warm_start

PAIRS = {"I have a dream": "Já mám svůj sen", "The day is here": "Už je tu den", "Go": "Jdi"}
EXAMPLES = [Example(english, ((czech, "close"),)) for english, czech in PAIRS.items()]


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    warm_start(folder, czech_counts(EXAMPLES), Counter(tokens(" ".join(PAIRS))), layers=(1, 1))
    return folder


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_PIECES", 60)


def test_a_toy_translator_learns_its_lines(toy, tmp_path):
    losses = fine_tune(toy, EXAMPLES * 120, tmp_path, held_out=EXAMPLES, rates=(1e-3, 0))
    assert losses.after < 0.3 * losses.before
    assert (
        cover("I have a dream\nThe day is here", model=tmp_path).text
        == "Já mám svůj sen\nUž je tu den"
    )


def test_a_killed_run_resumes_to_the_same_weights(toy, tmp_path, monkeypatch):
    examples, step, steps = EXAMPLES * 15, training._step, []
    fine_tune(toy, examples, tmp_path / "whole")

    def dying(*arguments):
        steps.append(1)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(training, "_step", dying)
    with pytest.raises(KeyboardInterrupt):
        fine_tune(toy, examples, tmp_path / "killed")
    with pytest.raises(InputError, match="other examples"):
        fine_tune(toy, EXAMPLES, tmp_path / "killed")
    fine_tune(toy, examples, tmp_path / "killed")
    whole, killed = (load_file(tmp_path / run / "model.safetensors") for run in ("whole", "killed"))
    assert all(whole[name].equal(killed[name]) for name in whole)


def test_a_model_is_never_overwritten(toy):
    with pytest.raises(InputError, match="already holds a model"):
        fine_tune(toy, EXAMPLES, toy)
