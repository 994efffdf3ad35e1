"""Fit the aligner on simulated songs, and write its glossary and weights into the package.

    python benchmarks/align_fit.py [data/lyric_lines.tsv]

A song is made of model-written lines, given a metre, rhymes and a chorus, and then typed up twice
by people with different habits. Every rate below is an assumption about such files, not a count
from real ones, so most are drawn afresh for each song from a wide range.
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from lyrics_lab.corpus.align import clues, glossary, lattice
from lyrics_lab.corpus.align.automatic import align_words
from lyrics_lab.corpus.align.songs import REFUSAL_ODDS, signs
from lyrics_lab.corpus.align.weights import FITTED, Weights
from lyrics_lab.corpus.align.words import LANGUAGES, Gap, Pair, count, ended, join, line_words
from lyrics_lab.prosody import czech, english

SONG_BATCHES = {17, 18}  # runs of consecutive lines; the glossary never sees them
GLOSSARY_BATCHES = set(range(1, 22)) - SONG_BATCHES
SONGS, EPOCHS, FRESH = 400, 4, 200
SCHEMES = "AABB ABAB ABCB ABBA AABCCB AABBCC ABCBDEFE AAB AA ABCD".split()
CRIES = ["Oh", "Yeah", "Hey", "Oh oh", "La la la"], ["Ó", "Jé", "Hej", "Ó ó", "La la la"]
FILLERS = "už jen tak teď dál zas snad tu přec".split()
rng = random.Random(0)


def chance(probability):
    return rng.random() < probability


@cache
def read(text, side):
    return line_words(text, LANGUAGES[side])


def size(text, side):
    return count(read(text, side))


def tokens(text, side):
    return [word.text for word in read(text, side)]


def rhyme(word, side):
    rules = (english, czech)[side]
    return rules.rhyme_key("".join(rules.words(word)[-1:]))


def shifted(first, second):
    """Two lines as one, because the Czech breaks ("|") at another note, as in thesis figure 4.1."""
    left, words = f"{first[0]} | {second[0]}", tokens(f"{first[1]} {second[1]}", 1)
    cut = rng.randint(1, len(words))
    head, tail = " ".join(words[:cut]), " ".join(words[cut:])
    moved = abs(size(head, 1) - size(first[0], 0)) > 1 and min(size(head, 1), size(tail, 1)) > 2
    if moved and "|" not in first[0] and len(left.split()) <= lattice.REACH:
        return [left, f"{head} | {tail}"]


class Writer:
    """Writes what is sung: stanzas of [English, Czech] lines, with "" where one side has none."""

    def __init__(self, rows):
        self.rows = rows
        self.endings = defaultdict(list)
        for side in (0, 1):
            last = {text.split()[-1] for row in rows for text in (row[:1], row[1:])[side]}
            for word in sorted(filter(str.isalpha, last)):
                self.endings[side, rhyme(word, side), size(word, side)].append(word)

    def row(self, syllables=None):
        """The next unused row of the run, or one soon after it that fits the metre."""
        fits = (k for k, row in enumerate(self.run[:40]) if size(row[0], 0) == syllables)
        return self.run.pop(next(fits, 0) if syllables else 0)

    def translate(self, row, stanza):
        """Czech cut to the line's length. It renders the line, the stanza's gist, or neither."""
        target = size(row[0], 0)
        while chance(self.loose):  # a note added or slurred, or a word miscounted
            target = max(target + rng.choice((-1, 1)), 1)
        loosely = stanza if chance(self.faithful) else rng.sample(self.rows, 4)
        sources = [row] if chance(self.faithful) else loosely
        options = [text for source in sources for text in source[:0:-1]]  # the freest first
        text = min(options, key=lambda text: (text in self.used, abs(size(text, 1) - target)))
        self.used.add(text)
        words = tokens(text[0].lower() + text[1:], 1)
        while sum(size(word, 1) for word in words) > target:
            words.pop(rng.randrange(len(words)))
        for _ in range(target - sum(size(word, 1) for word in words)):
            words.insert(rng.randint(0, len(words)), rng.choice(FILLERS))
        return " ".join(words)

    def rhymed(self, text, partner, side):
        *words, last = text.split()
        options = self.endings[side, rhyme(partner, side), size(last, side)]
        return " ".join([*words, rng.choice(options)]) if options else text

    def stanza(self, scheme, metre):
        lines, heard = [], {}
        lengths = (metre[letter] + rng.choice((-1, 0, 0, 1)) for letter in scheme)
        rows = [self.row(length * chance(self.regular)) for length in lengths]
        for letter, row in zip(scheme, rows, strict=True):
            line = [row[0], self.translate(row, rows)]
            for side in (0, 1):
                if letter in heard and chance(self.rhyming[side]):
                    line[side] = self.rhymed(line[side], heard[letter][side], side)
            if chance(0.03):
                line = list(rng.choice(list(zip(*CRIES, strict=True))))
            heard[letter] = line
            if lines and chance(self.shifting) and (couplet := shifted(lines[-1], line)):
                line, lines = couplet, lines[:-1]
            lines.append(line)
            if chance(0.05):  # sung twice, which the translator need not follow
                lines.append([line[0], line[1] if chance(0.7) else self.translate(row, rows)])
        return lines

    def extra(self, side):
        return rng.choice(self.rows)[side]

    def song(self):
        start = rng.randrange(len(self.rows) - 200)
        self.run, self.used = self.rows[start : start + 200], set()
        self.loose, self.faithful = rng.uniform(0.03, 0.5), rng.uniform(0.1, 0.9)
        self.shifting = 0.2 * rng.random() ** 3
        self.regular, self.rhyming = rng.random(), [rng.uniform(0.5, 1), rng.uniform(0.3, 1)]
        verse, refrain, bridge = (
            (
                rng.choice(SCHEMES),
                dict(zip("ABCDEF", rng.choices(range(4, 13), k=2) * 3, strict=True)),
            )
            for _ in range(3)
        )
        chorus, varied, mess = self.stanza(*refrain), rng.uniform(0, 0.4), rng.uniform(0, 2)
        stanzas = []
        for part in rng.choice(["VCVC", "VVCVC", "VCVCBC", "VVBV", "VBVBB", "CVCVBC"]):
            if part == "C":
                lines = [
                    [a, self.translate([a, b], chorus) if chance(varied) else b] for a, b in chorus
                ]
            else:
                lines = self.stanza(*(verse if part == "V" else bridge))
            lacking = rng.randrange(2) if chance(0.04 * mess) else None
            stanzas.append([new for line in lines for new in self.spoil(line, lacking, mess)])
            if chance(0.1 * mess):  # dialogue, on one side or both, and not sung to any notes
                sides = rng.choice([[0], [1], [0, 1]])
                talk = [alone(self.extra(k), k) for k in sides for _ in range(rng.randint(1, 4))]
                stanzas.append(talk)
        return stanzas

    def spoil(self, line, lacking, mess):
        """The line, with what only one side's typist heard or left out."""
        line, side = list(line), rng.randrange(2)
        if chance(0.03 * mess):
            line[side] = f"{rng.choice(CRIES[side][:3])}, {line[side]}"
        if lacking is not None or chance(0.01 * mess):
            line[side if lacking is None else lacking] = ""
        yield line
        if all(line) and chance(0.04 * mess):  # backing vocals echo its end
            echo = [f"({' '.join(tokens(text, k)[-2:])})" for k, text in enumerate(line)]
            both = abs(size(echo[0], 0) - size(echo[1], 1)) <= 1 and chance(0.5)
            yield echo if both else alone(echo[side], side)
        elif chance(0.02 * mess):
            yield alone(rng.choice([self.extra(side), rng.choice(CRIES[side])]), side)


