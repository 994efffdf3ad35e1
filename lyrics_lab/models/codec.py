"""How the bundled translator spells a line, and the control rows that steer it.

The vocabulary has three parts: the pieces that Czech is written with, further pieces that only
English needs, and control rows. At each step the decoder's input is the sum of the last piece and
one control row of each kind: syllables still to sing, rhyme key, style and direction.
"""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from tokenizers import Tokenizer, models, pre_tokenizers

from lyrics_lab.errors import InputError
from lyrics_lab.prosody import czech

FORMAT_VERSION = 1
SETTINGS_FILE = "lyrics_lab.json"
SPECIAL_PIECES = ("<s>", "<pad>", "</s>", "<unk>", "<name>")
START, PAD, END, UNKNOWN, NAME = range(len(SPECIAL_PIECES))
LONGEST_SOURCE = 250  # pieces; the model has 256 positions
COUNTDOWN_ROWS = 33  # longer lines start on the last row and count down later

Style = Literal["close", "free", "prose"]
STYLES: tuple[Style, ...] = get_args(Style)


def tokens(text: str) -> list[str]:
    """The lower-case words of either language, with the commas between them.

    >>> tokens("Stop. Don’t go, Ann!")
    ['stop', ',', "don't", 'go', ',', 'ann']
    """
    text = re.sub(r"(?:\s*(?:[,.;:!?…–—()]| - )\s*)+", " , ", text.lower().replace("’", "'"))
    return re.findall(r"\w+(?:'\w*)*|,", re.sub(r"^\W+|[^\w']+$", "", text))


def unigram_tokenizer(pieces: Sequence[tuple[str, float]]) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram(list(pieces), UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return tokenizer


@dataclass(frozen=True)
class Target:
    """A Czech line as the decoder reads it: a row of inputs for each piece that it must write."""

    inputs: Sequence[tuple[int, ...]]
    labels: list[int]


class Codec:
    def __init__(
        self, pieces: Sequence[tuple[str, float]], czech_size: int, rhyme_keys: Sequence[str]
    ) -> None:
        self.pieces, self.czech_size, self.rhyme_keys = list(pieces), czech_size, list(rhyme_keys)
        self._english = unigram_tokenizer(pieces)
        self._czech = unigram_tokenizer(pieces[:czech_size])
        self._first_countdown = len(pieces)
        self._first_style = self._first_countdown + COUNTDOWN_ROWS
        self._forward = self._first_style + len(STYLES)
        self._any_rhyme = self._forward + 2
        self._rhyme_rows = {key: self._any_rhyme + i for i, key in enumerate(rhyme_keys, 1)}
        self.size = self._any_rhyme + 1 + len(rhyme_keys)
        self._spell_english = cache(lambda word: self._english.encode(word).ids)
        self._spell_czech = cache(self._spell_and_count)

    @classmethod
    def load(cls, folder: Path) -> "Codec":
        settings = json.loads((folder / SETTINGS_FILE).read_text("utf-8"))
        if settings["version"] > FORMAT_VERSION:
            raise InputError(f"The model in {folder} needs a newer Lyrics Lab.")
        vocabulary = json.loads((folder / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
        pieces = [(piece, score) for piece, score in vocabulary]
        return cls(pieces, settings["czech_size"], settings["rhyme_keys"])

    def save(self, folder: Path) -> None:
        settings = {
            "version": FORMAT_VERSION,
            "czech_size": self.czech_size,
            "rhyme_keys": self.rhyme_keys,
        }
        (folder / SETTINGS_FILE).write_text(json.dumps(settings, ensure_ascii=False), "utf-8")
        self._english.save(str(folder / "tokenizer.json"), pretty=False)

    def source(self, english: str, names: Collection[str] = ()) -> list[int]:
        """Lower-case `names` are marked and spelt in Czech pieces, for the decoder to copy."""
        ids = [START]
        for word in tokens(english):
            stem, apostrophe, suffix = word.partition("'")
            if stem in names:
                ids += [NAME, *(piece for piece, _ in self._spell_czech(stem))]
                ids += self._spell_english(apostrophe + suffix)
            else:
                ids += self._spell_english(word)
        return (
            ids[:LONGEST_SOURCE] + self._spell_english("?") * english.rstrip().endswith("?") + [END]
        )

    def controls(self, key: str | None, style: Style, backward: bool) -> tuple[int, int, int]:
        """The rows that stay the same through a line."""
        rhyme = self._rhyme_rows.get(key or "", self._any_rhyme)
        return rhyme, self._first_style + STYLES.index(style), self._forward + backward

    def countdown(self, remaining: int) -> int:
        return self._first_countdown + max(0, min(remaining, COUNTDOWN_ROWS - 1))

    def target(
        self, words: Sequence[str], style: Style, backward: bool, key: str | None = None
    ) -> Target:
        """Backward, the words come last to first, but each is still spelt from its start."""
        controls = self.controls(key, style, backward)
        remaining = sum(map(czech.count_word, words))
        inputs, labels = [(START, self.countdown(remaining), *controls)], []
        for word in reversed(words) if backward else words:
            for piece, sung in self._spell_czech(word):
                inputs.append((piece, self.countdown(remaining - sung), *controls))
                labels.append(piece)
            remaining -= czech.count_word(word)
        return Target(inputs, [*labels, END])

    def _spell_and_count(self, word: str) -> list[tuple[int, int]]:
        """Each piece of a word, with the syllables that the word has up to there."""
        spelt = self._czech.encode(word)
        text, counted = "", []
        for piece, letters in zip(spelt.ids, spelt.tokens, strict=True):
            text += letters.lstrip("▁")
            counted.append((piece, czech.count_word(text)))
        return counted
