"""What a model says about a picture."""

from dataclasses import dataclass
from typing import Any

from .geometry import Box


@dataclass(frozen=True)
class Answer:
    text: str  # empty where the model found none
    score: float  # the confidence, from 0 to 1
    boxes: tuple[Box, ...] = ()  # of the words it was read from: in pixels, or from 0 to 1 if the size is unknown

    def to_dict(self) -> dict[str, Any]:
        return {"answer": self.text, "score": self.score, "boxes": [list(box) for box in self.boxes]}


@dataclass(frozen=True)
class Prediction:
    """A model's output for one question, before its processor spells it."""

    ids: list[int]  # the answer's tokens, or its class
    score: float
    doubt: list[float] | None = None  # for each input token, how unlikely the model finds it to be in the answer
