"""Finding and reading a picture's lines. Where the first look leaves doubt, other boxes compete with its own."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...core.geometry import Orientation
from ..engines import OCR_NAME
from .competition import SURE, affordable, compete, worth_reading
from .detector import Detector, Window
from .language_model import LanguageModel
from .orientation import made_upright, orientation_of, vote
from .recogniser import LOOSE_CUT, MAGNIFYING_CUT, TIGHT_CUT, Cut, Reading, Recogniser
from .stacks import columns_of
from .strips import Strip, joined

_FEWEST_PIXELS, _MOST_PIXELS = 450_000, 1_200_000  # of the first look
_DISTANT_PIXELS = 110_000  # of the look at huge or widely spaced letters
# A page, such as a receipt or a menu, is full of text, or has many lines of which most are easy.
_PAGE_LENGTH = 100  # of all its lines seen from afar, in line heights
_PAGE_LINES, _PAGE_SURE_SHARE = 15, 0.6  # of its characters
_PAGE_LINE_HEIGHT = 25  # pixels in the first look that a page's smaller lines need
_PROBED_LINES = 5  # the longest, which are read first to see whether the picture is upright
_CLEAR_MAJORITY, _MAJORITY = 0.9, 0.6  # of those lines' text, and of all text

# The frames that each later look may read. A page has many lines, and gains least from another cut.
_EXTRA_FRAMES, _TIGHT_FRAMES, _LOOSE_FRAMES, _MAGNIFIED_FRAMES, _PAGE_FRAMES = 200, 400, 80, 350, 90
_LONG_LINE = 6  # times its height
_LONGEST_PIECE = 4  # characters, of a line that may be part of a widely spaced word
_CERTAIN = 0.94  # confidence of a line's most doubtful word
_HOPELESS, _POOR = 0.2, 0.85  # confidence of a line
_SMALL_PRINT = 22  # pixels of height in the first look, under which the detector starts to merge lines
_MERGED_PRINT = 40  # pixels of height of two such lines in one box
_CLOSE_HEIGHT, _CLOSE_STRETCH, _CLOSE_PIXELS = 36, 1.5, 150_000  # of a line in a close look; of all close looks


class _FirstLook(NamedTuple):
    zoom: float
    is_full_of_text: bool
    strips: list[Strip]
    distant_strips: list[Strip]


def _has_many_easy_lines(readings: list[Reading]) -> bool:
    sure = sum(reading.characters for reading in readings if reading.confidence > SURE)
    return len(readings) >= _PAGE_LINES and sure > _PAGE_SURE_SHARE * sum(reading.characters for reading in readings)


def _is_doubtful(reading: Reading) -> bool:
    return any(word.confidence < _CERTAIN for word in reading.words)


def _is_long_and_poor(reading: Reading) -> bool:
    return reading.confidence < _POOR and reading.strip.length > _LONG_LINE * reading.strip.height


def _doubtful_windows(readings: list[Reading], size: tuple[int, int], zoom: float) -> list[tuple[Window, float]]:
    """The surroundings of small print that was read badly, each with the zoom for a close look at it."""
    windows: list[tuple[Window, float]] = []
    pixels = 0.0
    doubtful = [reading for reading in readings if reading.confidence < SURE]
    for reading in sorted(doubtful, key=lambda reading: -reading.strip.length / reading.strip.height):
        height, corners = reading.strip.height, reading.strip.points
        if height * zoom > _SMALL_PRINT:
            if height * zoom > _MERGED_PRINT or reading.confidence > _POOR:
                continue
            height /= 2
        if any(((corners >= window[:2]) & (corners <= window[2:])).all() for window, _ in windows):
            continue
        reach = np.array([4, 1.5]) * height
        x0, y0 = (corners.min(axis=0) - reach).clip(0, size).astype(int).tolist()
        x1, y1 = (corners.max(axis=0) + reach).clip(0, size).astype(int).tolist()
        cost = (x1 - x0) * (y1 - y0) * (_CLOSE_HEIGHT / height) ** 2 * _CLOSE_STRETCH
        if cost > 0 and pixels + cost <= _CLOSE_PIXELS:
            pixels += cost
            windows.append(((x0, y0, x1, y1), _CLOSE_HEIGHT / height))
    return windows


class LineReader:
    """Finds a picture's lines and reads them."""

    def __init__(self, device: str, threads: int, language: LanguageModel, name: str = OCR_NAME) -> None:
        self._threads = threads
        self._detector = Detector(device, threads)
        self._recogniser = Recogniser(device, language, name)

    def _each[Item](self, read: Callable[[Item], Reading], items: Iterable[Item]) -> list[Reading]:
        # A line is too small to share between cores, and batches would waste time on padding.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(read, items))

    def _read(self, picture: Image.Image, strips: list[Strip]) -> list[Reading]:
        return self._each(partial(self._recogniser, picture), strips)

    def _first_look(self, picture: Image.Image) -> _FirstLook:
        """Look from afar, then as closely as the picture needs. A page of large print needs few pixels."""
        whole, pixels = (0, 0, *picture.size), picture.width * picture.height
        distant_strips = self._detector(picture, whole, (_DISTANT_PIXELS / pixels) ** 0.5)
        sides = np.sort([(strip.height, strip.length) for strip in distant_strips]).reshape(-1, 2)
        needed = float(pixels)
        if is_full_of_text := bool((sides[:, 1] / sides[:, 0]).sum() >= _PAGE_LENGTH):
            needed *= min(_PAGE_LINE_HEIGHT / float(np.quantile(sides[:, 0], 0.25)), 1) ** 2
        zoom = (min(max(needed, _FEWEST_PIXELS), _MOST_PIXELS) / pixels) ** 0.5
        return _FirstLook(zoom, is_full_of_text, self._detector(picture, whole, zoom), distant_strips)

    def _read_and_vote(self, picture: Image.Image, strips: list[Strip]) -> tuple[list[Reading], Orientation]:
        """Read the lines, but stop early if the picture is clearly not upright. An upright one pays nothing."""
        strips = sorted(strips, key=lambda strip: -max(strip.length, strip.height))
        readings = self._read(picture, strips[:_PROBED_LINES])
        if (orientation := vote(readings, _CLEAR_MAJORITY)) != Orientation():
            return readings, orientation
        readings += self._read(picture, strips[_PROBED_LINES:])
        return readings, vote(readings, _MAJORITY)

    def _challenge(
        self, picture: Image.Image, readings: list[Reading], strips: list[Strip], joins: bool = True
    ) -> list[Reading]:
        return compete(readings, self._read(picture, worth_reading(strips, readings, _EXTRA_FRAMES, joins)))

    def _with_stacks(self, picture: Image.Image, readings: list[Reading]) -> list[Reading]:
        pieces = [
            reading.strip
            for reading in readings
            if reading.characters <= 1 or (reading.confidence < SURE and orientation_of(reading.strip).is_sideways)
        ]
        stacks = (self._recogniser.read_stacked(picture, column) for column in columns_of(pieces))
        return compete(readings, [stack for stack in stacks if stack is not None])

    def _look_again(
        self, picture: Image.Image, readings: list[Reading], cut: Cut, frames: int, needs_it: Callable[[Reading], bool]
    ) -> list[Reading]:
        """Try another cut on the lines that need it, the tallest first: titles and names are asked about most."""
        needy = sorted(filter(needs_it, readings), key=lambda reading: -reading.strip.height)
        chosen = list(compress(needy, affordable([reading.strip for reading in needy], frames)))
        again = self._each(partial(self._recogniser.look_again, picture, cut=cut), chosen)
        read_again = {reading.strip for reading in chosen}
        return again + [reading for reading in readings if reading.strip not in read_again]

    def _with_other_cuts(self, picture: Image.Image, readings: list[Reading], is_page: bool) -> list[Reading]:
        if is_page:
            return self._look_again(picture, readings, TIGHT_CUT, _PAGE_FRAMES, _is_doubtful)
        readings = self._look_again(picture, readings, TIGHT_CUT, _TIGHT_FRAMES, _is_doubtful)
        readings = self._look_again(picture, readings, MAGNIFYING_CUT, _MAGNIFIED_FRAMES, _is_long_and_poor)
        return self._look_again(picture, readings, LOOSE_CUT, _LOOSE_FRAMES, _is_doubtful)

    def __call__(self, picture: Image.Image) -> tuple[list[Reading], Orientation]:
        """Give the lines, in the pixels of the upright picture, and what makes `picture` upright."""
        look = self._first_look(picture)
        readings, orientation = self._read_and_vote(picture, look.strips)
        if orientation != Orientation():
            # The detector outlines upright lines best, so it looks again.
            picture = made_upright(picture, orientation)
            look = self._first_look(picture)
            readings = self._read(picture, look.strips)

        is_page = look.is_full_of_text or _has_many_easy_lines(readings)
        readings = self._challenge(picture, readings, look.distant_strips, joins=not is_page)
        windows = _doubtful_windows(readings, picture.size, look.zoom)
        close_strips = [strip for at in windows for strip in self._detector(picture, *at, stretch=_CLOSE_STRETCH)]
        readings = self._challenge(picture, readings, close_strips)
        pieces = [reading.strip for reading in readings if 0 < reading.characters <= _LONGEST_PIECE]
        readings = self._challenge(picture, readings, joined(pieces), joins=not is_page)
        readings = [reading for reading in self._with_stacks(picture, readings) if reading.confidence > _HOPELESS]
        readings = self._with_other_cuts(picture, readings, is_page)
        return [part for line in readings for part in self._recogniser.without_leaders(picture, line)], orientation
