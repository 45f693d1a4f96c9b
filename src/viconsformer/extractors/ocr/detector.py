"""Finding lines of text with rapidocr's detector, which marks a thin core along each line."""

import cv2
import numpy as np
from PIL import Image

from .networks import DETECTOR, Network
from .strips import Strip

Window = tuple[int, int, int, int]  # x0, y0, x1, y1 in pixels

_STRIDE = 32
_LARGEST_ZOOM, _LONGEST_SIDE = 5.0, 12_000
_CORE_THRESHOLD, _LINE_THRESHOLD = 0.3, 0.4
_GROWTH = 1.6  # from the core to the whole line
_MOST_LINES = 1000
_ARCH_POINTS = 17
_FULLEST_ARCH = 0.7  # a core that fills more of its box is straight


def _working_size(width: int, height: int, zoom: float, stretch: float = 1.0) -> tuple[int, int]:
    zoom = min(zoom, _LARGEST_ZOOM, _LONGEST_SIDE / max(width, height))
    return max(round(width * zoom / _STRIDE), 1) * _STRIDE, max(round(height * zoom * stretch / _STRIDE), 1) * _STRIDE


def _margin(length: float, thickness: float) -> float:
    return _GROWTH * length * thickness / (2 * (length + thickness))


def _around(middle: np.ndarray, half_height: float) -> Strip:
    along = np.gradient(middle, axis=0)
    down = along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True) * half_height
    return Strip(middle - down, middle + down)


def _arched(core: np.ndarray, centre: np.ndarray, axes: np.ndarray, length: float, thickness: float) -> Strip | None:
    """A strip that follows the `core`'s pixels, if a curve fits them much better than their box does."""
    along, across = ((core - centre) @ axes.T).T
    curve = np.polynomial.Polynomial.fit(along, across, 2)
    own_thickness = float(np.std(across - curve(along))) * 12**0.5 + 1  # of an evenly filled band
    if own_thickness > 0.62 * thickness:
        return None
    margin = _margin(length, own_thickness)
    steps = np.linspace(-length / 2 - margin / 2, length / 2 + margin / 2, 8 * _ARCH_POINTS)
    travelled = np.concatenate([[0], np.hypot(np.diff(steps), np.diff(curve(steps))).cumsum()])
    steps = np.interp(np.linspace(0, travelled[-1], _ARCH_POINTS), travelled, steps)
    return _around(centre + np.stack([steps, curve(steps)], axis=1) @ axes, own_thickness / 2 + margin)


def _strip(inside: np.ndarray, origin: tuple[int, int]) -> Strip | None:
    """The line around a core, whose pixels `inside` marks in a window that starts at `origin`."""
    (outline,), _ = cv2.findContours(inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=origin)
    corners = cv2.boxPoints(cv2.minAreaRect(outline)).astype(np.float64)
    sides = corners[1:3] - corners[:2]
    sizes = np.linalg.norm(sides, axis=1)
    if sizes.min() < 2:
        return None
    level = int((np.abs(sides[:, 0]) / sizes).argmax())
    length, thickness = sizes[level] + 1, sizes[1 - level] + 1
    right = sides[level] / sizes[level] * np.sign(sides[level, 0])
    centre = corners.mean(axis=0) + 0.5
    axes = np.array([right, [-right[1], right[0]]])
    if length > 2 * thickness and inside.sum() < _FULLEST_ARCH * length * thickness:
        core = np.argwhere(inside)[:, ::-1] + origin + 0.5
        if arched := _arched(core, centre, axes, length, thickness):
            return arched
    margin = _margin(length, thickness)
    return _around(centre + np.outer([-1, 1], right) * (length / 2 + margin), thickness / 2 + margin)


def find_strips(heat: np.ndarray) -> list[Strip]:
    """The lines in a map (height, width) of the probability that a pixel is in a line's core, surest first."""
    mask = (heat > _CORE_THRESHOLD).astype(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    found = []
    for label, (x, y, width, height, _) in enumerate(boxes[1:].tolist(), 1):
        window = np.s_[y : y + height, x : x + width]
        inside = labels[window] == label
        score = float(heat[window][inside].mean())
        if score >= _LINE_THRESHOLD and (strip := _strip(inside, origin=(x, y))):
            found.append((score, strip))
    return [strip for _, strip in sorted(found, key=lambda entry: -entry[0])[:_MOST_LINES]]


class Detector:
    """Finds lines of text with the stock detector."""

    def __init__(self, device: str, threads: int) -> None:
        self._network = Network(DETECTOR, device, threads)

    def _heat(self, picture: Image.Image, window: Window, size: tuple[int, int]) -> np.ndarray:
        resized = np.asarray(picture.resize(size, Image.Resampling.BICUBIC, window, reducing_gap=1.0))
        return self._network(resized)[0][0, 0]

    def __call__(self, picture: Image.Image, window: Window, zoom: float, stretch: float = 1.0) -> list[Strip]:
        """The lines within `window`, looked at with about this `zoom`, in the picture's own pixels.

        `stretch` zooms further from top to bottom, which parts lines that are set close.
        """
        width, height = window[2] - window[0], window[3] - window[1]
        size = _working_size(width, height, zoom, stretch)
        scale = np.divide((width, height), size)
        strips = find_strips(self._heat(picture, window, size))
        return [Strip(strip.top * scale + window[:2], strip.bottom * scale + window[:2]) for strip in strips]
