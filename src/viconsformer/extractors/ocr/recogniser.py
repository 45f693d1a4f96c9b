"""Reading one line: the frozen backbone, our Vietnamese head, then the search."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..engines import FIRST_OCR_NAME
from .alphabet import BLANK
from .backbone import Backbone
from .ink import lettered_parts
from .language_model import LanguageModel
from .networks import WEIGHTS, open_session
from .poses import Pose
from .search import ReadWord, read_words
from .stacks import unstacked
from .strips import Strip, flatten

_UPRIGHT_RATIO = 1.5  # a box this much taller than wide may hold a line turned on its side
_DENSEST = 0.52  # characters a frame; beyond it, condensed letters run out of frames
_CONDENSED_STRETCH = 1.35
_EVEN_CHANCE = 0.6  # a character this likely is no evidence either way
_FLUENCY_WEIGHT = 0.3
_SURELY_UPRIGHT = 0.55  # below this probability, the line is also read in the likeliest other pose
_LEAST_KEPT = 0.8  # of what was seen in a line, that its parts must show to replace it
_FLIP_COST = 0.5  # of evidence, so that a 6 does not become a 9


class Cut(NamedTuple):
    """How to cut a strip out. The margins are shares of its height."""

    above: float
    below: float
    ends: float
    stretch: float


_FIRST_CUT = Cut(0.05, 0.0, 0.1, 0.88)  # most print reads as well in fewer frames, which saves time
_EXACT_CUT = Cut(0.05, 0.0, 0.0, 1.05)
TIGHT_CUT = Cut(-0.05, -0.08, 0.25, 1.0)  # drops the neighbours' marks, and finds a letter lost at either end
LOOSE_CUT = Cut(0.16, 0.1, 0.25, 1.15)  # takes in marks that stand far from their letters
MAGNIFYING_CUT = Cut(-0.12, -0.12, 0.0, 1.45)  # for blurred or condensed print, which the detector boxes loosely


class Reading(NamedTuple):
    """What the recogniser made of one strip."""

    strip: Strip
    probabilities: np.ndarray  # (frames, alphabet)
    states: np.ndarray  # (frames, features)
    poses: np.ndarray  # the probability of each `Pose`
    words: list[ReadWord]
    fluency: float

    @property
    def characters(self) -> int:
        """How many there are, without spaces."""
        return sum(len(word.text) for word in self.words)

    @property
    def confidence(self) -> float:
        """The mean of the words' confidences, weighted by their lengths."""
        return sum(len(word.text) * word.confidence for word in self.words) / max(self.characters, 1)

    @property
    def seen(self) -> float:
        """Grows with each sure letter and digit, and falls with each doubtful one."""
        return sum(sum(map(str.isalnum, word.text)) * (word.confidence - _EVEN_CHANCE) for word in self.words)

    @property
    def evidence(self) -> float:
        """Also grows with each usual word. Confidence alone would favour cuts that lose the marks."""
        return self.seen + _FLUENCY_WEIGHT * self.fluency


def _matching_frames(probabilities: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each frame, where another head sees its character best: in that frame, or in one beside it."""
    nearby = (np.arange(len(others))[:, None] + (0, -1, 1)).clip(0, len(others) - 1)
    agreement = np.einsum("fc,fnc->fn", probabilities[:, BLANK + 1 :], others[nearby, BLANK + 1 :])
    return nearby[np.arange(len(others)), agreement.argmax(axis=1)]


class Recogniser:
    """Reads lines. The words are the same for each `name`, and only the states are those of that version."""

    def __init__(self, device: str, language: LanguageModel, name: str) -> None:
        self._head = open_session((WEIGHTS / "head.onnx").read_bytes(), device)
        self._poses = open_session((WEIGHTS / "poses.onnx").read_bytes(), device)
        self._first_head = None
        if name == FIRST_OCR_NAME:
            self._first_head = open_session((WEIGHTS / "head-vi-1.onnx").read_bytes(), device)
        self._backbone = Backbone(device, int8=self._first_head is None)  # the first head learnt from floats
        self._language = language

    def _read(self, line: np.ndarray, strip: Strip) -> Reading:
        inputs = {"features": self._backbone(line)[None]}
        log_probs, states = self._head.run(["log_probs", "states"], inputs)
        (poses,) = self._poses.run(None, inputs)
        probabilities, states = np.exp(log_probs[0]), states[0]
        if self._first_head is not None:
            first_log_probs, first_states = self._first_head.run(["log_probs", "states"], inputs)
            states = first_states[0, _matching_frames(probabilities, np.exp(first_log_probs[0]))]
        words = read_words(probabilities, self._language)
        fluency = self._language.fluency(" ".join(word.text for word in words))
        return Reading(strip, probabilities, states, np.exp(poses[0]), words, fluency)

    def _look(self, picture: Image.Image, strip: Strip, cut: Cut) -> Reading:
        strip = strip.lengthened(cut.ends)
        band = strip.widened(cut.above, cut.below)
        return self._read(flatten(picture, band, round(band.natural_frames() * cut.stretch)), strip)

    def _in_any_pose(self, picture: Image.Image, strip: Strip, flip_cost: float) -> Reading:
        reading = self._look(picture, strip, _FIRST_CUT)
        if reading.poses[Pose.UPRIGHT] >= _SURELY_UPRIGHT:
            return reading
        pose = max((pose for pose in Pose if pose != Pose.UPRIGHT), key=lambda pose: reading.poses[pose])
        righted = self._look(picture, strip.righted(pose), _FIRST_CUT)
        if (
            righted.poses[Pose.UPRIGHT] > reading.poses[Pose.UPRIGHT]
            and righted.seen > max(reading.seen, 0) + flip_cost
        ):
            return righted
        return reading

    def __call__(self, picture: Image.Image, strip: Strip) -> Reading:
        """Read the line in `strip`, whichever way up it is. The reading's own strip runs as the text does."""
        readings = [self._in_any_pose(picture, strip, _FLIP_COST)]
        if strip.height > _UPRIGHT_RATIO * strip.length:
            readings.append(self._in_any_pose(picture, strip.turned(), flip_cost=0))
        return max(readings, key=lambda reading: reading.evidence)

    def read_stacked(self, picture: Image.Image, column: Strip) -> Reading | None:
        """Read the letters stacked in `column`, if they make words. A table's column of figures or sizes does not."""
        found = unstacked(picture, column)
        if found is None:
            return None
        reading = self._read(*found)
        spelt = [word.text.lower() for word in reading.words]
        return reading if spelt and all(map(self._language.knows, spelt)) else None

    def without_leaders(self, picture: Image.Image, reading: Reading) -> list[Reading]:
        """Read the text on each side of a dot leader by itself. Beside many dots, the recogniser drops characters."""
        text = "".join(word.text for word in reading.words)
        if ".." not in text and not text.startswith("."):
            return [reading]
        line = flatten(picture, reading.strip, len(reading.probabilities))
        parts = [self._look(picture, reading.strip.part(*part), _EXACT_CUT) for part in lettered_parts(line)]
        return parts if sum(part.seen for part in parts) > _LEAST_KEPT * reading.seen else [reading]

    def look_again(self, picture: Image.Image, reading: Reading, cut: Cut) -> Reading:
        """The better of `reading` and one from another `cut`."""
        if cut != MAGNIFYING_CUT and reading.characters > _DENSEST * len(reading.probabilities):
            cut = cut._replace(stretch=_CONDENSED_STRETCH * cut.stretch)
        return max(reading, self._look(picture, reading.strip, cut), key=lambda reading: reading.evidence)
