"""Align an English song with its Czech version, line by line (thesis 4.1.1)."""

from lyrics_lab.corpus.align.songs import align, align_files
from lyrics_lab.corpus.align.words import Pair

__all__ = ["Pair", "align", "align_files"]
