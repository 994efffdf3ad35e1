"""Choose one draft for each phrase, so that the section rhymes at the least cost in Czech."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product

from lyrics_lab.generation.phrases import Phrase
from lyrics_lab.models.interface import Draft
from lyrics_lab.prosody.closeness import Closeness, in_czech
from lyrics_lab.prosody.czech import rhyme_key

# The share of a rhyme's worth that endings earn, with the same rhyme key and without it.
EXACT = {Closeness.FULL: 1.0, Closeness.SLANT: 0.85, Closeness.FAINT: 0.6, Closeness.NONE: 0.5}
LOOSE = {Closeness.FULL: 0.8, Closeness.SLANT: 0.2, Closeness.FAINT: 0.0, Closeness.NONE: 0.0}
ECHO = 1.5  # nats for ending two lines on one word where the English does, or against it where not
UNSEEN = -9.0  # the guessed score of an ending that a phrase has not shown
Choice = dict[Phrase, Draft]
Group = Sequence[Phrase]


@lru_cache(maxsize=1 << 16)
def rhyme_strength(a: str, b: str) -> float:
    """From 0 to 1. A word does not rhyme with itself, nor with itself behind a prefix.

    >>> [rhyme_strength("znám", word) for word in ("sám", "neznám", "znovu")]
    [1.0, 0.0, 0.0]
    """
    if a.removeprefix("ne") == b.removeprefix("ne"):
        return 0.0
    return (EXACT if rhyme_key(a) == rhyme_key(b) else LOOSE)[in_czech((a,), (b,))]


def partners(group: Group) -> list[tuple[Phrase, Phrase]]:
    """The pairs that rhyme in English on different words."""
    return [(a, b) for a, b in combinations(group, 2) if a.words[-1] != b.words[-1]]


def choose(
    drafts: Mapping[Phrase, Sequence[Draft]], groups: Sequence[Group], worth: float
) -> Choice:
    """Climb from the best drafts, changing one line or one rhyming pair at a time.

    A rhyming pair earns `worth` nats, so a rhyme that costs more than that is given up.
    """
    pairs = [pair for group in groups for pair in partners(group)]
    ends = {phrase for group in groups for phrase in group}
    order = {phrase: place for place, phrase in enumerate(drafts)}
    rhyming = [(order[a], order[b]) for a, b in pairs]
    echoes = [
        (order[a], order[b], ECHO if a.words[-1] == b.words[-1] else -ECHO)
        for a, b in combinations([phrase for phrase in drafts if phrase in ends], 2)
    ]

    def value(chosen: list[Draft]) -> float:
        rhymed = [0.0] * len(chosen)
        for a, b in rhyming:
            strength = rhyme_strength(chosen[a].words[-1], chosen[b].words[-1])
            rhymed[a], rhymed[b] = max(rhymed[a], strength), max(rhymed[b], strength)
        echo = sum(gain for a, b, gain in echoes if chosen[a].words[-1] == chosen[b].words[-1])
        return sum(draft.score for draft in chosen) + worth / 2 * sum(rhymed) + echo

    options = [_best_by_last_word(own) for own in drafts.values()]
    moves = list(_moves(options, rhyming))
    chosen = [own[0] for own in options]
    while True:
        tried = ([move.get(place, draft) for place, draft in enumerate(chosen)] for move in moves)
        if value(best := max(tried, key=value)) <= value(chosen) + 1e-9:
            return dict(zip(drafts, chosen, strict=True))
        chosen = best


def promising_endings(
    endings: Mapping[Phrase, Mapping[str, float]], group: Group, free: Group, limit: int
) -> list[tuple[Phrase, str, frozenset[str]]]:
    """The rhyme keys worth a search of their own for each `free` phrase, with its partner's word.

    `endings` scores the last words known for each phrase. A key that only one of a pair has shown
    is tried too, after the others, since the model may find its partner when told to.
    """
    by_key: dict[Phrase, dict[str, list[tuple[float, str]]]] = {}
    for phrase in group:
        by_key[phrase], top = defaultdict(list), max(endings[phrase].values())
        for word, score in endings[phrase].items():
            by_key[phrase][rhyme_key(word)].append((score - top, word))
    promise: dict[Phrase, dict[str, tuple[float, str]]] = defaultdict(dict)
    for a, b in partners(group):
        for key in {*by_key[a], *by_key[b]}:
            options = [by_key[p].get(key, []) + [(UNSEEN, "")] * (p in free) for p in (a, b)]
            for (x, left), (y, right) in product(*options):
                if (
                    strength := rhyme_strength(left, right)
                    if left and right
                    else 0.5 * (left != right)
                ):
                    for phrase, other in (a, right), (b, left):
                        known = promise[phrase].get(key, (-1e9, ""))
                        promise[phrase][key] = max(known, (x + y + 5 * strength, other))
    return [
        (phrase, key, frozenset({keys[key][1]} - {""}))
        for phrase, keys in promise.items()
        if phrase in free
        for key in sorted(keys, key=lambda key: (-keys[key][0], key))[:limit]
    ]


def _best_by_last_word(drafts: Sequence[Draft]) -> list[Draft]:
    best: dict[str, Draft] = {}
    for draft in sorted(drafts, key=lambda draft: -draft.score):
        best.setdefault(draft.words[-1], draft)
    return list(best.values())


def _moves(
    options: list[list[Draft]], rhyming: list[tuple[int, int]]
) -> Iterator[dict[int, Draft]]:
    yield from ({place: draft} for place, own in enumerate(options) for draft in own)
    for a, b in rhyming:
        for left, right in product(options[a], options[b]):
            if rhyme_strength(left.words[-1], right.words[-1]):
                yield {a: left, b: right}
