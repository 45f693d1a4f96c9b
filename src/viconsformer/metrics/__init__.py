"""Exact match, token F1, precision, recall and ANLS. `metrics.wrappers` offers the first two as `evaluate` metrics."""

from .scores import COMPARISONS, format_scores, score, score_questions

__all__ = ["COMPARISONS", "format_scores", "score", "score_questions"]
