"""How far two systems' scores differ, beyond the luck of the pictures."""

from collections.abc import Hashable, Sequence

import numpy as np

_RESAMPLES = 2000


def paired_interval(differences: np.ndarray, pictures: Sequence[Hashable]) -> tuple[float, float]:
    """A 95% bootstrap interval of the mean difference. Questions on one picture are drawn together."""
    numbers: dict[Hashable, int] = {}
    groups = np.array([numbers.setdefault(picture, len(numbers)) for picture in pictures])
    sums, counts, rng = np.bincount(groups, differences), np.bincount(groups), np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
    low, high = np.percentile([sums[draw].sum() / counts[draw].sum() for draw in draws], [2.5, 97.5])
    return float(low), float(high)
