"""A folder of songs being aligned by a person, with every decision kept on disk."""

from lyrics_lab.corpus.project.folder import Project

__all__ = ["Project"]
