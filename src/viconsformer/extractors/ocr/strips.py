"""The band of a picture that holds one line of text, straight or arched, and cutting it out flat."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import shapely
from PIL import Image

from ...core.reading_order import read_in_order
from .backbone import FRAME_WIDTH, LINE_HEIGHT
from .poses import Pose

_FEWEST_FRAMES, _MOST_FRAMES = 3, 600
_MARGIN = 0.2  # above and below the letters, as a share of the height
_ROWS = ((np.arange(LINE_HEIGHT, dtype=np.float32) + 0.5) / LINE_HEIGHT)[:, None]  # as shares of the height


@dataclass(frozen=True, eq=False)
class Strip:
    """Evenly spaced points (count, 2) in pixels along a line's upper and lower edge, in reading direction."""

    top: np.ndarray
    bottom: np.ndarray

    @cached_property
    def length(self) -> float:
        """Measured along the middle of the line."""
        middle = (self.top + self.bottom) / 2
        return float(np.hypot(*(middle[1:] - middle[:-1]).T).sum())

    @cached_property
    def height(self) -> float:
        """The mean distance between the upper and the lower edge."""
        return float(np.hypot(*(self.top - self.bottom).T).sum()) / len(self.top)

    @cached_property
    def points(self) -> np.ndarray:
        """(count, 2): the outline, from the top left along the upper edge."""
        return np.concatenate([self.top, self.bottom[::-1]])

    @cached_property
    def shape(self) -> shapely.Geometry:
        """The area of the letters themselves. Lines that are set close share their margins."""
        return shapely.make_valid(shapely.polygons(self.widened(-_MARGIN, -_MARGIN).points))

    def at(self, fractions: np.ndarray) -> "Strip":
        """The edges' points at these fractions of the length. Outside 0 to 1, the edges go on straight."""
        steps = fractions * (len(self.top) - 1)
        before = steps.astype(int).clip(0, len(self.top) - 2)
        share = (steps - before)[:, None]
        top, bottom = (edge[before] * (1 - share) + edge[before + 1] * share for edge in (self.top, self.bottom))
        return Strip(top, bottom)

    def part(self, start: float, end: float) -> "Strip":
        """The band between two fractions of the length."""
        return self.at(np.linspace(start, end, len(self.top)))

    def corners(self, start: float = 0, end: float = 1) -> np.ndarray:
        """(4, 2) corners, from the top left along the upper edge, of the part between two fractions of the length."""
        return self.at(np.array([start, end])).points

    def widened(self, above: float, below: float) -> "Strip":
        """With margins, as shares of the height."""
        down = self.bottom - self.top
        return Strip(self.top - above * down, self.bottom + below * down)

    def lengthened(self, margin: float) -> "Strip":
        """With a margin at each end, as a share of the height."""
        share = margin * self.height / self.length
        return self.part(-share, 1 + share) if margin else self

    def turned(self) -> "Strip":
        """The same box, read after a quarter turn."""
        a, b, c, d = self.corners()
        return Strip(np.array([b, c]), np.array([a, d]))

    def righted(self, pose: Pose) -> "Strip":
        """The same band, cut so that a line that lies in it in `pose` comes out upright."""
        top, bottom = (self.bottom, self.top) if pose.hangs_down else (self.top, self.bottom)
        return Strip(top[::-1], bottom[::-1]) if pose.runs_backwards else Strip(top, bottom)

    def natural_frames(self) -> int:
        """How many frames the line has with its proportions kept."""
        frames = round(self.length / self.height * LINE_HEIGHT / FRAME_WIDTH)
        return min(max(frames, _FEWEST_FRAMES), _MOST_FRAMES)


def flatten(picture: Image.Image, strip: Strip, frames: int) -> np.ndarray:
    """Cut `strip` out as an RGB line (LINE_HEIGHT, frames x FRAME_WIDTH, 3)."""
    x0, y0 = np.clip(strip.points.min(axis=0) - 2, 0, np.subtract(picture.size, 1)).astype(int).tolist()
    x1, y1 = np.clip(strip.points.max(axis=0) + 3, (x0 + 1, y0 + 1), picture.size).astype(int).tolist()
    # Large letters are averaged down first: sampling alone would skip thin marks. OpenCV's sides end at 32,767.
    shrink = max(round(strip.height / LINE_HEIGHT), 1 + max(x1 - x0, y1 - y0) // 32_000)
    patch = np.asarray(picture.reduce(shrink, (x0, y0, x1, y1)))
    width = frames * FRAME_WIDTH
    columns = strip.at((np.arange(width) + 0.5) / width)
    top, bottom = (((edge - (x0, y0)) / shrink - 0.5).T.astype(np.float32) for edge in (columns.top, columns.bottom))
    x, y = (start + (end - start) * _ROWS for start, end in zip(top, bottom, strict=True))
    return cv2.remap(patch, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def overlaps(strip: Strip, others: list[Strip]) -> np.ndarray:
    """(others, 2): the area that `strip` shares with each, as a share of its own area and of the other's."""
    shapes = np.array([other.shape for other in others], dtype=object)
    touching = shapely.intersects(strip.shape, shapes)
    shared = np.zeros(len(others))
    shared[touching] = shapely.area(shapely.intersection(strip.shape, shapes[touching]))
    return np.stack([shared / strip.shape.area, shared / shapely.area(shapes)], axis=1)


def joined(pieces: list[Strip]) -> list[Strip]:
    """One strip around each row of pieces, as the detector makes of widely spaced letters."""
    corners = np.array([piece.corners() for piece in pieces]).reshape(-1, 4, 2)
    rows = [corners[row] for row, _ in read_in_order(corners * (0.5, 1), [1] * len(pieces)) if len(row) > 1]
    return [Strip(np.array([row[0, 0], row[-1, 1]]), np.array([row[0, 3], row[-1, 2]])) for row in rows]
