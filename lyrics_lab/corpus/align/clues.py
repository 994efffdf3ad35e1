"""What speaks for and against a pair, a break and a passage set aside. All weights are in nats."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lyrics_lab.corpus.align import glossary
from lyrics_lab.corpus.align.lattice import REACH, Side, span_starts
from lyrics_lab.corpus.align.words import LANGUAGES, Gap, Words
from lyrics_lab.prosody import czech, english
from lyrics_lab.song import Language

LONGEST = 28  # syllables; longer spans match nothing
RHYME_REACH = 45  # syllables within which a rhyme is heard
_LEANS_FORWARD = {
    "en": "a an the my your our their his and but or of to with i",
    "cs": " ".join(czech.PREPOSITIONS) + " a i že ale když aby",
}
_OPENS_CLAUSE = {
    "en": "and but or so that who when where if cause like as with to in for",
    "cs": "a i ale však že ať když až kdo co kde jak jako aby než tak jen",
}


class Weights(NamedTuple):
    # A pair
    syllable: float = 0.6  # for each one that is sung on both sides
    off_by_one: float = -0.9
    off_by_more: float = -1.5  # for each further syllable of difference
    inner_stop: float = -0.8
    inner_line: float = -2.0
    inner_stanza: float = -2.5
    short: float = -0.7  # for each syllable under three
    # A break, by the gaps on its two sides
    line_line: float = 0.5
    line_mark: float = -0.8
    line_space: float = -2.2
    mark_mark: float = -3.4
    mark_space: float = -4.0
    space_space: float = -9.0
    stanzas: float = 1.5
    # A break inside a line, by its own side
    mid_phrase: float = -2.0  # after "the" or "na", or before a clitic
    capital: float = 1.0  # before a capital letter
    clause: float = 0.8  # before "and", "že" and the like
    inner_rhyme: float = 1.0  # after a word that rhymes with a line nearby
    # A break, by what its two sides share
    same_mark: float = 0.8  # both sides end on a question mark, or on a bracket
    rhyme: float = 0.7  # for each direction in which both sides rhyme, equally far away
    repeat: float = 0.7  # likewise for words that come again
    meaning: float = 0.6
    # A passage set aside
    aside: float = -2.0
    aside_mid_line: float = -0.5  # for each end that is not a line's end
    aside_whole: float = 1.0  # it is a whole stanza, or stands in brackets


WEIGHTS = Weights()


@lru_cache(maxsize=1 << 16)
def _sound(text: str, language: Language) -> tuple[str, str, str]:
    """A word's stem, its bare form and its rhyme."""
    rules = czech if language == "cs" else english
    bare = "".join(rules.words(text)[-1:])
    return glossary.stem(text), bare, bare and rules.rhyme_key(bare)


