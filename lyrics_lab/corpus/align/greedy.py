"""The thesis's aligner (4.1.1), kept as a baseline."""

from lyrics_lab.corpus.align.words import Gap, Pair, Words, count


def _ends(words: Words) -> list[int]:
    """Where a pair may end: with the current line, at a mark inside it, or with the next line."""
    lines = [i for i, word in enumerate(words, 1) if word.gap >= Gap.LINE][:2]
    return [lines[0], *(i for i in range(1, lines[0]) if words[i - 1].gap), *lines[1:]]


def align_greedily(english: Words, czech: Words) -> list[Pair]:
    """Take the closest syllable counts, one pair at a time, and never look back.

    Where the thesis waits for a person, at a difference over one syllable, the pair is stuck.
    """
    pairs = []
    while english and czech:
        off, _, i, j = min(
            (abs(count(english[:i]) - count(czech[:j])), left + right, i, j)
            for left, i in enumerate(_ends(english))
            for right, j in enumerate(_ends(czech))
        )
        pairs.append(Pair(english[:i], czech[:j], stuck=off > 1))
        english, czech = english[i:], czech[j:]
    return pairs + [Pair(english, czech)] * bool(english or czech)