def alone(text, side):
    return ["", text] if side else [text, ""]


def breaths(text, side):
    """How readily a typist breaks after each word: near the middle, and between phrases."""
    clue = clues.Text.read(read(text, side), side)
    mid_phrase, _, clause, _ = clue.inside
    ease = clue.at * (clue.at[-1] - clue.at) * 10.0 ** (clue.gaps > 0) * 3.0**clause
    return (ease / 10.0**mid_phrase + 0.01)[1:-1]


def type_up(stanzas, side):
    """One side's words as a lyric site has them, and where each sung line ends among those."""
    joins, splits = 0.7 * rng.random() ** 3, 0.3 * rng.random() ** 3
    punctuates, capitals = rng.choice([0, 0.3, 0.9]), chance(0.6)
    spaced, width = rng.choice([0, 0.7, 1, 1]), 12 + rng.expovariate(1 / 12)
    typed, ends, done = [], [], 0  # typed lines, as [tokens, gap]
    for stanza in stanzas:
        room, joined = 0, rng.uniform(0, 2 * joins)  # a habit holds through a stanza
        for line in stanza:
            words = tokens(line[side], side)
            if words:
                if words[-1][-1].isalpha() and chance(punctuates):
                    words[-1] += rng.choice(",,,..!")
                fits = size(line[side], side) <= room
                if fits and chance(0.7 if words[0][0] == "(" else joined * all(line)):
                    last = typed[-1][0]
                    last[-1] += "," * (last[-1][-1].isalpha() and chance(0.5))
                    first = str.upper if last[-1][-1] in ".!?" or chance(0.15) else str.lower
                else:
                    typed.append([[], Gap.LINE])
                    room, first = width, str.upper if capitals or chance(0.4) else str.lower
                words[0] = first(words[0][0]) + words[0][1:]
                cut = next((k for k, word in enumerate(words, 1) if "|" in word), len(words))
                words = [word.replace(" |", "") for word in words]
                if cut == len(words) > 2 and chance(splits * size(line[side], side) / 8):
                    [cut] = rng.choices(range(1, cut), breaths(line[side], side))
                typed[-1][0] += words[:cut]
                if words[cut:]:
                    typed.append([words[cut:], Gap.LINE])
                room = (room - size(line[side], side)) * all(line)
                if not room or chance(0.01):
                    room, typed[-1][1] = 0, Gap.STANZA if chance(0.2 * spaced) else Gap.LINE
            ends.append(done := done + len(words))
        if typed and chance(spaced):
            typed[-1][1] = Gap.STANZA
    words = sum((ended(read(" ".join(line), side), gap) for line, gap in typed), ())
    return ended(words, Gap.STANZA), ends


