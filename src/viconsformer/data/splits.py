"""Splitting a dev set off the training questions."""

import random
from collections.abc import Sequence

from ..core.errors import InputError
from ..core.question import Question
from ..core.scene_set import picture_key


def split_off_dev(
    questions: Sequence[Question], share: float, by_picture: bool = True
) -> tuple[list[Question], list[Question]]:
    """Return train and dev. The split is the same for every training seed, so that runs can be compared."""
    keys = [picture_key(question.image_id) if by_picture else question.id for question in questions]
    groups = sorted(set(keys))
    size = max(1, round(share * len(groups)))
    if size >= len(groups):
        raise InputError(f"{len(groups)} training pictures are too few to split a dev set off. Add more.")
    dev = set(random.Random(0).sample(groups, size))
    return (
        [question for question, key in zip(questions, keys, strict=True) if key not in dev],
        [question for question, key in zip(questions, keys, strict=True) if key in dev],
    )
