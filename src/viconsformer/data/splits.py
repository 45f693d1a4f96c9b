"""Splitting a dev set off the training questions."""

import random
from collections.abc import Sequence
from typing import Any

from ..core.errors import InputError
from ..core.picture_names import PictureName, picture_identities
from ..core.question import Question


def _picture_keys(questions: Sequence[Question]) -> list[tuple[str, PictureName]]:
    """One key for all the questions about a picture. Keys sort by the pictures' ids."""
    identities = picture_identities(question.picture for question in questions)
    first_id: dict[PictureName, str] = {}
    for picture, identity in sorted(identities.items()):
        first_id.setdefault(identity, PictureName.parse(picture.image_id).key)
    return [(first_id[identities[question.picture]], identities[question.picture]) for question in questions]


def split_off_dev(
    questions: Sequence[Question], share: float, by_picture: bool = True
) -> tuple[list[Question], list[Question]]:
    """Hold some questions out. The split is the same for every training seed, so that runs can be compared.

    Args:
        questions: the training questions, in any order.
        share: of the pictures, or of the questions, that go to dev.
        by_picture: whether a picture's questions stay together.

    Returns:
        Train and dev.
    """
    keys: Sequence[Any] = _picture_keys(questions) if by_picture else [question.id for question in questions]
    groups = sorted(set(keys))
    size = max(1, round(share * len(groups)))
    if size >= len(groups):
        raise InputError(f"{len(groups)} training pictures are too few to split a dev set off. Add more.")
    dev = set(random.Random(0).sample(groups, size))
    return (
        [question for question, key in zip(questions, keys, strict=True) if key not in dev],
        [question for question, key in zip(questions, keys, strict=True) if key in dev],
    )
