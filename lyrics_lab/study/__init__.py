"""Blind A/B studies: their design, their votes and what the votes show.

Nothing is imported here, so that a rater's kernel loads neither numpy nor pandas.
"""
