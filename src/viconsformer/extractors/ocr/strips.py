"""The band of a picture that holds one line of text, straight or arched, and cutting it out flat."""

from typing import NamedTuple

import cv2
import numpy as np
import shapely
from PIL import Image

from ...core.reading_order import read_in_order
from .backbone import FRAME_WIDTH, LINE_HEIGHT

_FEWEST_FRAMES, _MOST_FRAMES = 3, 600


class Strip(NamedTuple):
    """Evenly spaced points (count, 2) in pixels along a line's upper and lower edge, in reading direction."""

    top: np.ndarray
    bottom: np.ndarray

    @property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.top + self.bottom, axis=0), axis=1).sum()) / 2

    @property
    def height(self) -> float:
        return float(np.linalg.norm(self.top - self.bottom, axis=1).mean())

    def at(self, fractions: np.ndarray) -> "Strip":
        """The edges' points at these fractions of the length."""
        known = np.linspace(0, 1, len(self.top))
        return Strip(*(np.stack([np.interp(fractions, known, axis) for axis in edge.T], axis=1) for edge in self))

    def corners(self, start: float = 0, end: float = 1) -> np.ndarray:
        """(4, 2) corners, clockwise from the top left, of the part between two fractions of the length."""
        top, bottom = self.at(np.array([start, end]))
        return np.concatenate([top, bottom[::-1]])

    def widened(self, above: float, below: float) -> "Strip":
        """With margins, as shares of the height."""
        down = self.bottom - self.top
        return Strip(self.top - above * down, self.bottom + below * down)

    def lengthened(self, margin: float) -> "Strip":
        """With a margin at each end, as a share of the height."""
        share = margin * self.height / self.length
        fractions = np.linspace(-share, 1 + share, len(self.top))
        beyond = (fractions - fractions.clip(0, 1))[:, None] * (len(self.top) - 1)
        middle = (self.top + self.bottom) / 2
        extra = beyond * np.where(beyond < 0, middle[1] - middle[0], middle[-1] - middle[-2])
        return Strip(*(edge + extra for edge in self.at(fractions)))

    def turned(self) -> "Strip":
        """The same box, read after a quarter turn."""
        a, b, c, d = self.corners()
        return Strip(np.array([b, c]), np.array([a, d]))

    def reversed(self) -> "Strip":
        """The same band, read upside down."""
        return Strip(self.bottom[::-1], self.top[::-1])

    def natural_frames(self) -> int:
        """How many frames the line has with its proportions kept."""
        frames = round(self.length / self.height * LINE_HEIGHT / FRAME_WIDTH)
        return min(max(frames, _FEWEST_FRAMES), _MOST_FRAMES)


def flatten(picture: Image.Image, strip: Strip, frames: int) -> np.ndarray:
    """Cut `strip` out as an RGB line (LINE_HEIGHT, frames x FRAME_WIDTH, 3)."""
    width = frames * FRAME_WIDTH
    top, bottom = strip.at((np.arange(width) + 0.5) / width)
    points = top + (bottom - top) * ((np.arange(LINE_HEIGHT) + 0.5) / LINE_HEIGHT)[:, None, None]
    edges = np.concatenate(strip)
    x0, y0 = np.clip(edges.min(axis=0) - 2, 0, np.subtract(picture.size, 1)).astype(int).tolist()
    x1, y1 = np.clip(edges.max(axis=0) + 3, (x0 + 1, y0 + 1), picture.size).astype(int).tolist()
    # Large letters are averaged down first: sampling alone would skip thin marks. OpenCV's sides end at 32,767.
    shrink = max(round(strip.height / LINE_HEIGHT), 1 + max(x1 - x0, y1 - y0) // 32_000)
    patch = np.asarray(picture.reduce(shrink, (x0, y0, x1, y1)))
    sources = ((points - (x0, y0)) / shrink - 0.5).astype(np.float32)
    return cv2.remap(patch, sources[..., 0], sources[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def overlaps(strip: Strip, others: list[Strip]) -> np.ndarray:
    """(others, 2): the area that `strip` shares with each, as a share of its own area and of the other's."""
    own = _outline(strip)
    shapes = np.array([_outline(other) for other in others], dtype=object)
    shared = shapely.area(shapely.intersection(own, shapes))
    return np.stack([shared / own.area, shared / shapely.area(shapes)], axis=1)


def _outline(strip: Strip) -> shapely.Geometry:
    return shapely.make_valid(shapely.polygons(np.concatenate([strip.top, strip.bottom[::-1]])))


def joined(pieces: list[Strip]) -> list[Strip]:
    """One strip around each row of pieces, as the detector makes of widely spaced letters."""
    corners = np.array([piece.corners() for piece in pieces]).reshape(-1, 4, 2)
    rows = [corners[row] for row, _ in read_in_order(corners * (0.5, 1), [1] * len(pieces)) if len(row) > 1]
    return [Strip(np.array([row[0, 0], row[-1, 1]]), np.array([row[0, 3], row[-1, 2]])) for row in rows]
