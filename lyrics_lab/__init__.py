"""Turn English songs into Czech lyrics that can be sung to the same tune."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lyrics_lab.errors import InputError
from lyrics_lab.song import Line, Section, Song

if TYPE_CHECKING:
    from lyrics_lab.formats import parse_song, read_song
    from lyrics_lab.generation.covering import cover
    from lyrics_lab.generation.result import Cover
    from lyrics_lab.prosody import analyse

__all__ = [
    "Cover",
    "InputError",
    "Line",
    "Section",
    "Song",
    "analyse",
    "cover",
    "parse_song",
    "read_song",
]
_HOMES = {
    "Cover": "generation.result",
    "analyse": "prosody",
    "cover": "generation.covering",
    "parse_song": "formats",
    "read_song": "formats",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that each command and each rater's kernel loads only its own part."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
