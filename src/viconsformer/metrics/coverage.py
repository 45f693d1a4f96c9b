"""Accuracy against coverage: what declining the answers below some score would gain and lose."""

from collections.abc import Sequence
from typing import NamedTuple

from .scores import fair_form

THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class Coverage(NamedTuple):
    """What one `min_score` gives. The last three fields are in percent, by the fair comparison."""

    min_score: float
    answered: int
    coverage: float  # the share of the questions that get an answer
    accuracy: float | None  # the share of those answers that are right, if there are any
    exact_match: float  # over all questions; declining is right where the reference is empty


def accuracy_against_coverage(
    predictions: Sequence[str], confidences: Sequence[float], references: Sequence[Sequence[str]]
) -> list[Coverage]:
    """Score a run as if it had declined more of its answers.

    Args:
        predictions: an answer for each question, which is empty if the model declined.
        confidences: each answer's score, from 0 to 1.
        references: for each question, its right answers.

    Returns:
        A row for each of `THRESHOLDS`.
    """
    given = [fair_form(prediction) for prediction in predictions]
    expected = [set(map(fair_form, answers)) for answers in references]
    rows = []
    for threshold in THRESHOLDS:
        kept = [text if score >= threshold else "" for text, score in zip(given, confidences, strict=True)]
        right = [text for text, answers in zip(kept, expected, strict=True) if text in answers]
        answered = len(kept) - kept.count("")
        accuracy = 100 * (len(right) - right.count("")) / answered if answered else None
        rows.append(Coverage(threshold, answered, 100 * answered / len(kept), accuracy, 100 * len(right) / len(kept)))
    return rows
