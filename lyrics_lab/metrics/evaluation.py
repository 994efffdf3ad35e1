"""Systems in, a tidy table of scores out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from unicodedata import normalize

import pandas as pd
from tqdm.auto import tqdm

from lyrics_lab.errors import InputError
from lyrics_lab.metrics import form, wording
from lyrics_lab.metrics.covers import Covered, Rows, read_covers, read_references

DETECTOR = "same-word"  # the thesis's, and not the one that the search is guided by
THESIS_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
LANGUAGE_MODEL = "FacebookAI/xlm-roberta-base"
CHUNK = 1000  # sections scored together

_RHYME = {
    "rhyme_scheme_agree": form.rhyme_agreement,
    "rhyme_accuracy": form.rhyme_accuracy,
    "true_rhymes_kept": form.true_rhymes_kept,
}
_FORM = {
    "syll_dist": form.syllable_distance,
    "syll_acc": form.syllable_accuracy,
    **_RHYME,
    "phon_rep_dif": form.repetition_difference,
    "stress_match": form.stress_match,
    "singability_dist": form.singability_distance,
}
_WORDING = {"unknown_words": wording.unknown_words, "bleu2gram": wording.bleu, "chrf": wording.chrf}
_MEANING = ("semantic_sim", "keyword_sim", "line_keyword_sim")
_ADDED = ("true_rhymes_kept", "stress_match", "singability_dist", "unknown_words", "naturalness")
METRICS = (*_FORM, *_WORDING, *_MEANING, "naturalness")
GROUPS = {
    "form": tuple(_FORM),
    "wording": tuple(_WORDING),
    "meaning": _MEANING,
    "thesis": tuple(name for name in METRICS if name not in _ADDED),
    "default": METRICS[:-1],  # naturalness takes many times longer than all of these
    "all": METRICS,
}
Scorer = Callable[[Sequence[Covered]], Iterable[float]]


def evaluate(
    systems: Mapping[str, Rows] | Iterable[str | Path] | str | Path,
    metrics: str | Iterable[str] = "default",
    *,
    reference: Rows | None = None,
    detector: str = DETECTOR,
    embedder: str | None = None,
    translator: str | None = None,
    language_model: str = LANGUAGE_MODEL,
    progress: bool = False,
) -> pd.DataFrame:
    """The columns id, system, metric and value, with `attrs["signature"]`. NaN is no score.

    `systems` is covers files, or names with their files or rows. `metrics` names metrics or
    `GROUPS`. `reference` is the covers that BLEU and chrF compare with.

    >>> row = {"id": 1, "english": ["Good night", "Sleep"], "czech": ["Dobrou noc", "Spi"]}
    >>> evaluate({"mine": [row]}, "syll_acc")
      id system    metric  value
    0  1   mine  syll_acc    0.5
    """
    names = _chosen(metrics)
    references = None if reference is None else read_references(reference)
    covers = [
        (system, cover)
        for system, rows in _systems(systems).items()
        for cover in read_covers(system, rows, references, detector)
    ]
    if not covers:
        raise InputError("There are no systems to evaluate.")
    scorers, settings = _scorers(names, embedder, translator, language_model)
    if _RHYME.keys() & names:
        settings["rhyme"] = detector
    scores = []
    with tqdm(total=len(covers) * len(names), unit="score", disable=not progress) as bar:
        for name in names:
            for start in range(0, len(covers), CHUNK):
                chunk = covers[start : start + CHUNK]
                values = zip(chunk, scorers[name]([cover for _, cover in chunk]), strict=True)
                scores += [(cover.id, system, name, float(x)) for (system, cover), x in values]
                bar.update(len(chunk))
    table = pd.DataFrame(scores, columns=["id", "system", "metric", "value"])
    settings = {"lyrics-lab": version("lyrics-lab"), **settings}
    table.attrs["signature"] = "|".join(f"{key}:{value}" for key, value in settings.items())
    return table


def _chosen(metrics: str | Iterable[str]) -> list[str]:
    asked = [x.strip() for x in (metrics.split(",") if isinstance(metrics, str) else metrics)]
    for name in asked or [""]:
        if name not in (*METRICS, *GROUPS):
            raise InputError(f"There is no metric {name!r}: try {', '.join((*METRICS, *GROUPS))}.")
    return list(dict.fromkeys(name for group in asked for name in GROUPS.get(group, [group])))


def _systems(given: Mapping[str, Rows] | Iterable[str | Path] | str | Path) -> Mapping[str, Rows]:
    if isinstance(given, Mapping):
        return given
    systems: dict[str, Rows] = {}
    for path in [given] if isinstance(given, str | Path) else given:
        if (name := normalize("NFC", Path(path).stem)) in systems:
            raise InputError(f"{path}: the name {name!r} is taken. Rename the file.")
        systems[name] = path
    return systems


def _scorers(
    names: list[str], embedder: str | None, translator: str | None, language_model: str
) -> tuple[dict[str, Scorer], dict[str, str]]:
    """The scorers and what the signature says of them. Only the models asked for are loaded."""
    scorers: dict[str, Scorer] = {n: partial(map, f) for n, f in (_FORM | _WORDING).items()}
    settings = {}
    if {"bleu2gram", "chrf"} & {*names}:
        settings["sacrebleu"] = version("sacrebleu")
    if "unknown_words" in names:
        settings["wordfreq"] = version("wordfreq")
    if {*_MEANING, "naturalness"} & {*names}:
        from lyrics_lab.metrics import networks  # imports torch

        settings["precision"] = str(networks.DTYPE).removeprefix("torch.")
    if {*_MEANING} & {*names}:
        from lyrics_lab.metrics.meaning import Embedder, Meaning, keywords

        embedder = embedder or (THESIS_EMBEDDER if translator else keywords.MODEL)
        translate = networks.BackTranslator(translator) if translator else None
        meaning = Meaning(Embedder(embedder), translate)
        scorers |= {name: getattr(meaning, name) for name in _MEANING}
        settings |= {"embedder": embedder, "translator": translator or "none"}
    if "naturalness" in names:
        scorers["naturalness"] = networks.LanguageModel(language_model).naturalness
        settings["language-model"] = language_model
    return scorers, settings
