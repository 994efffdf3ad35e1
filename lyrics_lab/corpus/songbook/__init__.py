"""A folder of messy Czech songs becomes clean, annotated sections (thesis 4.2)."""

from lyrics_lab.corpus.songbook.book import Songbook
from lyrics_lab.corpus.songbook.clean import clean
from lyrics_lab.corpus.songbook.segment import segment

__all__ = ["Songbook", "clean", "segment"]
