"""What every source of training data makes."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from viconsformer import Scene
from viconsformer.data.synthetic import Asked, type_casually, word_question


class AskedPicture(NamedTuple):
    """One picture's text, and questions about it."""

    scene: Scene
    asked: list[Asked]


# Makes any number of pictures. A source of real ones takes the one that the number points to, and varies it.
Source = Callable[[int, Random], AskedPicture]


def ask_for(field: str, answer: str, rng: Random, **mentions: str) -> Asked:
    """Ask for a field of a real picture in a new wording. An empty `answer` means that the picture lacks it."""
    question = word_question(field, rng, vague=bool(answer), extended=True, **mentions)
    return Asked(type_casually(question, rng), answer, field)
