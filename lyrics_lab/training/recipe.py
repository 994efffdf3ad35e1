"""The recipe of the bundled translator: what it reads, how often, and at what rate."""

import random
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wordfreq import get_frequency_dict

from lyrics_lab.models.codec import SETTINGS_FILE, tokens
from lyrics_lab.training.corpus import Corpus, czech_counts, read_corpus
from lyrics_lab.training.examples import Example, swap_names
from lyrics_lab.training.fine_tune import fine_tune, is_finished
from lyrics_lab.training.ranking import fit_reranker
from lyrics_lab.training.warm_start import warm_start
from lyrics_lab.training.word_lists import write_word_lists


@dataclass(frozen=True)
class Stage:
    passes: dict[str, float]  # over each part of the corpus
    rates: tuple[float, float]


STAGES = (
    Stage(
        {"lyrics": 2, "everyday": 2, "written": 2, "dictionary": 3, "prose": 1.5, "verse": 0.5},
        (1e-3, 8e-4),
    ),
    Stage({"lyrics": 1.4, "everyday": 0.7, "dictionary": 0.7, "prose": 0.4}, (8e-4, 6e-4)),
    Stage({"lyrics": 2.8, "everyday": 0.5}, (6e-4, 0.0)),
)


def build(data: Path, public: Path, output: Path) -> Path:
    """Train from the start, skipping the stages that are done. Returns the finished folder."""
    corpus = read_corpus([data / "lyric_lines.tsv"], public)
    folder = output / "stage0"
    if not (folder / SETTINGS_FILE).exists():
        start(corpus, folder)
    for number, stage in enumerate(STAGES, 1):
        base, folder = folder, output / f"stage{number}"
        if not is_finished(folder):
            examples = mix(corpus, stage.passes, random.Random(number))
            losses = fine_tune(
                base, examples, folder, held_out=corpus.held_out, rates=stage.rates, seed=number
            )
            print(f"Stage {number}: {losses}", file=sys.stderr)
    write_word_lists(corpus, folder)
    fit_reranker(corpus, data / "rated_drafts.tsv", folder)
    return folder


def mix(corpus: Corpus, passes: dict[str, float], rng: random.Random) -> list[Example]:
    mixed: list[Example] = []
    for name, times in passes.items():
        part = getattr(corpus, name)
        mixed += part * int(times) + rng.sample(part, round(len(part) * (times % 1)))
    names = {name for e in corpus.lyrics + corpus.everyday + corpus.written for name in e.names}
    return list(swap_names(mixed, sorted(names), rng))


def start(corpus: Corpus, folder: Path) -> None:
    parallel = corpus.lyrics * 2 + corpus.everyday + corpus.written + corpus.dictionary
    english = Counter(word for example in parallel for word in tokens(example.english))
    # Words that no example has keep their place beside their Czech, from the donor.
    english.update({w: int(f * 2e6) for w, f in get_frequency_dict("en").items() if f > 5e-7})
    warm_start(folder, czech_counts(parallel + corpus.prose), english)
