"""What speaks for and against a pair, a break and a passage set aside."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from lyrics_lab.corpus.align import glossary
from lyrics_lab.corpus.align.lattice import REACH, Side, span_starts
from lyrics_lab.corpus.align.weights import Weights
from lyrics_lab.corpus.align.words import LANGUAGES, QUATRAIN, Gap, Words
from lyrics_lab.prosody import czech, english
from lyrics_lab.song import Language

LONGEST = QUATRAIN  # longer spans match nothing
_LEANS_FORWARD = {
    "en": "a an the my your our their his and but or of to with i",
    "cs": " ".join(czech.PREPOSITIONS) + " a i že ale když aby",
}
_OPENS_CLAUSE = {
    "en": "and but or so that who when where if cause like as with to in for",
    "cs": "a i ale však že ať když až kdo co kde jak jako aby než tak jen",
}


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
    stems: tuple[str, ...]
    lines: np.ndarray  # [way, place]: the nearest line end before it, and after it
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
        rhyme_distances[rhyme_distances > QUATRAIN] = np.nan
        following = [*bare[1:], ""]
        inside = [
            (np.isin(bare, _LEANS_FORWARD[language].split()) | np.isin(following, clitics))
            & (gaps == Gap.SPACE),
            [text[:1].isupper() and text[1:2].islower() for text in [*texts[1:], ""]],
            np.isin(following, _OPENS_CLAUSE[language].split()),
            (rhyme_distances > 0).any(axis=0),
        ]
        endings = [" ".join(bare[max(i - 1, 0) : i + 1]) for i in range(len(bare))]
        ends, places = np.flatnonzero(gaps >= Gap.LINE), np.arange(len(at))
        ends = np.r_[0, ends, places[-1]]
        around = np.searchsorted(ends, places) - 1, np.searchsorted(ends, places, "right")
        return cls(
            words,
            at,
            gaps,
            tuple(stems[1:]),
            ends.take(around, mode="clip"),
            np.array(inside) & (gaps < Gap.LINE),
            np.array([2 if ")" in text else "?" in text for text in texts]),
            rhyme_distances,
            _echoes(endings, gaps > Gap.SPACE, at),
            _copies(bare, gaps),
        )

    def length(self) -> np.ndarray:
        """The log syllables from line end to line end around each place, with 8 as zero."""
        return np.log(np.maximum(self.at[self.lines[1]] - self.at[self.lines[0]], 1) / 8)

    def ease(self, w: Weights) -> np.ndarray:
        """What the words around each place inside a line say about breaking there."""
        words = np.array([w.mid_phrase, w.capital, w.clause, w.inner_rhyme]) @ self.inside
        return words + w.long_line * self.length() * (self.gaps < Gap.LINE)

    def side(self, places: slice, w: Weights) -> Side:
        at, gaps, marks = self.at[places], self.gaps[places], self.marks[places]
        words = self.words[places.start : places.stop - 1]
        starts = span_starts(len(at))
        size = at[:, None] - at[starts]
        inner = np.array([0, w.inner_comma, w.inner_stop, w.inner_line, w.inner_stanza])[gaps]
        inner += w.inner_long * self.length()[places] * (gaps >= Gap.LINE)
        crossed = np.cumsum(inner)
        spans = np.exp((crossed - inner)[:, None] - crossed[starts] + w.short / np.maximum(size, 1))
        spans *= (np.arange(len(at))[:, None] >= REACH - np.arange(REACH)) & (size <= LONGEST)

        pauses = np.union1d(np.flatnonzero(gaps), [0, len(at) - 1])
        edge = np.where(gaps[pauses] < Gap.LINE, w.aside_mid_line, 0)
        stanza = gaps[pauses] == Gap.STANZA
        opens = np.array([*(word.text.startswith("(") for word in words), False])[pauses]
        brackets = np.outer(opens, marks[pauses] == 2)
        whole = np.outer(stanza, stanza) | brackets
        whole[0, -1] &= len(words) < len(self.words)  # a stanza may be missing, but not the song
        sung = np.cumsum([0, *(word.sung for word in words)])[pauses]
        asides = (
            w.aside + edge[:, None] + edge + w.aside_whole * whole + w.aside_brackets * brackets
        )
        asides = np.triu(np.exp(asides - 30 * (sung[:, None] < sung)), 1) + np.eye(len(pauses))
        return Side(spans, np.minimum(size, LONGEST), pauses, asides, self.copies[places])


def match(w: Weights) -> np.ndarray:
    """The weight of a pair by its English and Czech syllables."""
    left, right = np.ogrid[: LONGEST + 1, : LONGEST + 1]
    off = abs(left - right)
    misfit = np.where(off, w.off_by_one + w.off_by_more * (off - 1), 0)
    return np.exp(w.syllable * np.minimum(left, right) + misfit)


def _meaning(left: Text, right: Text, rows: slice, columns: slice) -> np.ndarray:
    """At each break, the evidence that the words around it translate each other."""
    words = (slice(places.start, places.stop - 1) for places in (rows, columns))
    links = glossary.telling_links(left.stems, right.stems)[tuple(words)]
    sums = np.pad(links, ((1, 0), (1, 0))).cumsum(axis=0).cumsum(axis=1)

    def bounds(text: Text, places: slice) -> np.ndarray:
        """From each place: its line's start, itself and its line's end."""
        here = np.arange(len(text.at))[places]
        found = np.array([text.lines[0, places], here, text.lines[1, places]])
        return found.clip(here[0], here[-1]) - here[0]

    ours, theirs = bounds(left, rows), bounds(right, columns)

    def shared(k: int) -> np.ndarray:
        band = sums[ours[k + 1]] - sums[ours[k]]
        return band.take(theirs[k + 1], axis=1) - band.take(theirs[k], axis=1)

    return np.log((1 + shared(0)) * (1 + shared(1)))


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
    score += w.meaning * _meaning(left, right, rows, columns)
    repeated = [(text.repeats[0] > 0) | (text.repeats[1] > 0) for text in (left, right)]
    score += w.lone_repeat * (repeated[0][rows, None] != repeated[1][columns])
    for mark in (1, 2):
        score[np.ix_(left.marks[rows] == mark, right.marks[columns] == mark)] += w.same_mark
    alike = []
    for way in (0, 1):
        alike += [
            (w.rhyme, left.rhymes[way], right.rhymes[way]),
            (w.repeat, left.repeats[way], right.repeats[way]),
        ]
    for weight, ours, theirs in alike:
        known = np.flatnonzero(ours[rows] > 0)
        distances = ours[rows][known, None]
        slack = 1 + distances // QUATRAIN  # the two sides' counts drift apart
        score[known] += weight * (abs(distances - theirs[columns]) <= slack)
    return np.exp(score)
