import numpy as np
import pytest

from viconsformer.inference.calibration import UNCALIBRATED, calibrate, fit_calibration


def test_a_known_overconfidence_is_recovered():
    rng = np.random.default_rng(0)
    logits = rng.normal(2, 4, 5000)
    right = rng.random(5000) < 1 / (1 + np.exp(-(0.5 * logits - 1)))
    assert fit_calibration(1 / (1 + np.exp(-logits)), right) == pytest.approx([0.5, -1], abs=0.1)


@pytest.mark.parametrize("right", [True, False])
def test_scores_keep_their_order_even_if_dev_is_all_right_or_all_wrong(right):
    weights = fit_calibration([0.0, 0.2, 0.9, 1.0], [right] * 4)
    assert 0 < calibrate(0.1, weights) < calibrate(0.9, weights) < 1


def test_uncalibrated_scores_are_the_models_own():
    assert calibrate(0.3, UNCALIBRATED) == pytest.approx(0.3)
