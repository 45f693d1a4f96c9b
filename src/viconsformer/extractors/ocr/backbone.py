"""rapidocr's recogniser, frozen and cut short. It sees Vietnamese marks, though it cannot write them."""

import numpy as np

from .networks import RECOGNISER, Network

LINE_HEIGHT = 48
FRAME_WIDTH = 8
# Each frame holds, in this order: rows x channels of two convolution stages, then the recogniser's last state.
MIDDLE_SHAPE, LATE_SHAPE, STATE_SIZE = (6, 192), (3, 384), 120


def _by_frame(maps: np.ndarray) -> np.ndarray:
    """(channels, rows, 2 x frames) to (frames, rows x channels)."""
    pooled = (maps[..., 0::2] + maps[..., 1::2]) / 2
    return pooled.transpose(2, 1, 0).reshape(pooled.shape[2], -1)


class Backbone:
    """The stock recogniser without its classifier, whose features our head reads."""

    def __init__(self, device: str = "cpu", int8: bool = True) -> None:
        self._network = Network(RECOGNISER, device, int8=int8)

    def __call__(self, line: np.ndarray) -> np.ndarray:
        """Turn an RGB line (LINE_HEIGHT, frames x FRAME_WIDTH, 3) into features (frames, 2424)."""
        middle, late, states = self._network(line)
        return np.concatenate([_by_frame(middle[0]), _by_frame(late[0]), states[0]], axis=1)
