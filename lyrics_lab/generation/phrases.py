"""Cut an English line where the singer breathes, and put the Czech phrases together again.

Short phrases translate better than long lines, and their breaks stay on the same notes.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from lyrics_lab.generation.names import WORD, is_ordinary
from lyrics_lab.prosody import english

LONG_LINE = 11  # syllables from which a line is cut at a comma
SHORTEST_PART = 4
LONGEST_PHRASE = 20
_VOCABLE = re.compile(
    r"o+h+|oo+|a+h+|aa+|u+h+|u+m+|h+m+|m{2,}h?m*|(?:[ldn]a+h?|ha+h?|ba|fa|sha|tra)+|ye+a+h+"
    r"|wh?o+a+h?|wh?oo+h?|hoo+|ho|hey+|doo+|dum|ay|yo"
)
_TOKEN = re.compile(r"\S+")


@dataclass(frozen=True)
class Phrase:
    """Phrases with the same words and syllables are equal, and are sung the same way."""

    words: tuple[str, ...]
    syllables: int
    text: str = field(compare=False)
    names: tuple[str, ...] = field(compare=False, default=())

    @property
    def is_vocable(self) -> bool:
        return all(map(_VOCABLE.fullmatch, self.words))


def phrases(text: str, syllables: int, names: Collection[str] = ()) -> list[Phrase]:
    """A line's phrases. The longest takes up any difference from the usual syllable count.

    >>> [(p.text, p.syllables) for p in phrases("Oh, hold on, hold on", 5)]
    [('Oh,', 1), ('hold on,', 2), ('hold on', 2)]
    """
    parts = [_phrase(" ".join(part), names) for run in _runs(text) for part in _cut(run, names)]
    if all(part.is_vocable for part in parts):  # or no words at all
        return [replace(_phrase(text, names), syllables=syllables)]
    longest = max(range(len(parts)), key=lambda i: (not parts[i].is_vocable, parts[i].syllables, i))
    size = parts[longest].syllables + syllables - sum(part.syllables for part in parts)
    if size < 1 or size < parts[longest].syllables - 2 > 0 and len(parts) > 1:
        return [replace(_phrase(text, names), syllables=syllables)]
    parts[longest] = replace(parts[longest], syllables=size)
    return parts


def join(parts: Sequence[Phrase], czech: Sequence[str]) -> str:
    """One line, with a capital at the start of each sentence and the English's ? and !."""
    line, new_sentence = "", True
    for place, (part, text) in enumerate(zip(parts, czech, strict=True)):
        mark = re.search(r"([.?!]?)[\"”’')\]]*$", part.text)[1]  # type: ignore[index]
        if place + 1 == len(parts):
            mark = mark.strip(".")
        elif not mark:
            chant = part.is_vocable and parts[place + 1].is_vocable
            bound = czech[place + 1].split()[0] in ("a", "i") or text in ("a", "i", "ale")
            mark = "" if chant or bound else ","
        line += (text[0].upper() + text[1:] if new_sentence else text) + mark + " "
        new_sentence = mark in (".", "?", "!")
    return line.strip()


def _phrase(text: str, names: Collection[str]) -> Phrase:
    named = (w for w in WORD.findall(text) if w.lower() in names and not w.islower())
    written = tuple(dict.fromkeys(w.title() if w.isupper() else w for w in named))
    written = tuple(name for name in written if not _VOCABLE.fullmatch(name.lower()))
    return Phrase(tuple(english.words(text)), english.count(text), text, written)


def _runs(text: str) -> list[list[str]]:
    """Stretches of words, cut around vocables and after sentences."""
    runs: list[list[str]] = []
    was_vocable = None
    for token in _TOKEN.findall(text):
        words = english.words(token)
        vocable = all(map(_VOCABLE.fullmatch, words))
        sentence = runs and re.search(
            r"(?:[?!]|(?<!\b[A-Z])(?<!\b[DM][rs])(?<!Mrs)(?<!St)(?<!\.)\.)$", runs[-1][-1]
        )
        if words and (vocable != was_vocable or sentence):
            runs.append([])
            was_vocable = vocable
        if runs:
            runs[-1].append(token)
    return runs


def _cut(run: list[str], names: Collection[str]) -> list[list[str]]:
    """Halve a run that repeats itself, or that is long and has a break near its middle."""
    words = [tuple(english.words(token)) for token in run]
    sizes = [english.count(token) for token in run]
    if all(_VOCABLE.fullmatch(word) for token in words for word in token):
        return [run]
    for size in range(1, len(run) // 2 + 1):
        if words == words[:size] * (len(run) // size):
            return [p for i in range(0, len(run), size) for p in _cut(run[i : i + size], names)]
    inner = [i for i in range(1, len(run)) if min(sum(sizes[:i]), sum(sizes[i:])) >= SHORTEST_PART]
    marked = [i for i in inner if run[i - 1][-1] in ",;:–—-" or _opens_clause(run, i, names)]
    cuts = marked if sum(sizes) >= LONG_LINE else []
    if not cuts and sum(sizes) > LONGEST_PHRASE:
        cuts = [i for i in inner if run[i].lower() in english.WEAK_WORDS] or inner
    if not cuts:
        return [run]
    cut = min(cuts, key=lambda i: abs(sum(sizes[:i]) - sum(sizes[i:])))
    return _cut(run[:cut], names) + _cut(run[cut:], names)


def _opens_clause(run: list[str], place: int, names: Collection[str]) -> bool:
    """Two lines that were typed as one keep the second one's capital."""
    word = WORD.match(run[place])
    plain = word and word[0].istitle() and word[0] != "I" and word[0].lower() not in names
    return bool(word and plain and not run[place - 1][0].isupper() and is_ordinary(word[0]))