def simulate(writer):
    """A song, and the start and end of each right pair: a sung line that either side shows."""
    stanzas = writer.song()
    (left, rows), (right, columns) = (type_up(stanzas, side) for side in (0, 1))
    if (len(left), len(right)) != (rows[-1], columns[-1]) or not (left and right):
        return simulate(writer)
    ends = list(zip(rows, columns, strict=True))
    path = []
    for (a, b), (i, j) in zip([(0, 0), *ends], ends, strict=False):
        if a == i or b == j:
            continue
        hidden = (
            path and path[-1][1] == (a, b) and max(left[a - 1].gap, right[b - 1].gap) < Gap.LINE
        )
        if hidden and count(left[path[-1][0][0] : i]) <= clues.LONGEST // 2:  # else too long a pair
            a, b = path.pop()[0]
        path.append(((a, b), (i, j)))
    if any(max(i - a, j - b) > lattice.REACH for (a, b), (i, j) in path):
        return simulate(writer)
    return Pair(left, right), path


class Example:
    """A song's clues. Log weights are linear, so a clue is the log of a table with its weight 1."""

    UNITS = [Weights(**{name: 1.0}) for name in Weights._fields]
    BREAKS = slice(Weights._fields.index("line_line"), Weights._fields.index("aside"))
    MATCH = np.log([clues.match(unit) for unit in UNITS])

    def __init__(self, song, path):
        self.texts = [clues.Text.read(words, side) for side, words in enumerate(song.sides)]
        self.places = [slice(0, len(words) + 1) for words in song.sides]
        tables = [clues.breaks(*self.texts, *self.places, w) for w in self.UNITS[self.BREAKS]]
        self.breaks = np.log(tables).astype(np.float16)
        self.spans, self.asides = [], []
        for sides in zip(*map(self.sides, self.UNITS), strict=True):
            self.spans.append(np.log([s.spans + (s.spans == 0) for s in sides], dtype=np.float32))
            self.asides.append(
                np.log([s.asides + (s.asides == 0) for s in sides], dtype=np.float32)
            )
        self.pauses = [side.pauses for side in self.sides(Weights())]
        self.right = self.total(path)

    def sides(self, w):
        return [text.side(at, w) for text, at in zip(self.texts, self.places, strict=True)]

    def total(self, path):
        """Each clue's sum over an alignment."""
        starts, ends = np.array(path, dtype=int).reshape(-1, 2, 2).transpose(1, 2, 0)
        sizes = [text.at[ends[k]] - text.at[starts[k]] for k, text in enumerate(self.texts)]
        total = self.MATCH[:, *np.minimum(sizes, clues.LONGEST)].sum(axis=1)
        total[self.BREAKS] += self.breaks[:, *ends].sum(axis=1, dtype=float)
        for k, text in enumerate(self.texts):
            total += self.spans[k][:, ends[k], starts[k] - ends[k]].sum(axis=1)
            skips = np.array([np.r_[0, ends[k]], np.r_[starts[k], len(text.words)]])
            total += self.asides[k][:, *np.searchsorted(self.pauses[k], skips)].sum(axis=1)
        return total

    def gradient(self, values):
        """Of the right alignment's log probability, estimated from one random alignment."""
        w = Weights(*values)
        breaks = np.exp(np.tensordot(values[self.BREAKS], self.breaks, 1))
        steps = lattice.search(*self.sides(w), clues.match(w), breaks, draw)
        return self.right - self.total([step[:2] for step in steps])


