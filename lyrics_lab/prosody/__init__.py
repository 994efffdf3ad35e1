"""Sounds, syllables, stress and rhyme in Czech and English."""
