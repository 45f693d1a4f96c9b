"""Reading one line: the frozen backbone, our Vietnamese head, then the search."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from .backbone import Backbone
from .language_model import LanguageModel
from .networks import WEIGHTS, open_session
from .search import ReadWord, read_words
from .strips import Strip, flatten

_UPRIGHT_RATIO = 1.5  # a box this much taller than wide may hold a line turned on its side
_DENSEST = 0.5  # characters a frame; beyond it, condensed letters run out of frames
_EVEN_CHANCE = 0.6  # a character this likely is no evidence either way
_FLUENCY_WEIGHT = 0.3


class Cut(NamedTuple):
    """How to cut a strip out. The margins are shares of its height."""

    above: float
    below: float
    ends: float
    stretch: float


_FIRST_CUT = Cut(0.05, 0.0, 0.0, 1.0)
_TIGHT_CUT = Cut(-0.05, -0.08, 0.25, 1.05)  # drops the neighbours' marks, and finds a letter lost at either end


class Reading(NamedTuple):
    strip: Strip
    probabilities: np.ndarray  # (frames, alphabet)
    states: np.ndarray  # (frames, features)
    words: list[ReadWord]
    # Grows with each sure character and usual word. Confidence alone would favour cuts that lose the marks.
    evidence: float

    @property
    def characters(self) -> int:
        return sum(len(word.text) for word in self.words)

    @property
    def confidence(self) -> float:
        return sum(len(word.text) * word.confidence for word in self.words) / max(self.characters, 1)


class Recogniser:
    def __init__(self, device: str, language: LanguageModel) -> None:
        self._backbone = Backbone(device)
        self._head = open_session((WEIGHTS / "head.onnx").read_bytes(), device)
        self._language = language

    def _look(self, picture: Image.Image, strip: Strip, cut: Cut) -> Reading:
        strip = strip.lengthened(cut.ends)
        band = strip.widened(cut.above, cut.below)
        features = self._backbone(flatten(picture, band, round(band.natural_frames() * cut.stretch)))
        log_probs, states = self._head.run(None, {"features": features[None]})
        probabilities = np.exp(log_probs[0])
        words = read_words(probabilities, self._language)
        seen = sum(sum(map(str.isalnum, word.text)) * (word.confidence - _EVEN_CHANCE) for word in words)
        fluency = self._language.fluency(" ".join(word.text for word in words))
        return Reading(strip, probabilities, states[0], words, seen + _FLUENCY_WEIGHT * fluency)

    def __call__(self, picture: Image.Image, strip: Strip) -> Reading:
        ways = [strip]
        if strip.height > _UPRIGHT_RATIO * strip.length:
            ways += [strip.turned(), strip.turned().reversed()]
        return max((self._look(picture, way, _FIRST_CUT) for way in ways), key=lambda reading: reading.evidence)

    def look_again(self, picture: Image.Image, reading: Reading) -> Reading:
        """The better of `reading` and one from another cut."""
        condensed = reading.characters > _DENSEST * len(reading.probabilities)
        second = self._look(picture, reading.strip, _TIGHT_CUT._replace(stretch=1.4) if condensed else _TIGHT_CUT)
        return max(reading, second, key=lambda reading: reading.evidence)
