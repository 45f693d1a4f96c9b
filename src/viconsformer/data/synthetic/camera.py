"""Where flat boards end up in a photo."""

import random
from math import cos, sin
from typing import NamedTuple

import numpy as np

from .blocks import Block

_ASPECTS = (4 / 3, 4 / 3, 3 / 2, 3 / 2, 16 / 9, 1, 3 / 4)
_UNIT_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
_TRIES_TO_FIND_ROOM = 6
_SMALLEST_LINE = 7  # pixels; no reader finds less


class Placed(NamedTuple):
    """Where a board is in the photo.

    Args:
        outline: its (4, 2) corners, in pixels.
        quads: the (lines, 4, 2) corners of its lines.
    """

    outline: np.ndarray
    quads: np.ndarray


class Camera:
    """Frames one board; smaller ones can then be hung around it, seen from the same angle.

    Args:
        board: the photo's subject.
        rng: the source of randomness.
        close_up: the probability that the board fills the photo.
    """

    def __init__(self, board: Block, rng: random.Random, close_up: float) -> None:
        self._rng = rng
        is_close_up = rng.random() < close_up
        unsteadiness = rng.choice((0, 0, 0, 0.4, 1) if is_close_up else (0.2, 0.5, 1, 2))
        self._tilt = max(-0.3, min(0.3, rng.gauss(0, 0.06 * unsteadiness)))
        self._keystone = rng.uniform(-0.2, 0.2) * unsteadiness, rng.uniform(-0.06, 0.06) * unsteadiness

        quads = self._project(board)
        width, height = quads[0].max(axis=0).tolist()
        if is_close_up:
            aspect = rng.choice((width / height, width / height, 1))
            share = rng.choice((1, rng.uniform(0.8, 1)))
        else:
            aspect = rng.choice(_ASPECTS) if width > height else 1 / rng.choice(_ASPECTS)
            share = rng.triangular(0.3, 1, 0.85)
        longer_side = rng.randrange(960, 1601, 32)
        self.width, self.height = round(longer_side * min(1, aspect)), round(longer_side / max(1, aspect))

        scale = share * min(self.width / width, self.height / height)
        left = (self.width - width * scale) * rng.triangular()
        top = (self.height - height * scale) * rng.triangular(0, 1, 0.3)
        self._taken = [(left, top, left + width * scale, top + height * scale)]
        self._largest_line = max(line.height for line in board.lines) * scale
        quads = quads * scale + (left, top)
        self.subject = Placed(quads[0], quads[1:])

    def _project(self, board: Block) -> np.ndarray:
        """The board's outline and then its lines, as (1 + lines, 4, 2) corners that start from 0."""
        boxes = np.array([(0, 0, board.width, board.height), *(line[1:] for line in board.lines)])
        origins, sizes = boxes[:, None, :2], boxes[:, None, 2:]
        corners = origins + sizes * _UNIT_SQUARE
        centred = corners / (board.width, board.height) - 0.5
        depth = 1 + centred @ self._keystone
        corners = centred / depth[..., None] * (board.width, board.height)
        rotation = (cos(self._tilt), sin(self._tilt)), (-sin(self._tilt), cos(self._tilt))
        corners = corners @ rotation
        return corners - corners[0].min(axis=0)

    def _is_free(self, left: float, top: float, right: float, bottom: float) -> bool:
        return all(left > x1 or top > y1 or right < x0 or bottom < y0 for x0, y0, x1, y1 in self._taken)

    def hang(self, board: Block) -> Placed | None:
        """Add a board beside the subject, in smaller letters.

        Args:
            board: the one to add.

        Returns:
            Its place, or `None` if there is no room for it.
        """
        quads = self._project(board)
        extent = quads[0].max(axis=0).tolist()
        heights = [line.height for line in board.lines]
        scale = self._largest_line * self._rng.uniform(0.2, 0.7) / max(heights)
        for _ in range(_TRIES_TO_FIND_ROOM):
            scale *= 0.9
            width, height = extent[0] * scale, extent[1] * scale
            if width > self.width or height > self.height or min(heights) * scale < _SMALLEST_LINE:
                continue
            left, top = self._rng.uniform(0, self.width - width), self._rng.uniform(0, self.height - height)
            if self._is_free(left, top, left + width, top + height):
                self._taken.append((left, top, left + width, top + height))
                quads = quads * scale + (left, top)
                return Placed(quads[0], quads[1:])
        return None
