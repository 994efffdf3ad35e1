"""From an English song to its cover."""

import re
from dataclasses import replace
from pathlib import Path

from tqdm.auto import tqdm

from lyrics_lab import formats, prosody
from lyrics_lab.errors import InputError
from lyrics_lab.generation.names import find_names
from lyrics_lab.generation.result import Cover
from lyrics_lab.generation.writer import Settings, Writer, Written
from lyrics_lab.models.loading import load_model
from lyrics_lab.song import Line, Section, Song

MAX_LINES = 1000
MAX_SYLLABLES = 150


def cover(
    song: Song | str | Path,
    *,
    model: str | Path | None = None,
    seed: int = 0,
    rhyme_worth: float = Settings.rhyme_worth,
    beams: int = Settings.beams,
    device: str | None = None,
    progress: bool = True,
) -> Cover:
    """Czech lyrics with the syllables and rhymes of an English song.

    `song` is lyrics, a file's path, or a `Song`, whose counts and rhymes are kept where set.
    `model` is a folder or a Hugging Face id. Each `seed` gives its own version, every time.
    `rhyme_worth` is how much worse, in nats, two lines may get in order to rhyme.
    """
    settings = Settings(rhyme_worth=rhyme_worth, beams=beams, seed=seed)
    english = prepare(song)
    writer = Writer(load_model(model, device), settings, find_names(x.text for x in english.lines))
    sections, faults = [], []
    with tqdm(total=len(english.lines), unit="line", leave=False, disable=not progress) as bar:
        for section in english.sections:
            written = writer.write(section.lines, bar.update)
            sections.append(_czech_section(section, written))
            faults += _faults(section, sections[-1], written)
    return Cover(english, Song(tuple(sections), english.title), tuple(faults))


def prepare(song: Song | str | Path) -> Song:
    """The analysed English, or the reason why it cannot be covered."""
    if isinstance(song, Path) or (isinstance(song, str) and _is_file_name(song)):
        song = formats.read_song(song)
    elif isinstance(song, str):
        song = formats.parse_song(song)
    elif not isinstance(song, Song):
        raise InputError(f"A song is text, a path or a Song, not {type(song).__name__}.")
    if not 0 < len(song.lines) <= MAX_LINES:
        raise InputError(f"The song has {len(song.lines)} lines; it needs 1 to {MAX_LINES}.")
    for number, line in enumerate(song.lines, 1):
        formats.check_line(line.text, f"Line {number}")
        if not line.text.strip():
            raise InputError(f"Line {number} is empty.")
        if (line.syllables or 0) > MAX_SYLLABLES:
            raise InputError(f"Line {number} has more than {MAX_SYLLABLES} syllables.")
    if prosody.guess_language("\n".join(line.text for line in song.lines)) == "cs":
        raise InputError("The lyrics look Czech. A cover starts from English lyrics.")
    song = prosody.analyse(song, "en")
    if not any(prosody.count_syllables(line.text, "en") for line in song.lines):
        raise InputError("The lyrics have no English words.")
    return song


def _is_file_name(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)[^\n]*\w\.(?:txt|lrc|cho|chordpro|crd|musicxml|xml|mxl)", text))


def _czech_section(english: Section, written: list[Written]) -> Section:
    """Rhymes are heard afresh in the Czech, and take the English's labels where they agree."""
    heard = prosody.rhyme_scheme([line.text for line in written], "cs")
    labels: dict[str, str] = {}
    for sound, line in sorted(
        zip(heard, english.lines, strict=True), key=lambda p: -heard.count(p[0])
    ):
        label = line.rhyme or ""
        while sound not in labels and label in labels.values():
            label += "′"
        labels.setdefault(sound, label)
    lines = (Line(w.text, w.syllables, labels[s]) for w, s in zip(written, heard, strict=True))
    return replace(english, lines=tuple(lines))


def _faults(english: Section, czech: Section, written: list[Written]) -> list[tuple[str, ...]]:
    pairs = list(zip(english.lines, czech.lines, strict=True))
    ends = [prosody.words(line.text, "en")[-1:] for line in english.lines]
    faults = []
    for place, (source, line) in enumerate(pairs):
        found = [f"lost the name {name}" for name in written[place].lost_names]
        if line.syllables != source.syllables:
            found.append(f"syllables: {line.syllables} for {source.syllables}")
        if written[place].untranslated:
            found.append("left in English")
        partners = [
            other
            for (original, other), end in zip(pairs, ends, strict=True)
            if original.rhyme == source.rhyme and end != ends[place]
        ]
        if partners and all(other.rhyme != line.rhyme for other in partners):
            found.append("no rhyme")
        faults.append(tuple(found))
    return faults
