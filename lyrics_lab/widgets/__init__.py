"""Notebook widgets, each a thin view over a plain state class."""
