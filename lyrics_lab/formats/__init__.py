"""Lyric files and datasets, in and out."""