def draw(weights):
    return np.searchsorted(sums := weights.cumsum(), rng.random() * sums[-1])


def fit_clues(examples):
    """Maximum likelihood from all zeros, by whitened stochastic gradients, with a weak prior."""
    values, trail = np.zeros(len(Weights._fields)), []
    spread = np.eye(len(values))
    for epoch in range(EPOCHS):
        for example in rng.sample(examples, len(examples)):
            slope = example.gradient(values) - values / (9 * len(examples))
            spread += 0.02 / (1 + epoch) ** 2 * (np.outer(slope, slope) - spread)
            scales, axes = np.linalg.eigh(spread)
            values = values + 0.12 / (1 + epoch) * axes @ (slope @ axes / np.sqrt(scales + 0.05))
            trail.append(values)
    return Weights(*np.mean(trail[-2 * len(examples) :], axis=0).round(2).tolist())


def fit_unrelated(true, false):
    """Logistic regression on the signs of true songs and of strangers."""
    signed = np.r_[-np.array(true), false]
    fit = minimize(lambda w: np.logaddexp(0, -signed @ w).sum() + w @ w / 200, signed[0] * 0)
    return fit.x.round(2).tolist()


def report(paths, results):
    marks = defaultdict(list)
    for path, pairs in zip(paths, results, strict=True):
        right = {end for _, end in path}
        kept = [k for k, pair in enumerate(pairs) if not pair.aside]
        found = [tuple(map(len, join(pairs[: k + 1]).sides)) for k in kept]
        marks["precision"] += [end in right for end in found]
        marks["recall"] += [end in found for end in right]
        marks["stuck"] += [pair.stuck for pair in pairs]
        wrong = (n for n, end in enumerate(found) if end not in right)
        marks["caught"] += [any(pairs[k].stuck for k in kept[n : n + 2]) for n in wrong]
    print(*(f"{figure} {np.mean(values):.3f}" for figure, values in marks.items()))


def check(writer, weights):
    """Measure fresh songs, and fit the refusal on them and on each with another's Czech."""
    rng.seed(1)
    songs, paths = zip(*(simulate(writer) for _ in range(FRESH)), strict=True)
    true = [align_words(*song.sides, weights) for song in songs]
    false = [align_words(song.english, songs[k - 1].czech, weights) for k, song in enumerate(songs)]
    report(paths, true)
    found = [[signs(p) for p in run if not all(pair.aside for pair in p)] for run in (true, false)]
    unrelated = fit_unrelated(*found)
    for name, run in zip(("true", "unrelated"), found, strict=True):
        passed = sum(np.dot(run, unrelated) <= np.log(REFUSAL_ODDS))
        print(f"{name} pairs of songs refused: {FRESH - passed} of {FRESH}")
    return unrelated


def main(source=Path(__file__).parents[1] / "data" / "lyric_lines.tsv"):
    rows = [row.split("\t") for row in Path(source).read_text("utf-8").splitlines()[1:]]
    sung = [row[1:] for row in rows if int(row[0]) in SONG_BATCHES]
    if not sung:
        sys.exit(f"{source} lacks batches {sorted(SONG_BATCHES)}.")
    used = {row[0] for row in sung}
    rest = [row for row in rows if int(row[0]) in GLOSSARY_BATCHES and row[1] not in used]
    table = glossary.learn([(row[1], " ".join(row[2:])) for row in rest])
    text = json.dumps(table, ensure_ascii=False, sort_keys=True)
    glossary.TABLE.write_bytes(gzip.compress(text.encode(), mtime=0))

    writer = Writer(sung[: len(sung) * 3 // 4])
    weights = fit_clues([Example(*simulate(writer)) for _ in range(SONGS)])
    unrelated = check(Writer(sung[len(sung) * 3 // 4 :]), weights)
    fitted = {"clues": weights._asdict(), "unrelated": unrelated}
    FITTED.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
