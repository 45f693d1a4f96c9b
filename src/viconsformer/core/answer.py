"""What a model says about a picture."""

from dataclasses import dataclass, field
from typing import Any

from .geometry import Box


@dataclass(frozen=True)
class Answer:
    """One answer to one question.

    Args:
        text: the answer, with copied words spelt as in the picture. It is empty where the model found none.
        score: the probability that it is right, from 0 to 1.
        boxes: of the words that it was read from. They are in pixels, or from 0 to 1 if the picture's size is unknown.
        page: the page that it was read from, counted from 1, or `None` unless the picture has several.
        copied_words: how many of its words were found in the picture.
    """

    text: str
    score: float
    boxes: tuple[Box, ...] = ()
    page: int | None = None
    copied_words: int = field(default=0, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Return `answer`, `score` and `boxes`, and `page` for a document of several pages."""
        record = {"answer": self.text, "score": self.score, "boxes": [list(box) for box in self.boxes]}
        return record if self.page is None else record | {"page": self.page}


@dataclass(frozen=True)
class Prediction:
    """A model's output for one question, before its processor turns it into an `Answer`.

    Args:
        ids: the answer's tokens, or its class.
        score: the model's probability of them.
        alignment_costs: for each input token, how unlikely the model finds it to be in the answer.
    """

    ids: list[int]
    score: float
    alignment_costs: list[float] | None = None
