"""Sections of 3 to 8 lines, cut and joined so that like sounds stay together (thesis 4.2.2)."""

from itertools import groupby

from lyrics_lab.prosody.repetition import distinct_2, running_distinct_2

FEWEST, MOST = 3, 8


def split(lines: list[str]) -> list[list[str]]:
    """A long stanza cut, again and again, where its two parts' distinct-2 sum is lowest."""
    sections, waiting = [], [lines]
    while waiting:
        block = waiting.pop()
        if len(block) <= MOST:
            sections.append(block)
            continue
        heads = list(running_distinct_2(block, "cs"))
        tails = list(running_distinct_2(reversed(block), "cs"))[::-1]
        cut = min(range(FEWEST, len(block) - FEWEST + 1), key=lambda at: heads[at - 1] + tails[at])
        waiting += [block[cut:], block[:cut]]
    return sections


def _join(stanzas: list[list[str]]) -> list[list[str]]:
    """Each short stanza joined to a neighbour: one with room, then the one that sounds alike."""
    joined: list[list[str]] = []
    waiting = stanzas[::-1]
    while waiting:
        stanza = waiting.pop()
        if len(stanza) >= FEWEST or not (joined or waiting):
            joined.append(stanza)
        elif not waiting or (joined and _cost(joined[-1] + stanza) <= _cost(stanza + waiting[-1])):
            joined[-1] = joined[-1] + stanza
        else:
            waiting[-1] = stanza + waiting[-1]
    return joined


def _cost(lines: list[str]) -> tuple[int, float]:
    return (len(lines), 1) if len(lines) > MOST else (0, distinct_2(lines, "cs"))


def segment(stanzas: list[list[str]]) -> list[list[str]]:
    """The same lines in the same order. Only a song of under three lines yields a short section."""
    pooled: list[list[str]] = []
    for single, run in groupby(stanzas, key=lambda stanza: len(stanza) == 1):
        # A blank after every line says nothing about where the stanzas end.
        alike = list(run)
        pooled += [[line for (line,) in alike]] if single else alike
    return [section for stanza in _join(pooled) for section in split(stanza)]
