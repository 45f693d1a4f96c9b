"""Exact match and token F1. `metrics.wrappers` offers them as `evaluate` metrics."""

from .scores import COMPARISONS, format_scores, score, score_questions

__all__ = ["COMPARISONS", "format_scores", "score", "score_questions"]
