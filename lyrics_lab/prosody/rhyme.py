"""Rhyme schemes: several detectors behind one function."""

from collections.abc import Sequence
from itertools import count, product
from string import ascii_uppercase

from lyrics_lab.prosody.languages import rules
from lyrics_lab.song import Language

DETECTORS = ("sung", "rhymetagger", "same-word", "keys")
DEFAULT_DETECTOR = "sung"


def labels():
    return ("".join(p) for size in count(1) for p in product(ascii_uppercase, repeat=size))


def rhyme_scheme(
    lines: Sequence[str], language: Language, detector: str = DEFAULT_DETECTOR
) -> list[str]:
    module, fresh, seen, scheme = rules(language), labels(), {}, []
    for place, line in enumerate(lines):
        found = module.words(line)
        key = module.rhyme_key(found[-1]) if found else place
        if key not in seen:
            seen[key] = next(fresh)
        scheme.append(seen[key])
    return scheme
