"""The limits must hold whatever the model wants, so these tests give the search a random one."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lyrics_lab.generation import search as searching
from lyrics_lab.generation.lexicon import czech_words
from lyrics_lab.generation.names import forms
from lyrics_lab.generation.search import search
from lyrics_lab.models.interface import Brief
from lyrics_lab.prosody import czech


class Dice:
    """Spells byte by byte, at random."""

    pieces = [bytes([byte]) for byte in range(256)]
    writes_backward = True

    def begin(self, briefs):
        self.rng = np.random.default_rng(0)
        self.advance(None, None, np.zeros((len(briefs), 1)), None)
        return self

    def advance(self, kept, parents, tokens, remaining):
        self.scores = -self.rng.random((*tokens.shape, 256))


DICE = Dice()


@settings(max_examples=30)
@given(st.integers(1, 12), st.sampled_from([None, "en", "ou", "ňi"]), st.booleans())
def test_drafts_are_real_words_with_the_right_syllables_and_ending(syllables, key, backward):
    [drafts] = search(DICE, [Brief("some words", syllables, key=key, backward=backward)], 6)
    assert drafts
    for draft in drafts:
        words = [word for word in draft.words if word != ","]
        assert czech.count(" ".join(words)) == draft.syllables == syllables
        assert all(word in czech_words() for word in words)
        assert len(set(words)) == len(words)
        assert draft.words[-1] not in czech.PREPOSITIONS | {","}
        assert key in (None, czech.rhyme_key(words[-1]))


@pytest.mark.parametrize("backward", [False, True])
def test_names_keep_their_room(backward):
    [drafts] = search(DICE, [Brief("Kate met Bruno", 5, ("Kate", "Bruno"), backward=backward)], 6)
    assert drafts
    assert all("kate" in d.words and forms("Bruno").keys() & d.words for d in drafts)


def test_the_nearest_line_stands_in_for_one_that_cannot_be_finished(monkeypatch):
    monkeypatch.setattr(searching, "MOST_STEPS", 25)
    [[draft]] = search(DICE, [Brief("too long", 30)], 4)
    assert 0 < draft.syllables == czech.count(" ".join(draft.words)) < 30
