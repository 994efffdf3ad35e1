"""The text that the bundled translator learns from. Its model card credits each source."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordfreq import get_frequency_dict

from lyrics_lab.models.codec import tokens
from lyrics_lab.training import examples
from lyrics_lab.training.examples import Example
from lyrics_lab.training.gloss import gloss, learn_glossary

EVERYDAY = ("tatoeba", "tatoeba_pivot")
WRITTEN = ("book_hound", "book_quo_vadis", "book_romeo_juliet", "book_shrew", "ntrex", "ud_pud")
CZECH_PROSE = ("tatoeba_cs", "common_voice_cs", "prose_pd", "capek_rur")


@dataclass(frozen=True)
class Corpus:
    lyrics: list[Example]
    held_out: list[Example]
    everyday: list[Example]
    written: list[Example]
    dictionary: list[Example]
    prose: list[Example]  # Czech with an English gloss
    verse: list[Example]  # likewise
    czech: list[str]  # every line of Czech alone, glossed or not


def read_corpus(lyric_files: Iterable[Path], folder: Path) -> Corpus:
    """`folder` has the public text: parallel in open/, and Czech alone in czech/."""

    def pairs(names: Iterable[str], style: examples.Style) -> list[Example]:
        paths = (folder / "open" / f"{name}.tsv.gz" for name in names)
        return [example for path in paths for example in examples.read_pairs(path, style)]

    lyrics = [example for path in lyric_files for example in examples.read_lyric_lines(path)]
    parts = [lyrics, pairs(EVERYDAY, "close"), pairs(WRITTEN, "prose")]
    ordinary = ordinary_words(example for part in parts for example in part)
    lyrics, everyday, written = ([examples.mark_names(e, ordinary) for e in p] for p in parts)
    held_out = [example for example in lyrics if examples.is_held_out(example)]
    lyrics, everyday = ([e for e in p if not examples.is_held_out(e)] for p in (lyrics, everyday))
    dictionary = [e for e in pairs(["dict_wiktionary"], "prose") if _is_common(e)]

    glossary, rng = learn_glossary(lyrics + everyday + written + dictionary), random.Random(0)
    known = {example.czech[0][0] for example in everyday}
    prose = [line for line in dict.fromkeys(_prose(folder / "czech")) if line not in known]
    verse = list(_verse(folder / "czech" / "verse.jsonl.gz"))
    told, sung = (
        examples.usable(gloss(x, glossary, rng)) for x in (prose, filter(_is_modern, verse))
    )
    return Corpus(lyrics, held_out, everyday, written, dictionary, told, sung, prose + verse)


def inner_words(texts: Iterable[str]) -> Counter[str]:
    """Words as they are written inside a sentence, where a capital means something."""
    return Counter(word for text in texts for word in re.findall(r"(?<=[\w,] )[^\W\d_]+", text))


def ordinary_words(corpus: Iterable[Example]) -> set[str]:
    """English words that are seldom capitalised inside a sentence."""
    inside = inner_words(example.english for example in corpus)
    return {
        word for word, count in inside.items() if word.islower() and count > inside[word.title()]
    }


def czech_counts(corpus: Sequence[Example]) -> Counter[str]:
    return Counter(word for e in corpus for text, _ in e.czech for word in tokens(text))


def _is_common(entry: Example) -> bool:
    english, czech = get_frequency_dict("en"), get_frequency_dict("cs")
    return all(english.get(word, 0) > 2e-7 for word in entry.english.split()) and all(
        czech.get(word, 0) > 3e-7 for word in entry.czech[0][0].split()
    )


def _is_modern(line: str) -> bool:
    frequency = get_frequency_dict("cs")
    return all(word == "," or frequency.get(word, 0) > 1.5e-6 for word in tokens(line))


def _prose(folder: Path) -> Iterator[str]:
    for name in CZECH_PROSE:
        for line in examples.read_lines(folder / f"{name}.txt.gz"):
            # Long sentences are cut where a song would break them.
            yield from re.split(r"[;:,.!?] ", line) if len(line) > 70 else [line]


def _verse(path: Path) -> Iterator[str]:
    for poem in map(json.loads, examples.read_lines(path)):
        yield from (line for stanza in poem["stanzas"] for line in stanza)
