"""What every source of training data makes."""

from random import Random
from typing import NamedTuple, Protocol

from viconsformer import Scene
from viconsformer.data.synthetic import Asked, type_casually, word_question


class AskedPicture(NamedTuple):
    """One picture's text, and questions about it."""

    scene: Scene
    asked: list[Asked]


class Source(Protocol):
    """Makes any number of pictures. A source of real ones goes through them in turn, and varies each."""

    def picture(self, index: int, rng: Random) -> AskedPicture: ...


def ask_for(field: str, answer: str, rng: Random, **mentions: str) -> Asked:
    """Ask for a field of a real picture in a new wording. An empty `answer` means that the picture lacks it."""
    question = word_question(field, rng, vague=bool(answer), extended=True, **mentions)
    return Asked(type_casually(question, rng), answer, field)
