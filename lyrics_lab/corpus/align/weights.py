"""What each clue is worth, in nats. `benchmarks/align_fit.py` fits this on simulated songs."""

import json
from pathlib import Path
from typing import NamedTuple

FITTED = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    # A pair
    syllable: float = 0.0  # for each one that is sung on both sides
    off_by_one: float = 0.0
    off_by_more: float = 0.0  # for each further syllable of difference
    inner_comma: float = 0.0
    inner_stop: float = 0.0
    inner_line: float = 0.0
    inner_stanza: float = 0.0
    inner_long: float = 0.0  # a line end, by the log length of the two lines that meet there
    short: float = 0.0  # by one over its syllables
    # A break, by the gaps on its two sides
    line_line: float = 0.0
    line_mark: float = 0.0
    line_space: float = 0.0
    mark_mark: float = 0.0
    mark_space: float = 0.0
    space_space: float = 0.0
    stanzas: float = 0.0
    # A break inside a line, by its own side
    mid_phrase: float = 0.0  # after "the" or "na", or before a clitic
    capital: float = 0.0  # before a capital letter
    clause: float = 0.0  # before "and", "že" and the like
    inner_rhyme: float = 0.0  # after a word that rhymes with a line nearby
    long_line: float = 0.0  # by the log length of that line
    # A break, by what its two sides share
    same_mark: float = 0.0  # both sides end on a question mark, or on a bracket
    rhyme: float = 0.0  # for each direction in which both sides rhyme, equally far away
    repeat: float = 0.0  # likewise for words that come again
    lone_repeat: float = 0.0  # only one side's words come again
    meaning: float = 0.0  # words that translate each other, in the lines before and after it
    # A passage set aside
    aside: float = 0.0
    aside_mid_line: float = 0.0  # for each end that is not a line's end
    aside_whole: float = 0.0  # it is a whole stanza, or stands in brackets
    aside_brackets: float = 0.0  # more for the latter


_fitted = json.loads(FITTED.read_text("utf-8"))
WEIGHTS = Weights(**_fitted["clues"])
UNRELATED: list[float] = _fitted["unrelated"]  # for each of `songs.signs`
