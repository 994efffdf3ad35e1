"""Write a song's Czech, section by section: draft, search again for rhymes, and choose."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from lyrics_lab.errors import InputError
from lyrics_lab.generation import names
from lyrics_lab.generation.choice import Group, choose, partners, promising_endings
from lyrics_lab.generation.lexicon import czech_words
from lyrics_lab.generation.phrases import Phrase, join, phrases
from lyrics_lab.generation.search import search
from lyrics_lab.models.interface import Brief, Draft, LineModel
from lyrics_lab.prosody import english
from lyrics_lab.song import Line

LINES_AT_ONCE = 10  # a song pasted without stanza breaks is written in stretches of this many


@dataclass(frozen=True)
class Settings:
    rhyme_worth: float = 9.0  # nats that a pair of lines may lose for a full rhyme
    beams: int = 10
    endings: int = 6  # rhyme keys tried for each line
    seed: int = 0  # any other shakes the scores, for another version

    def __post_init__(self) -> None:
        if not 1 <= self.beams <= 100:
            raise InputError(f"beams must be from 1 to 100, not {self.beams}.")
        if not 0 <= self.rhyme_worth <= 1000:
            raise InputError(f"rhyme_worth must be from 0 to 1000, not {self.rhyme_worth}.")


@dataclass(frozen=True)
class Written:
    text: str
    syllables: int
    lost_names: tuple[str, ...]
    untranslated: bool


class Writer:
    """Writes one song, and remembers its phrases, so that a chorus comes back the same."""

    def __init__(self, model: LineModel, settings: Settings, names: Collection[str]) -> None:
        self.model, self.settings, self.names = model, settings, names
        self.sung: dict[Phrase, Draft] = {}
        self.untranslated: set[Phrase] = set()

    def write(self, lines: Sequence[Line], done: Callable[[int], object] = id) -> list[Written]:
        """The Czech for a section's analysed English lines; `done` hears how many are ready."""
        cut = [phrases(line.text, line.syllables or 0, self.names) for line in lines]
        for start in range(0, len(lines), LINES_AT_ONCE):
            # The lines just before are settled, but can still be rhymed with.
            span = slice(max(0, start - LINES_AT_ONCE // 2), start + LINES_AT_ONCE)
            groups: dict[str | None, dict[Phrase, None]] = defaultdict(dict)
            for line, parts in zip(lines[span], cut[span], strict=True):
                if parts[-1].words:
                    groups[line.rhyme][parts[-1]] = None
            self._settle((p for parts in cut[span] for p in parts), [*map(list, groups.values())])
            done(len(lines[start : start + LINES_AT_ONCE]))
        return [self._written(parts) for parts in cut]

    def _settle(self, parts: Iterable[Phrase], groups: Sequence[Group]) -> None:
        drafts = {part: self._settled(part) for part in parts}
        new = [part for part, own in drafts.items() if not own]
        directions = (False, True) if self.model.writes_backward else (False,)
        self._draft(drafts, [(p, _brief(p, backward=b)) for p in new for b in directions], 1)
        for part in [part for part in new if not drafts[part]]:
            drafts[part] = [_unchanged(part)]  # the model could not spell one Czech word
            self.untranslated.add(part)
            new.remove(part)
        self._draft(drafts, self._rhyme_briefs(drafts, groups, new), 0.4)
        scores = (
            self.model.rescore([_brief(p) for p in new], [drafts[p] for p in new]) if new else []
        )
        for part, own in zip(new, scores, strict=True):
            drafts[part] = [
                replace(draft, score=score + self._shake(draft))
                for draft, score in zip(drafts[part], own, strict=True)
            ]
        self.sung |= choose(drafts, groups, self.settings.rhyme_worth)

    def _settled(self, part: Phrase) -> list[Draft]:
        if part in self.sung:
            return [self.sung[part]]
        fits = english.count(part.text) == part.syllables
        if part.is_vocable:
            return [_unchanged(part) if fits or not part.words else _chanted(part)]
        only_names = set(part.words) <= {name.lower() for name in part.names}
        return [_unchanged(part)] if only_names and fits else []

    def _draft(
        self, drafts: dict[Phrase, list[Draft]], briefs: list[tuple[Phrase, Brief]], share: float
    ) -> None:
        """Add what a search finds, keeping only the drafts that are nearest in syllables."""
        width = max(2, round(self.settings.beams * share))
        found = search(self.model, [brief for _, brief in briefs], width)
        for (part, _), more in zip(briefs, found, strict=True):
            distinct = {draft.words: draft for draft in [*more, *drafts[part]]}.values()
            nearest = max((draft.syllables for draft in distinct), default=0)
            drafts[part] = [draft for draft in distinct if draft.syllables == nearest]

    def _rhyme_briefs(
        self, drafts: dict[Phrase, list[Draft]], groups: Sequence[Group], new: list[Phrase]
    ) -> list[tuple[Phrase, Brief]]:
        groups = [group for group in groups if partners(group) and self.settings.rhyme_worth]
        free = [part for part in new if any(part in group for group in groups)]
        ends = {part: drafts[part] for group in groups for part in group}
        if backward := self.model.writes_backward:
            briefs = [_brief(part, backward=True) for part in free]
            found = search(self.model, briefs, 6 * self.settings.beams, one_word=True)
            ends |= {part: words for part, words in zip(free, found, strict=True) if words}
        endings = {
            part: {d.words[-1]: d.score for d in sorted(own, key=lambda d: d.score)}
            for part, own in ends.items()
        }
        return [
            (part, replace(_brief(part, backward=backward), key=key, avoid=avoid))
            for group in groups
            for part, key, avoid in promising_endings(endings, group, free, self.settings.endings)
        ]

    def _shake(self, draft: Draft) -> float:
        seed = self.settings.seed
        return random.Random(f"{seed} {draft.words}").gauss(0, 1.2) if seed else 0.0

    def _written(self, parts: Sequence[Phrase]) -> Written:
        texts, lost = [], []
        for part in parts:
            words = self.sung[part].words
            cased = {
                form: name[:-1] + form[len(name) - 1 :]
                for name in part.names
                for form in names.forms(name)
            }
            lost += [name for name in part.names if names.forms(name).keys().isdisjoint(words)]
            lexicon = {} if part.is_vocable else czech_words()
            written = (cased.get(w) or (lexicon[w].written if w in lexicon else w) for w in words)
            texts.append(" ".join(written).replace(" ,", ","))
        syllables = sum(self.sung[part].syllables for part in parts)
        return Written(
            join(parts, texts), syllables, tuple(lost), bool(self.untranslated & {*parts})
        )


def _brief(part: Phrase, backward: bool = False) -> Brief:
    spelt = re.sub(r"\d[\w,]*(?<!,)", lambda digits: " ".join(english.words(digits[0])), part.text)
    return Brief(spelt, part.syllables, part.names, backward=backward)


def _unchanged(part: Phrase) -> Draft:
    words = re.findall(r"[^\W_][\w'’-]*|,", part.text.lower().strip(", "))
    return Draft(tuple(words or [part.text]), english.count(part.text), 0.0)


def _chanted(part: Phrase) -> Draft:
    """Vocables go round, or stop early, to fill another count."""
    words, sung = [], 0
    for word in cycle(part.words):
        words.append(word)
        sung += max(1, english.count(word))
        if sung >= part.syllables:
            break
    return Draft(tuple(words), sung, 0.0)
