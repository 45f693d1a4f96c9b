"""How far two systems' scores differ, beyond what the sampling of the pictures explains."""

from collections.abc import Hashable, Sequence

import numpy as np

_RESAMPLES = 2000


def paired_interval(differences: np.ndarray, pictures: Sequence[Hashable]) -> tuple[float, float]:
    """Bootstrap the mean difference between two systems. Questions on one picture are drawn together.

    Args:
        differences: (questions,), one system's score less the other's.
        pictures: each question's picture.

    Returns:
        The ends of the 95% interval.
    """
    numbers: dict[Hashable, int] = {}
    groups = np.array([numbers.setdefault(picture, len(numbers)) for picture in pictures])
    sums = np.bincount(groups, weights=differences)  # (pictures,)
    counts = np.bincount(groups)
    rng = np.random.default_rng(0)
    means = []
    for _ in range(_RESAMPLES):
        drawn = rng.integers(len(sums), size=len(sums))
        means.append(sums[drawn].sum() / counts[drawn].sum())
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
