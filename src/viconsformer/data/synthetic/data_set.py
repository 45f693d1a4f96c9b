"""A whole data set of made-up scenes."""

import random
from collections.abc import Sequence

from viconsformer.core.question import Question
from viconsformer.core.scene import Scene

from .scenes import make_up


def make_data_set(
    count: int,
    seed: int,
    kinds: Sequence[str] = ("shop",),
    questions_each: int = 4,
    unanswerable: float = 0.0,
    clutter: bool = False,
) -> tuple[list[Question], dict[str, Scene]]:
    """Make up `count` pictures, of each kind in turn, and questions about them. No two seeds share an id."""
    questions, scenes = [], {}
    for index in range(count):
        kind = kinds[index % len(kinds)]
        image_id = f"{kind}-{seed}-{index}"
        rng = random.Random(image_id)
        made_up = make_up(kind, rng, clutter=clutter)
        scenes[image_id] = made_up.scene
        for number, asked in enumerate(made_up.ask(rng, questions_each, unanswerable)):
            questions.append(Question(f"{image_id}-{number}", image_id, asked.question, (asked.answer,), asked.type))
    return questions, scenes
