"""Lyric files and datasets, in and out."""

from lyrics_lab.formats.files import check_line, read_text
from lyrics_lab.formats.songs import parse_song, read_song

__all__ = ["check_line", "parse_song", "read_song", "read_text"]
