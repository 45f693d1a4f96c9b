"""Choosing among a model's candidate answers, and declining (abstaining) where none is good enough."""

from dataclasses import replace
from typing import Any

from ..core.answer import Answer
from ..core.text import normalize
from .calibration import calibrate


def is_weak_refusal(candidate: Answer, config: Any) -> bool:
    """Return whether `candidate` is empty, with a probability below the config's `min_decline_chance`.

    "No answer" is one token, so it can be the likeliest start even where the real answers together are likelier.
    """
    return not candidate.text and candidate.score < getattr(config, "min_decline_chance", 0)


def apply_thresholds(candidate: Answer, config: Any, min_score: float | None = None) -> Answer:
    """Calibrate an answer's score, and decline it if it is too weak, or should have been copied and was not.

    Args:
        candidate: with the model's own probability as its score.
        config: the model's.
        min_score: in place of the config's.

    Returns:
        The answer with its calibrated score. A declined one is empty.
    """
    score = calibrate(candidate.score, config.calibration)
    words = [word for word in candidate.text.split() if any(map(str.isalnum, word))]
    is_invented = getattr(config, "must_copy", False) and candidate.copied_words < len(words)
    if is_invented or score < (config.min_score if min_score is None else min_score):
        return Answer("", score)
    return replace(candidate, score=score)


def apply_thresholds_to_rivals(candidates: list[Answer], config: Any, min_score: float | None) -> list[Answer]:
    """Apply the thresholds to one question's `candidates`.

    The next best answers share what probability the best one leaves. So the config's `min_score` only decides whether
    there is an answer at all, while a `min_score` that is given holds for each.
    """
    if min_score is None and any(apply_thresholds(candidate, config).text for candidate in candidates):
        min_score = 0.0
    return [apply_thresholds(candidate, config, min_score) for candidate in candidates]


def ranked(candidates: list[Answer]) -> list[Answer]:
    """Return the distinct answers among `candidates`, by falling score, or one empty answer if all are empty."""
    by_score = sorted(candidates, key=lambda candidate: candidate.score, reverse=True)
    distinct: dict[str, Answer] = {}
    for candidate in by_score:
        if candidate.text:
            distinct.setdefault(normalize(candidate.text), candidate)
    return list(distinct.values()) or by_score[:1]
