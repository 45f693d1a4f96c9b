"""Boxes. Inside the package they run from 0 to 1, with the origin at the picture's top left."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .errors import InputError

Box = tuple[float, float, float, float]  # x0, y0, x1, y1
Corners = Sequence[Sequence[float]]  # four (x, y) points, clockwise from the top left

_XYXY_TO_CORNERS = [0, 1, 2, 1, 2, 3, 0, 3]
# Detectors overshoot the picture a little, and no real box in pixels is this small.
_LARGEST_FRACTION = 1.5


def _around(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points.min(axis=1), points.max(axis=1)], axis=1)[:, _XYXY_TO_CORNERS].reshape(-1, 4, 2)


def _clockwise(quads: np.ndarray) -> np.ndarray:
    offsets = quads - quads.mean(axis=1, keepdims=True)
    rows = np.arange(len(quads))[:, None]
    quads = quads[rows, np.arctan2(offsets[..., 1], offsets[..., 0]).argsort(axis=1)]
    # The top edge is the one that, with its opposite, points most nearly to the right.
    edges = quads[:, [1, 2, 3, 0]] - quads
    directions = edges - edges[:, [2, 3, 0, 1]]
    first = np.abs(np.arctan2(directions[..., 1], directions[..., 0])).argmin(axis=1)
    return quads[rows, (first[:, None] + np.arange(4)) % 4]


def _same_shaped_corners(boxes: Any) -> np.ndarray:
    points = np.asarray(boxes, dtype=np.float64).reshape(len(boxes), -1, 2)
    if points.shape[1] < 2 or not np.isfinite(points).all():
        raise ValueError
    return _clockwise(points) if points.shape[1] == 4 else _around(points)


def to_corners(boxes: Any, width: float | None, height: float | None) -> np.ndarray:
    """Turn xyxy boxes or polygons, in pixels or from 0 to 1, into (count, 4, 2) corners from 0 to 1."""
    if len(boxes) == 0:
        return np.zeros((0, 4, 2), dtype=np.float32)
    try:
        corners = _same_shaped_corners(boxes)
    except (TypeError, ValueError):
        corners = np.zeros((len(boxes), 4, 2))
        for index, box in enumerate(boxes):
            try:
                corners[index] = _same_shaped_corners([box])[0]
            except (TypeError, ValueError):
                raise InputError(
                    f"box {index + 1} is {box!r}. Give [x0, y0, x1, y1] or a list of [x, y] points, in finite numbers."
                ) from None
    if corners.max() > _LARGEST_FRACTION:
        if not (width and height):
            raise InputError("the boxes are in pixels. Give the picture's width and height, or boxes from 0 to 1.")
        corners = corners / (width, height)
        if corners.max() > _LARGEST_FRACTION:
            raise InputError(f"a box lies far outside the {width} x {height} picture. Check its width and height.")
    return corners.clip(0, 1).astype(np.float32)


class Orientation(NamedTuple):
    """What makes a picture upright: a turn anticlockwise by `rotation` degrees, then a swap of left and right."""

    rotation: int = 0  # 0, 90, 180 or 270
    mirrored: bool = False

    @property
    def is_sideways(self) -> bool:
        """Whether the picture's width and height change places."""
        return self.rotation % 180 != 0

    def to_upright(self, points: np.ndarray) -> np.ndarray:
        """Move `points` (..., 2), from 0 to 1, from the picture as shown to the upright picture."""
        x, y = points[..., 0], points[..., 1]
        for _ in range(self.rotation // 90):
            x, y = y, 1 - x
        return np.stack([1 - x if self.mirrored else x, y], axis=-1)

    def to_shown(self, points: np.ndarray) -> np.ndarray:
        """Undo `to_upright`."""
        # A turn followed by a swap is a reflection, which undoes itself.
        return (self if self.mirrored else Orientation(-self.rotation % 360)).to_upright(points)


def upright_corners(corners: np.ndarray, orientation: Orientation, aspect: float) -> np.ndarray:
    """Move (count, 4, 2) corners to the upright picture, whose `aspect` decides which of them is the top left."""
    if orientation == Orientation():
        return corners
    return _clockwise(orientation.to_upright(corners) * (aspect, 1)) / (aspect, 1)


def to_boxes(corners: np.ndarray) -> np.ndarray:
    """The upright (count, 4) xyxy boxes around (count, 4, 2) corners."""
    return np.concatenate([corners.min(axis=1), corners.max(axis=1)], axis=1)


def slice_box(corners: Corners, start: float, end: float) -> Box:
    """The box of the part of a line that lies between two fractions of its length."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners
    xs = (ax + (bx - ax) * start, ax + (bx - ax) * end, dx + (cx - dx) * start, dx + (cx - dx) * end)
    ys = (ay + (by - ay) * start, ay + (by - ay) * end, dy + (cy - dy) * start, dy + (cy - dy) * end)
    return min(xs), min(ys), max(xs), max(ys)


def union(boxes: Iterable[Box]) -> Box:
    """Return the smallest box that holds all the `boxes`."""
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)
