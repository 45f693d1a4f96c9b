"""A picture in, a scene of words out."""

import re
from itertools import pairwise

import numpy as np
from PIL import Image

from ...core.errors import InputError
from ...core.reading_order import read_in_order
from ...core.scene import Scene
from ..devices import usable_cores
from ..engines import OCR_NAME
from .language_model import LanguageModel
from .lines import LineReader
from .networks import WEIGHTS
from .recogniser import Reading
from .search import read_words

# Below this lie ornaments, and scripts that the head cannot write. Any shape looks like one letter, so short lines
# need more.
_LEAST_CONFIDENCE, _SHORT_LINE_EXTRA = 0.35, 0.35


def _word_corners(reading: Reading) -> list[np.ndarray]:
    """Each word reaches about half a letter beyond its outer letters' frames, but never into its neighbour."""
    frames, words = len(reading.probabilities), reading.words
    steps = [step for word in words for step in np.diff(word.frames)]
    reach = 0.7 * float(np.mean(steps)) if steps else frames / 2
    borders = [0, *((left.frames[-1] + right.frames[0] + 1) / 2 for left, right in pairwise(words)), frames]
    return [
        reading.strip.corners(
            max(word.frames[0] + 0.5 - reach, start) / frames, min(word.frames[-1] + 0.5 + reach, end) / frames
        )
        for word, (start, end) in zip(words, pairwise(borders), strict=True)
    ]


def _is_text(reading: Reading) -> bool:
    if not any(character.isalnum() or character == "&" for word in reading.words for character in word.text):
        return False
    return reading.confidence >= _LEAST_CONFIDENCE + _SHORT_LINE_EXTRA / reading.characters


def _in_order(readings: list[Reading]) -> list[Reading]:
    corners = np.array([reading.strip.corners() for reading in readings]).reshape(-1, 4, 2)
    return [readings[index] for (index,), _ in read_in_order(corners, [1] * len(readings), range(len(readings)))]


def _continues(before: Reading, after: Reading) -> bool:
    """Whether two lines are close and alike enough for a phrase to run from one to the other."""
    small, large = sorted([before.strip.height, after.strip.height])
    gap = np.abs(before.strip.corners().mean(axis=0) - after.strip.corners().mean(axis=0))
    return bool(small > 0.5 * large and gap[1] < 1.6 * large and gap[0] < before.strip.length + after.strip.length)


class VietnameseOCR:
    """Reads the words in a picture. Several threads may share one instance.

    Args:
        device: "cpu", "cuda" or "cuda:N". Without a GPU that onnxruntime can use, it runs on the CPU; see `device`.
        threads: how many cores one picture may use; by default, all.
    """

    name = OCR_NAME

    def __init__(self, device: str = "cpu", threads: int | None = None) -> None:
        if not re.fullmatch(r"cpu|cuda(:\d+)?", device):
            raise InputError(f'The OCR cannot run on {device!r}. Give "cpu", "cuda" or "cuda:N".')
        if threads is not None and threads < 1:
            raise InputError(f"threads is {threads}. Give 1 or more.")
        self._language = LanguageModel(WEIGHTS / "bigrams.npz")
        self._read_lines = LineReader(device, threads or usable_cores(), self._language)
        self.device = self._read_lines.device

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
        """Read an upright picture, such as `open_picture` gives. The scene has one text for each word."""
        picture = picture if picture.mode == "RGB" else picture.convert("RGB")
        lines = self._in_context(self._read_lines(picture))
        corners = np.array([corners for line in lines for corners in _word_corners(line)]).reshape(-1, 4, 2)
        return Scene(
            [word.text for line in lines for word in line.words],
            corners.clip(0, picture.size),
            scores=[word.confidence for line in lines for word in line.words],
            features=[line.states[word.frames].mean(axis=0) for line in lines for word in line.words],
            line_ids=[index for index, line in enumerate(lines) for _ in line.words],
            width=picture.width,
            height=picture.height,
            extractors={"text": self.name},
        )
