"""The accuracy that the documentation promises, on public corpora."""

import json
from itertools import combinations
from statistics import mean

import pytest

from lyrics_lab import formats, prosody


def rows(shared, name):
    return list(map(json.loads, (shared / "gold" / f"{name}.jsonl").read_bytes().splitlines()))


def test_czech_syllables(shared):
    right = [
        prosody.count_syllables(line, "cs") == len(bits)
        for row in rows(shared, "czech_verse")
        for line, bits in zip(row["lines"], row["stress"], strict=True)
    ]
    assert mean(right) >= 0.995


def test_english_syllables(shared):
    right = [
        prosody.count_syllables(line, "en") == size
        for row in rows(shared, "english_hymns")
        for stanza in row["stanzas"]
        for line, size in zip(stanza, row["syllables"], strict=True)
    ]
    assert mean(right) >= 0.92


@pytest.mark.parametrize(
    ("language", "name", "field", "target"),
    [("cs", "czech_verse", "rhyme", 0.96), ("en", "english_rhyme", "scheme", 0.93)],
)
def test_rhyme_f1(shared, language, name, field, target):
    both = either = 0
    for row in rows(shared, name):
        labels = zip(prosody.rhyme_scheme(row["lines"], language), row[field], strict=True)
        for (ours, gold), (other, other_gold) in combinations(labels, 2):
            found, true = ours == other, gold is not None and gold == other_gold
            both, either = both + (found and true), either + found + true
    assert 2 * both / either >= target


def test_lyric_files(shared, tmp_path):
    for row in rows(shared, "lyric_files"):
        (tmp_path / "song").write_bytes(row["text"].encode(row["encoding"]))
        sections = prosody.analyse(formats.read_song(tmp_path / "song"), row["lang"]).sections
        found = {
            "sections": [section.texts for section in sections],
            "syllables": [[line.syllables for line in section.lines] for section in sections],
            "rhyme": ["".join(line.rhyme for line in section.lines) for section in sections],
        }
        assert row | {key: found[key] for key in found if key in row} == row
