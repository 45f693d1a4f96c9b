"""A picture in, a scene of words out."""

import re
from itertools import pairwise

import numpy as np
from PIL import Image

from ...core.columns import read_in_columns
from ...core.errors import InputError
from ...core.geometry import Orientation
from ...core.reading_order import read_in_order
from ...core.scene import Scene
from ...utils.machine import usable_cores
from ..engines import OCR_NAME, OCR_NAMES
from .competition import SURE
from .language_model import LanguageModel
from .lines import LineReader
from .networks import WEIGHTS
from .poses import Pose
from .recogniser import Reading
from .search import ReadWord, read_words
from .spacing import split_at_leaders

# Below this lie ornaments, and scripts that the head cannot write. Any shape looks like one letter, so short lines
# need more.
_LEAST_CONFIDENCE, _SHORT_LINE_EXTRA = 0.35, 0.35
_FLIPPED = 0.1  # a line that is less likely to be upright, and could not be righted, reads as nonsense
_FLUENT = 2.0  # evidence that a blurred line has when its words fit each other


def _word_corners(reading: Reading, words: list[ReadWord]) -> list[np.ndarray]:
    """Each word reaches about half a letter beyond its outer letters' frames, but never into its neighbour."""
    frames = len(reading.probabilities)
    steps = [after - before for word in words for before, after in pairwise(word.frames)]
    reach = 0.7 * sum(steps) / len(steps) if steps else frames / 2 / reading.characters
    borders = [0, *((left.frames[-1] + right.frames[0] + 1) / 2 for left, right in pairwise(words)), frames]
    return [
        reading.strip.corners(
            max(word.frames[0] + 0.5 - reach, start) / frames, min(word.frames[-1] + 0.5 + reach, end) / frames
        )
        for word, (start, end) in zip(words, pairwise(borders), strict=True)
    ]


def _as_shown(corners: np.ndarray, orientation: Orientation, size: tuple[int, int]) -> np.ndarray:
    """Move `corners` from the upright picture's pixels to those of the picture as shown, which has this `size`."""
    upright_size = size[::-1] if orientation.is_sideways else size
    return orientation.to_shown((corners / upright_size).clip(0, 1)) * size


def _is_text(reading: Reading) -> bool:
    if not any(character.isalnum() or character == "&" for word in reading.words for character in word.text):
        return False
    if reading.poses[Pose.UPRIGHT] < _FLIPPED and reading.confidence < SURE:
        return False
    needed = _LEAST_CONFIDENCE + _SHORT_LINE_EXTRA / reading.characters
    return reading.confidence >= needed or reading.evidence > _FLUENT


def _in_order(readings: list[Reading]) -> list[Reading]:
    corners = np.array([reading.strip.corners() for reading in readings]).reshape(-1, 4, 2)
    rows = [line for line, _ in read_in_order(corners, [1] * len(readings), range(len(readings)))]
    texts = [" ".join(word.text for word in readings[index].words) for (index,) in rows]
    return [readings[rows[index][0]] for index in read_in_columns(corners, rows, texts)]


def _continues(before: Reading, after: Reading) -> bool:
    """Whether two lines are close and alike enough for a phrase to run from one to the other."""
    small, large = sorted([before.strip.height, after.strip.height])
    gap = np.abs(before.strip.corners().mean(axis=0) - after.strip.corners().mean(axis=0))
    return bool(small > 0.5 * large and gap[1] < 1.6 * large and gap[0] < before.strip.length + after.strip.length)


class VietnameseOCR:
    """Reads the words in a picture. Several threads may share one instance.

    Args:
        device: "cpu", "cuda" or "cuda:N". A GPU needs onnxruntime-gpu.
        threads: how many cores one picture may use; by default, all.
        name: the version whose features the words get. A checkpoint that reads features records the one that it needs.

    Raises:
        InputError: if onnxruntime cannot use `device`.
    """

    name = OCR_NAME

    def __init__(self, device: str = "cpu", threads: int | None = None, name: str = OCR_NAME) -> None:
        if not re.fullmatch(r"cpu|cuda(:\d+)?", device):
            raise InputError(f'The OCR cannot run on {device!r}. Give "cpu", "cuda" or "cuda:N".')
        if threads is not None and threads < 1:
            raise InputError(f"threads is {threads}. Give 1 or more.")
        if name not in OCR_NAMES:
            raise InputError(f"There is no OCR named {name!r}. Give one of: {', '.join(OCR_NAMES)}.")
        self.name, self.device = name, device
        self._language = LanguageModel(WEIGHTS / "bigrams.npz")
        self._read_lines = LineReader(device, threads or usable_cores(), self._language, name)

    def _in_context(self, readings: list[Reading]) -> list[Reading]:
        """Order the lines, and read each again after the last word of the line that it continues."""
        lines: list[Reading] = []
        for reading in _in_order(list(filter(_is_text, readings))):
            if lines and _continues(lines[-1], reading):
                words = read_words(reading.probabilities, self._language, lines[-1].words[-1].text.lower())
                reading = reading._replace(words=words or reading.words)
            lines.append(reading)
        return lines

    def __call__(self, picture: Image.Image) -> Scene:
        """Read a picture, whichever way up it is.

        Args:
            picture: as `open_picture` gives it.

        Returns:
            A scene with one text for each word. Its boxes are in the picture as given, and its `orientation` says
            what would make that upright.
        """
        picture = picture if picture.mode == "RGB" else picture.convert("RGB")
        readings, orientation = self._read_lines(picture)
        lines = [(line, words) for line in self._in_context(readings) for words in split_at_leaders(line.words)]
        corners = np.array([corners for line in lines for corners in _word_corners(*line)]).reshape(-1, 4, 2)
        return Scene(
            [word.text for _, words in lines for word in words],
            _as_shown(corners, orientation, picture.size),
            scores=[word.confidence for _, words in lines for word in words],
            features=[line.states[word.frames].mean(axis=0) for line, words in lines for word in words],
            line_ids=[index for index, (_, words) in enumerate(lines) for _ in words],
            width=picture.width,
            height=picture.height,
            rotation=orientation.rotation,
            mirrored=orientation.mirrored,
            extractors={"text": self.name},
        )