def _echoes(keys: list[str], heard: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Syllables back and on from each place to the nearest `heard` one with its key, or NaN."""
    found = np.full((2, len(keys)), np.nan)
    for way, places in enumerate((range(len(keys)), reversed(range(len(keys))))):
        last: dict[str, int] = {}
        for place in places:
            if keys[place] in last:
                found[way, place] = abs(at[place] - at[last[keys[place]]])
            if heard[place]:
                last[keys[place]] = place
    return found


def _copies(words: list[str], gaps: np.ndarray) -> np.ndarray:
    """For each place, the same place in the first copy of its line."""
    first: dict[tuple[str, ...], int] = {}
    copies = [0]
    for start, end in pairwise((np.flatnonzero(gaps >= Gap.LINE) + 1).tolist()):
        original = first.setdefault(tuple(words[start:end]), start)
        copies += range(original, original + end - start)
    return np.array(copies + list(range(len(copies), len(words))))


@dataclass(frozen=True)
class Text:
    """The clues in one side of a song. Arrays run over places: place i follows word i - 1."""

    words: Words
    at: np.ndarray  # syllables so far
    gaps: np.ndarray
    stems: list[str]
    inside: np.ndarray  # [clue, place]: mid_phrase, capital, clause and inner_rhyme
    marks: np.ndarray  # 1 after a question mark, 2 after a closing bracket, else 0
    rhymes: np.ndarray
    repeats: np.ndarray
    copies: np.ndarray

    @classmethod
    def read(cls, words: Words, side: int) -> "Text":
        language = LANGUAGES[side]
        texts = ["", *(word.text for word in words)]
        stems, bare, rhymes = map(list, zip(*(_sound(t, language) for t in texts), strict=True))
        gaps = np.array([Gap.STANZA, *(word.gap for word in words)])
        at = np.cumsum([0, *(word.syllables for word in words)])
        clitics = list(czech.CLITICS - {"a", "i", "je"}) if language == "cs" else []
        rhyme_distances = _echoes(rhymes, gaps >= Gap.LINE, at)
        rhyme_distances[rhyme_distances > RHYME_REACH] = np.nan
        following = [*bare[1:], ""]
        inside = [
            (np.isin(bare, _LEANS_FORWARD[language].split()) | np.isin(following, clitics))
            & (gaps == Gap.SPACE),
            [text[:1].isupper() and text[1:2].islower() for text in [*texts[1:], ""]],
            np.isin(following, _OPENS_CLAUSE[language].split()),
            (rhyme_distances > 0).any(axis=0),
        ]
        endings = [" ".join(bare[max(i - 1, 0) : i + 1]) for i in range(len(bare))]
        return cls(
            words,
            at,
            gaps,
            stems[1:],
            np.array(inside) & (gaps < Gap.LINE),
            np.array([2 if ")" in text else "?" in text for text in texts]),
            rhyme_distances,
            _echoes(endings, gaps > Gap.SPACE, at),
            _copies(bare, gaps),
        )

    def ease(self, w: Weights) -> np.ndarray:
        """What the words around each place inside a line say about breaking there."""
        return np.array([w.mid_phrase, w.capital, w.clause, w.inner_rhyme]) @ self.inside

    def side(self, places: slice, w: Weights) -> Side:
        at, gaps, marks = self.at[places], self.gaps[places], self.marks[places]
        words = self.words[places.start : places.stop - 1]
        starts = span_starts(len(at))
        size = at[:, None] - at[starts]
        inner = np.array([0, 0, w.inner_stop, w.inner_line, w.inner_stanza])[gaps]
        crossed = np.cumsum(inner)
        spans = np.exp(
            (crossed - inner)[:, None] - crossed[starts] + w.short * np.maximum(3 - size, 0) / 2
        )
        spans *= (np.arange(len(at))[:, None] >= REACH - np.arange(REACH)) & (size <= LONGEST)

        pauses = np.union1d(np.flatnonzero(gaps), [0, len(at) - 1])
        edge = np.where(gaps[pauses] < Gap.LINE, w.aside_mid_line, 0)
        stanza = gaps[pauses] == Gap.STANZA
        opens = np.array([*(word.text.startswith("(") for word in words), False])[pauses]
        whole = np.outer(stanza, stanza) | np.outer(opens, marks[pauses] == 2)
        sung = np.cumsum([0, *(word.sung for word in words)])[pauses]
        asides = w.aside + edge[:, None] + edge + w.aside_whole * whole
        asides = np.triu(np.exp(asides - 30 * (sung[:, None] < sung)), 1) + np.eye(len(pauses))
        return Side(spans, np.minimum(size, LONGEST), pauses, asides, self.copies[places])


def match(w: Weights) -> np.ndarray:
    """The weight of a pair by its English and Czech syllables."""
    left, right = np.ogrid[: LONGEST + 1, : LONGEST + 1]
    off = abs(left - right)
    misfit = np.where(off, w.off_by_one + w.off_by_more * (off - 1), 0)
    return np.exp(w.syllable * np.minimum(left, right) + misfit)


def _shared_meaning(left: Text, right: Text, rows: slice, columns: slice) -> np.ndarray:
    """At each break, the evidence that the two lines up to it translate each other."""
    sums = glossary.links(
        left.stems[rows.start : rows.stop - 1], right.stems[columns.start : columns.stop - 1]
    )
    for gaps in (left.gaps[rows], right.gaps[columns]):
        line_ends = np.where(gaps >= Gap.LINE, np.arange(len(gaps)), 0)
        line_starts = np.maximum.accumulate(np.r_[0, line_ends[:-1]])
        running = np.pad(sums, ((1, 0), (0, 0))).cumsum(axis=0)
        sums = (running - running[line_starts]).T
    return np.log1p(sums)


def breaks(left: Text, right: Text, rows: slice, columns: slice, w: Weights) -> np.ndarray:
    """The weight of ending a pair at each English and Czech place."""
    kinds = np.array(
        [
            [w.space_space, w.mark_space, w.line_space],
            [w.mark_space, w.mark_mark, w.line_mark],
            [w.line_space, w.line_mark, w.line_line],
        ]
    )[np.ix_([0, 1, 1, 2, 2], [0, 1, 1, 2, 2])]
    kinds[Gap.STANZA, Gap.STANZA] += w.stanzas
    score = kinds[left.gaps[rows]][:, right.gaps[columns]]
    score += left.ease(w)[rows, None] + right.ease(w)[columns]
    score += w.meaning * _shared_meaning(left, right, rows, columns)
    for mark in (1, 2):
        score[np.ix_(left.marks[rows] == mark, right.marks[columns] == mark)] += w.same_mark
    alike = []
    for way in (0, 1):
        alike += [
            (w.rhyme, 0.0, left.rhymes[way], right.rhymes[way]),
            (w.repeat, 0.04, left.repeats[way], right.repeats[way]),
        ]
    for weight, slack, ours, theirs in alike:
        known = np.flatnonzero(ours[rows] > 0)
        distances = ours[rows][known, None]
        score[known] += weight * (abs(distances - theirs[columns]) <= 1 + slack * distances)
    return np.exp(score)
