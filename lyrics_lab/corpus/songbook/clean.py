"""What a songbook drops beyond what every reader does: stubs, other languages, endless lines."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from lyrics_lab.corpus.songbook.segment import MOST
from lyrics_lab.formats.sheet import Removal
from lyrics_lab.prosody import czech
from lyrics_lab.prosody.identify import foreign_language, without_diacritics
from lyrics_lab.song import Song

MAX_SYLLABLES = 18  # a hexameter fits
_MIN_PIECE = 3  # syllables on each side of a cut
_PLAYERS_NOTE = re.compile(
    r"(?i:\b(?:předehr|mezihr|dohr)[aouy]\b(?! [a-zá-ž]{3})|\bkapodastr|\btranspo[zn])|^CD\b"
    r"|\w\.(?:cz|sk|com)\b"
)
_DOTS = re.compile(r"(?:\.\.|…)\W*$")
_PAUSE = re.compile(r"(?<=[,.;:!?…–—])\s+|(?<=[,.;:!?…][“\"])\s+|(?<=\s-)\s+")


def _spoken(text: str) -> str:
    return " ".join(czech.words(text))


def _is_title(stanza: list[str], title: str) -> bool:
    """Whether the opening stanza only names the song, perhaps with its singer."""
    name, *parts = (
        without_diacritics(_spoken(part))
        for part in (title, *stanza, *re.split(" [-–] ", stanza[0]))
    )
    sentence = len(stanza) == 2 and (stanza[0][-1] in ",." or stanza[1][0].islower())
    return len(stanza) <= 2 and not sentence and name in parts


def _is_stub(line: str, alone: bool, earlier: Iterable[str]) -> bool:
    """Whether the line is the start of a refrain, trailing off to say "sing it again"."""
    if not _DOTS.search(line):
        return False
    start = _spoken(line)
    return start in ("r", "ref", "refrén") or any(
        (other + " ").startswith(start + " ") and (alone or other != start)
        for other in map(_spoken, islice(earlier, 200))
    )


def split_line(line: str) -> list[str]:
    """A line cut at punctuation near its middle until every piece is short, or cannot be cut.

    >>> split_line("Když jsem šel domů přes pole, potkal jsem u potoka starého vodníka")
    ['Když jsem šel domů přes pole,', 'potkal jsem u potoka starého vodníka']
    """
    total = czech.count(line)
    if total <= MAX_SYLLABLES:
        return [line]
    cuts = [(czech.count(line[: pause.end()]), pause.end()) for pause in _PAUSE.finditer(line)]
    smaller, cut = max(((min(size, total - size), cut) for size, cut in cuts), default=(0, 0))
    if smaller < _MIN_PIECE:
        return [line]
    return split_line(line[:cut].strip()) + split_line(line[cut:])


def clean(song: Song) -> tuple[list[list[str]], list[Removal]]:
    """A song's distinct stanzas of singable Czech lines, and what was dropped."""
    stanzas: dict[str, list[str]] = {}
    removed = []
    earlier: list[str] = []
    for number, section in enumerate(song.sections):
        texts = section.texts
        kept: list[str] = []
        heading = number == 0 and len(song.sections) > 1 and _is_title(texts, song.title)
        # In a foreign stanza a line must show that it is Czech; elsewhere, that it is not.
        margin = -1 if foreign_language("\n".join(texts), margin=6) else 4
        for place, line in enumerate(texts, 1):
            may_be_stub = place == len(texts) or len(texts) > MOST  # where a stanza could end
            if heading or _PLAYERS_NOTE.search(line):
                removed.append(Removal("metadata", line))
            elif may_be_stub and _is_stub(line, len(texts) == 1, chain(earlier, kept[:-2])):
                removed.append(Removal("refrain stub", line))
            elif foreign_language(line, margin):
                removed.append(Removal("not Czech", line))
            else:
                for piece in split_line(line):
                    size = czech.count(piece)
                    if 0 < size <= MAX_SYLLABLES:
                        kept.append(piece)
                    else:
                        removed.append(Removal("line too long" if size else "no words", piece))
        earlier += kept
        if kept and stanzas.setdefault(_spoken(" ".join(kept)), kept) is not kept:
            removed += [Removal("duplicate", line) for line in kept]
    return list(stanzas.values()), removed
