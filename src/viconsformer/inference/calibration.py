"""Turning a model's probability of its answer into the probability that the answer is right (Platt scaling)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

UNCALIBRATED = (1.0, 0.0)


def _inputs(probabilities: ArrayLike) -> np.ndarray:
    clipped = np.clip(np.asarray(probabilities, dtype=np.float64), 1e-300, 1 - 1e-6)
    return np.stack([np.log(clipped) - np.log1p(-clipped), np.ones_like(clipped)], axis=-1)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def calibrate(probability: float, weights: Sequence[float]) -> float:
    """Return the score of an answer that has this `probability`, under `weights` from `fit_calibration`."""
    return float(_sigmoid(_inputs(probability) @ np.asarray(weights)))


def fit_calibration(probabilities: Sequence[float], right: Sequence[bool]) -> list[float]:
    """Fit the scores to a dev set. A weak pull towards no change keeps a tiny one from deciding much.

    Args:
        probabilities: the model's, of each of its answers.
        right: whether each of them was right.

    Returns:
        The slope and the offset on the probability's logit.
    """
    inputs, weights = _inputs(probabilities), np.array(UNCALIBRATED)
    for _ in range(200):
        logits = inputs @ weights
        gradient = inputs.T @ (_sigmoid(logits) - np.asarray(right)) + weights - UNCALIBRATED
        # This bound on the curvature makes every step an improvement, where Newton's own can overshoot.
        spread = np.maximum(np.abs(logits), 1e-6)
        weights -= np.linalg.solve((inputs.T * np.tanh(spread / 2) / (2 * spread)) @ inputs + np.eye(2), gradient)
    return [max(float(weights[0]), 0.01), float(weights[1])]
