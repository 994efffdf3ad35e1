"""Two songs in and pairs out, once it is clear that they are the two sides of one song."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lyrics_lab import formats, prosody
from lyrics_lab.corpus.align import glossary
from lyrics_lab.corpus.align.automatic import align_words
from lyrics_lab.corpus.align.greedy import align_greedily
from lyrics_lab.corpus.align.weights import UNRELATED
from lyrics_lab.corpus.align.words import LANGUAGES, QUATRAIN, Pair, join, song_words
from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import describe
from lyrics_lab.song import Song

MAX_WORDS = 2_000  # on a side; time and memory grow with the product of the two
REFUSAL_ODDS = 3  # that two songs are unrelated; refusing a true pair is the worse mistake
METHODS = {"whole-song": align_words, "greedy": align_greedily}


class Mismatch(InputError):
    """The texts seem not to be an English song and its Czech version. `force` overrules this."""


def _check_languages(texts: Sequence[str], names: Sequence[str]) -> None:
    first, second = map(prosody.guess_language, texts)
    if first == "cs" and second == "en":
        raise Mismatch(f"The languages are swapped: {names[0]} is Czech and {names[1]} is English.")
    if first == "cs":
        raise Mismatch(f"{names[0]} should be English, but it is Czech.")
    if second == "en":
        raise Mismatch(f"{names[1]} should be Czech, but it is English.")


def _links(pair: Pair) -> np.ndarray:
    return glossary.links(*([glossary.stem(word.text) for word in side] for side in pair.sides))


def signs(pairs: Sequence[Pair]) -> list[float]:
    """Any two texts can be cut to fit, but with misfits, doubt and few words in common."""
    found = [pair for pair in pairs if not pair.aside]
    used = np.divide(join(found).syllables, np.maximum(join(pairs).syllables, 1)).max()
    fitting = np.mean([left == right for left, right in (pair.syllables for pair in found)])
    stuck = np.mean([pair.stuck for pair in found])
    shared = np.log(0.01 + np.concatenate([_links(pair).flat for pair in found]).mean())
    return [1.0, *map(float, (used, fitting, stuck, shared))]


def _check_related(pairs: Sequence[Pair], names: Sequence[str]) -> None:
    enough = min(join(pairs).syllables) > QUATRAIN  # to judge by
    nothing = all(pair.aside for pair in pairs)
    if nothing or (enough and np.dot(UNRELATED, signs(pairs)) > np.log(REFUSAL_ODDS)):
        raise Mismatch(
            f"{names[0]} and {names[1]} seem to be unrelated songs: their lines fit badly, "
            "and few words translate each other."
        )


def align(
    english: Song,
    czech: Song,
    *,
    method: str = "whole-song",
    force: bool = False,
    names: Sequence[str] = ("the English song", "the Czech song"),
) -> list[Pair]:
    """Every word of both songs, in order, in pairs or set aside. `names` are for messages.

    >>> english = formats.parse_song("The night is long, the road is cold")
    >>> czech = formats.parse_song("Tak dlouhá noc\\na cestou mráz")
    >>> [pair.texts for pair in align(english, czech)]
    [['The night is long,', 'Tak dlouhá noc'], ['the road is cold', 'a cestou mráz']]
    """
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}: choose {' or '.join(METHODS)}.")
    texts = ["\n".join(line.text for line in song.lines) for song in (english, czech)]
    for text, name in zip(texts, names, strict=True):
        if not (size := len(text.split())):
            raise InputError(f"There are no lyrics in {name}.")
        if size > MAX_WORDS:
            raise InputError(
                f"There are {size} words in {name}, and the limit is {MAX_WORDS}. "
                "Align one song at a time."
            )
    sides = list(map(song_words, (english, czech), LANGUAGES))
    if force:
        return METHODS[method](sides[0], sides[1])
    _check_languages(texts, names)
    pairs = align_words(sides[0], sides[1])
    _check_related(pairs, names)
    return pairs if method == "whole-song" else METHODS[method](sides[0], sides[1])


def align_files(
    english: str | Path, czech: str | Path, *, method: str = "whole-song", force: bool = False
) -> list[Pair]:
    """`align` for two lyric files in any supported format."""
    songs = formats.read_song(english), formats.read_song(czech)
    return align(*songs, method=method, force=force, names=(describe(english), describe(czech)))
