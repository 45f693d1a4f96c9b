"""Finding and reading a picture's lines. Where the first look leaves doubt, other boxes compete with its own."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress, filterfalse

import numpy as np
from PIL import Image

from .detector import Detector, Window
from .language_model import LanguageModel
from .recogniser import Reading, Recogniser
from .strips import Strip, joined, overlaps

_FEWEST_PIXELS, _MOST_PIXELS = 500_000, 1_200_000  # of the first look
_DISTANT_SHARE = 0.2  # of those pixels, for the look at huge or widely spaced letters
_EXTRA_FRAMES = 400  # that each later look may read
_LONGEST_PIECE = 4  # characters, of a line that may be part of a widely spaced word
_CERTAIN = 0.95  # confidence of a line's most doubtful word
_HOPELESS, _SURE = 0.33, 0.93  # confidence of a line
_SMALL_PRINT = 22  # pixels of height in the first look, under which the detector starts to merge lines
_CLOSE_HEIGHT, _CLOSE_PIXELS = 40, 120_000  # of a line in a close look, and of all close looks together
_SAME_PLACE, _SAME_BOX = 0.45, 0.75  # shares of the smaller and of the larger area
_PIECE_COST = 0.15  # of evidence, so that a whole line beats its pieces when they read equally well


def _compete(readings: list[Reading], challengers: Iterable[Reading]) -> list[Reading]:
    """Let each challenger replace the lines in its place if it reads better than all of them together."""
    for challenger in sorted(challengers, key=lambda reading: -reading.evidence):
        shared = overlaps(challenger.strip, [reading.strip for reading in readings]).max(axis=1) > _SAME_PLACE
        held = sum(max(readings[index].evidence - _PIECE_COST, 0) for index in np.flatnonzero(shared))
        if challenger.evidence - _PIECE_COST > held:
            readings = [challenger, *(reading for reading, lost in zip(readings, shared, strict=True) if not lost)]
    return readings


def _is_certain(reading: Reading) -> bool:
    return all(word.confidence > _CERTAIN for word in reading.words)


def _affordable(strips: list[Strip], frames: int) -> list[bool]:
    """Which of `strips`, taken in order, fit in a budget of frames. It bounds the time that a crowded photo takes."""
    chosen = []
    for strip in strips:
        chosen.append(strip.natural_frames() <= frames)
        frames -= chosen[-1] * strip.natural_frames()
    return chosen


def _worth_reading(strips: list[Strip], readings: list[Reading], frames: int) -> list[Strip]:
    """The strips that are no repeat of a line and no part of a sure one, those in the most doubtful places first."""
    confidences = np.array([reading.confidence for reading in readings])
    ranked = []
    for strip in strips:
        own, other = overlaps(strip, [reading.strip for reading in readings]).T
        if not ((own > _SAME_BOX) & ((other > _SAME_BOX) | (confidences > _SURE))).any():
            ranked.append((own @ confidences, strip))
    strips = [strip for _, strip in sorted(ranked, key=lambda entry: entry[0])]
    return list(compress(strips, _affordable(strips, frames)))


def _doubtful_windows(readings: list[Reading], size: tuple[int, int], zoom: float) -> list[tuple[Window, float]]:
    """The surroundings of small print that was read badly, each with the zoom for a close look at it."""
    windows: list[tuple[Window, float]] = []
    pixels = 0.0
    doubtful = [reading for reading in readings if reading.confidence < _SURE]
    for reading in sorted(doubtful, key=lambda reading: -reading.characters):
        height, corners = reading.strip.height, np.concatenate(reading.strip)
        if height * zoom > _SMALL_PRINT:
            continue
        if any(((corners >= window[:2]) & (corners <= window[2:])).all() for window, _ in windows):
            continue
        reach = np.array([4, 2]) * height
        x0, y0 = (corners.min(axis=0) - reach).clip(0, size).astype(int).tolist()
        x1, y1 = (corners.max(axis=0) + reach).clip(0, size).astype(int).tolist()
        cost = (x1 - x0) * (y1 - y0) * (_CLOSE_HEIGHT / height) ** 2
        if cost > 0 and pixels + cost <= _CLOSE_PIXELS:
            pixels += cost
            windows.append(((x0, y0, x1, y1), _CLOSE_HEIGHT / height))
    return windows


class LineReader:
    def __init__(self, device: str, threads: int, language: LanguageModel) -> None:
        self._threads = threads
        self._detector = Detector(device, threads)
        self.device = device if self._detector.on_gpu else "cpu"
        self._recogniser = Recogniser(self.device, language)

    def _read(self, picture: Image.Image, strips: list[Strip]) -> list[Reading]:
        # A line is too small to share between cores, and batches would waste time on padding.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(partial(self._recogniser, picture), strips))

    def _challenge(self, picture: Image.Image, readings: list[Reading], strips: list[Strip]) -> list[Reading]:
        return _compete(readings, self._read(picture, _worth_reading(strips, readings, _EXTRA_FRAMES)))

    def _look_again(self, picture: Image.Image, readings: list[Reading]) -> list[Reading]:
        readings = [reading for reading in readings if reading.confidence > _HOPELESS]
        certain = [reading for reading in readings if _is_certain(reading)]
        # Tall lines first: titles and names are asked about most.
        doubtful = sorted(filterfalse(_is_certain, readings), key=lambda reading: -reading.strip.height)
        chosen = _affordable([reading.strip for reading in doubtful], _EXTRA_FRAMES)
        with ThreadPoolExecutor(self._threads) as pool:
            again = list(pool.map(partial(self._recogniser.look_again, picture), compress(doubtful, chosen)))
        return certain + again + [reading for reading, taken in zip(doubtful, chosen, strict=True) if not taken]

    def __call__(self, picture: Image.Image) -> list[Reading]:
        whole, pixels = (0, 0, *picture.size), picture.width * picture.height
        zoom = (min(max(pixels, _FEWEST_PIXELS), _MOST_PIXELS) / pixels) ** 0.5
        readings = self._read(picture, self._detector(picture, whole, zoom))
        readings = self._challenge(picture, readings, self._detector(picture, whole, zoom * _DISTANT_SHARE**0.5))
        windows = _doubtful_windows(readings, picture.size, zoom)
        readings = self._challenge(
            picture, readings, [strip for at in windows for strip in self._detector(picture, *at)]
        )
        pieces = [reading.strip for reading in readings if 0 < reading.characters <= _LONGEST_PIECE]
        return self._look_again(picture, self._challenge(picture, readings, joined(pieces)))
