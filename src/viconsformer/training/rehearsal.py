"""Rehearsal: mixing questions of the starter's own kinds into a user's, so that fine-tuning does not erase them."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

from ..core.scene import Scene
from ..data.synthetic import ALL_KINDS, make_data_set
from ..data.synthetic.trimming import trimmed
from ..utils.starters import starter_path
from .examples import EpochExamples

_KINDS = [kind for kind in ALL_KINDS if kind != "parcel"]  # the starter never saw a parcel label
_QUESTIONS_EACH = 3
_UNANSWERABLE_SHARE = 0.3
_EPOCHS_WITHOUT_REPEATS = 8
_MOST_SCENES = 800


def is_starter(model: str | None) -> bool:
    """Return whether a recipe's `model` is the starter, by its name or by its folder."""
    return model is not None and (model == "starter" or Path(model).resolve() == starter_path().resolve())


class RehearsedExamples(EpochExamples):
    """A run's examples, and synthetic ones beside them, which are not augmented.

    Args:
        own: the run's.
        share: of each epoch's examples, those that are synthetic. It is below 1.
        length: gives the length of a question with its scene.
    """

    def __init__(self, own: EpochExamples, share: float, length: Callable[[str, Scene], int]) -> None:
        self._own_count = len(own.questions)
        own_weights = own.weights or [1.0] * self._own_count
        in_an_epoch = sum(own_weights) * share / (1 - share)
        count = min(_MOST_SCENES, ceil(_EPOCHS_WITHOUT_REPEATS * in_an_epoch / _QUESTIONS_EACH))
        rehearsed, self._rehearsed_scenes = make_data_set(
            count, own.seed, _KINDS, _QUESTIONS_EACH, _UNANSWERABLE_SHARE, clutter=True, extended=True
        )
        lengths = None
        if own.lengths is not None:
            more = [length(each.question, self._rehearsed_scenes[each.image_id]) for each in rehearsed]
            lengths = [*own.lengths, *more]
        weights = [*own_weights, *[in_an_epoch / len(rehearsed)] * len(rehearsed)]
        questions = [*own.questions, *rehearsed]
        super().__init__(questions, own.scenes, own.batch_size, own.seed, lengths, own.augmenter, weights=weights)

    def __getitem__(self, position: int) -> dict[str, Any]:
        index = self.order[position]
        if index < self._own_count:
            return super().__getitem__(position)
        question = self.questions[index]
        scene = self._rehearsed_scenes[question.image_id]
        answer = trimmed(question.answers[0], question.type)  # as the starter learnt it
        return {"question": question.question, "scene": scene, "answers": [answer]}
