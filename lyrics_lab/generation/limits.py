"""Which tokens may come next, if the line is to be real words with exactly the right syllables."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lyrics_lab.generation import names
from lyrics_lab.generation.lexicon import Alphabet, Lexicon
from lyrics_lab.models.codec import tokens
from lyrics_lab.models.interface import Brief
from lyrics_lab.prosody import czech

NEVER_LAST = czech.PREPOSITIONS | {","}
CONJUNCTIONS = frozenset("a i že aby ať když či nebo ale než protože kdyby pokud který".split())
NEVER_FIRST = frozenset("se si mi ho mu tě bych bys by bychom byste ses sis li ,".split())
OPEN_ENDS = frozenset("and but or that so if when because cause while though than".split())


class Beam(NamedTuple):
    words: tuple[str, ...]  # whole words and commas, in the order written
    begun: bytes  # the word under way, from its leading space
    left: int  # syllables still to sing, with those of the word under way
    owed: tuple[str, ...]  # names still to come


class Limits:
    def __init__(self, brief: Brief, alphabet: Alphabet) -> None:
        self.brief, self.alphabet = brief, alphabet
        self.anywhere, self.last = alphabet.lexicon(None), alphabet.lexicon(brief.key)
        self.names = {name: Lexicon(names.forms(name), alphabet) for name in brief.names}
        self.shortest = {n: min(forms.syllables.values()) for n, forms in self.names.items()}
        english = [word for word in tokens(brief.english) if word != ","] or [""]
        self.repeats = len(english) - len(set(english))
        # A line that runs on in English may do so in Czech.
        self.never_last = (
            NEVER_LAST | brief.avoid | (set() if english[-1] in OPEN_ENDS else CONJUNCTIONS)
        )
        owed = brief.names
        while sum(self.shortest[name] for name in owed) > brief.syllables:
            owed = owed[:-1]
        self.start = Beam((), b"", brief.syllables, owed)

    def allowed(self, beam: Beam) -> list[np.ndarray | list[int]]:
        options = self.spelling(beam) if beam.begun else []
        whole = self.close(beam)
        if whole is not None and beam.begun != b" ":
            options += self.spelling(whole)
        if whole is not None and whole.words and whole.words[-1] != ",":
            if whole.left and self._may_stand(whole, ",", 0):
                options.append(self.alphabet.commas)
            elif not whole.left and not whole.owed and beam.begun != b" " and self.may_end(whole):
                options.append(self.alphabet.ends)
        return options

    def extend(self, beam: Beam, token: int) -> Beam:
        piece = self.alphabet.pieces[token]
        if piece[:1] not in b" ,\n":
            return beam._replace(begun=beam.begun + piece)
        whole = self.close(beam)
        assert whole is not None
        if piece == b",":
            return whole._replace(words=(*whole.words, ","))
        return whole._replace(begun=piece.rstrip(b"\n"))

    def close(self, beam: Beam) -> Beam | None:
        """The beam with its word under way made whole, if that word may stand here."""
        if len(beam.begun) < 2:
            return beam._replace(begun=b"")
        for name, lexicon, most in self._sources(beam):
            size = lexicon.syllables.get(beam.begun, most + 1)
            if size <= most and self._may_stand(beam, word := beam.begun[1:].decode(), size):
                owed = tuple(other for other in beam.owed if other != name)
                return Beam((*beam.words, word), b"", beam.left - size, owed)
        return None

    def may_end(self, whole: Beam) -> bool:
        first, last = whole.words[0], whole.words[-1]
        if self.brief.backward:
            first, last = last, first
        return first not in NEVER_FIRST and last not in self.never_last

    def countdown(self, beam: Beam) -> int:
        named = (forms.syllables.get(beam.begun) for forms in self.names.values())
        return beam.left - (next(filter(None, named), None) or _syllables_so_far(beam.begun))

    def spelling(self, beam: Beam) -> list[np.ndarray | list[int]]:
        return [lexicon.tokens(beam.begun, most) for _, lexicon, most in self._sources(beam)]

    def _sources(self, beam: Beam) -> list[tuple[str, Lexicon, int]]:
        """Where the next word may come from, and its most syllables. Names keep their room."""
        free = beam.left - sum(self.shortest[name] for name in beam.owed)
        sources = [
            (name, forms, free + self.shortest[name] * (name in beam.owed))
            for name, forms in self.names.items()
        ]
        if self.brief.backward:
            return [*sources, ("", self.anywhere if beam.words else self.last, free)]
        if beam.owed:
            return [*sources, ("", self.anywhere, free)]
        if not free:  # a last "v" or "k" would have nothing to lean on
            return []
        return [*sources, ("", self.anywhere, free - 1), ("", self.last, free)]

    def _may_stand(self, beam: Beam, word: str, size: int) -> bool:
        if not beam.words:
            return word not in (self.never_last if self.brief.backward else NEVER_FIRST)
        before, after = (word, beam.words[-1]) if self.brief.backward else (beam.words[-1], word)
        if before in czech.PREPOSITIONS and (after in czech.PREPOSITIONS or after == ","):
            return False
        if not self.brief.backward and size == beam.left and word in self.never_last:
            return False
        # Saying a word again is padding, unless the English does it too.
        sung = [other for other in (*beam.words, word) if other != ","]
        return word == "," or len(sung) - len(set(sung)) <= self.repeats


@lru_cache(maxsize=1 << 16)
def _syllables_so_far(begun: bytes) -> int:
    return czech.count_word(begun[1:].decode(errors="ignore"))
