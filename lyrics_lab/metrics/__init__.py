"""How well covers keep the form and the meaning of their originals (thesis chapter 3)."""

from lyrics_lab.metrics.evaluation import GROUPS, METRICS, evaluate
from lyrics_lab.metrics.statistics import compare, summarise

__all__ = ["GROUPS", "METRICS", "compare", "evaluate", "summarise"]
