"""What a person can decide about a pair. Each function gives the rows that replace it.

A confirmed row is fixed. Words that a decision leaves over go into an unconfirmed row, which is
then realigned with its neighbours.
"""

from dataclasses import replace
from difflib import SequenceMatcher

from lyrics_lab.corpus.align.clues import Text
from lyrics_lab.corpus.align.weights import WEIGHTS
from lyrics_lab.corpus.align.words import LANGUAGES, Gap, Pair, count, ended, join, line_words
from lyrics_lab.errors import InputError
from lyrics_lab.formats import check_line
from lyrics_lab.spelling import tidy


def confirm(pair: Pair) -> list[Pair]:
    return [replace(pair, confirmed=True, stuck=False)]


def merge(pair: Pair, following: Pair) -> list[Pair]:
    return confirm(join([pair, following]))


def split(pair: Pair, side: int, word: int) -> list[Pair]:
    """End the pair before a word. Unless it is confirmed, the other side is cut to match."""
    words, other = pair.sides[side], pair.sides[1 - side]
    if not 0 < word < len(words):
        raise InputError("Choose the word that is to start the next pair.")

    size = len(other)
    if other and not pair.confirmed:
        # A pause is worth a syllable of difference, and the words around it settle a tie.
        text = Text.read(other, 1 - side)
        fit = 1.25 * (text.gaps > 0) + text.ease(WEIGHTS) / 4 - abs(text.at - count(words[:word]))
        size = 1 + int(fit[1:].argmax())
    head = pair.with_side(side, words[:word]).with_side(1 - side, other[:size])
    return [*confirm(head), Pair().with_side(side, words[word:]).with_side(1 - side, other[size:])]


def drop(pair: Pair) -> list[Pair]:
    return confirm(replace(pair, dropped=True))


def drop_side(pair: Pair, side: int) -> list[Pair]:
    """Set one side aside, and let the other look for a new partner."""
    if not pair.sides[side]:
        raise InputError("That side of the pair is empty.")
    gone, left = (Pair().with_side(k, pair.sides[k]) for k in (side, 1 - side))
    return confirm(gone) + [left] * any(left.sides)


def restore(pair: Pair) -> list[Pair]:
    """Hand a row back to the aligner. If it was set aside, its words must now find a partner."""
    if not pair.aside and not pair.confirmed:
        raise InputError("This pair is neither set aside nor confirmed.")
    english, czech = (
        tuple(replace(word, sung=word.sung or pair.aside) for word in side) for side in pair.sides
    )
    return [Pair(english, czech)]


def edit(pair: Pair, side: int, text: str) -> list[Pair]:
    """Retype one side. The words that stay keep their sung syllables and line ends."""
    check_line(text, "The text")
    old, new = pair.sides[side], list(line_words(tidy(text), LANGUAGES[side]))
    if not count(new):
        raise InputError("The text has nothing to sing. To leave a line out, drop it.")
    before, after = ([word.text for word in words] for words in (old, new))
    inner = ended(old, Gap.SPACE)
    for was, now, size in SequenceMatcher(None, before, after).get_matching_blocks():
        new[now : now + size] = inner[was : was + size]
    return [pair.with_side(side, ended(tuple(new), old[-1].gap if old else Gap.LINE))]


def toggle_section(pair: Pair) -> list[Pair]:
    gap = Gap.LINE if pair.ends_section else Gap.STANZA
    return confirm(replace(pair, english=ended(pair.english, gap), czech=ended(pair.czech, gap)))
