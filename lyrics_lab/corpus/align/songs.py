"""Two songs in and pairs out, once it is clear that they are the two sides of one song."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lyrics_lab import formats, prosody
from lyrics_lab.corpus.align import glossary
from lyrics_lab.corpus.align.automatic import align_words
from lyrics_lab.corpus.align.greedy import align_greedily
from lyrics_lab.corpus.align.words import LANGUAGES, Pair, count, join, song_words
from lyrics_lab.errors import InputError
from lyrics_lab.formats.files import describe
from lyrics_lab.song import Song

MAX_WORDS = 2_000  # on a side; time and memory grow with the product of the two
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


def _check_related(pairs: Sequence[Pair], names: Sequence[str]) -> None:
    """Any two texts can be cut to fit, but only with much doubt and few words in common."""
    found = [pair for pair in pairs if not pair.aside]
    size, stuck = len(found), sum(pair.stuck for pair in found)
    # Between two words of a pair: about 0.1 nats in a translation, and 0.01 by chance.
    shared = np.concatenate([[0], *(_links(pair).flat for pair in found)]).mean()
    doubtful = count(join(found).english) > 24 and stuck >= 0.45 * size
    if not found or (doubtful and shared < 0.04) or (size > 20 and shared < 0.01):
        raise Mismatch(
            f"{names[0]} and {names[1]} seem to be unrelated songs: of {size} pairs, {stuck} are "
            "doubtful, and few words translate each other."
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
