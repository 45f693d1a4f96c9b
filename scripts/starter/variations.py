"""Varying a real picture and all of its answers together, so that few pictures cannot be learnt by heart."""

from collections.abc import Collection, Iterable, Mapping
from random import Random

from viconsformer import Scene
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.synthetic import SyntheticScene


class Variations:
    """Makes variants of labelled pictures.

    Args:
        settings: how often each change is made.
        scenes: by picture.
        answers: by picture, then by field.
        swapped: the fields whose answers may be replaced by other pictures'.
        lenders: synthetic pictures, which lend more answers to swap in.
    """

    def __init__(
        self,
        settings: Augmentation,
        scenes: Mapping[str, Scene],
        answers: Mapping[str, Mapping[str, str]],
        swapped: Collection[str],
        lenders: Iterable[SyntheticScene],
    ) -> None:
        all_scenes, all_answers = dict(scenes), dict(answers)
        for index, lender in enumerate(lenders):
            all_scenes[f"lent-{index}"] = lender.scene
            all_answers[f"lent-{index}"] = {name: lender.fields[name].text for name in swapped if name in lender.fields}
        # The augmenter swaps no answer that is without a type.
        self._questions = {
            picture: {
                field: Question("", picture, "", (answer,), type=field if field in swapped else "")
                for field, answer in by_field.items()
            }
            for picture, by_field in all_answers.items()
        }
        pool = [question for by_field in self._questions.values() for question in by_field.values()]
        self._augmenter = Augmenter(settings, pool, SceneSet(all_scenes))

    def vary(self, picture: str, rng: Random) -> tuple[Scene, dict[str, str]]:
        """Return a variant of `picture`, and its answers by field."""
        seed = rng.random()  # one seed gives the same scene for each of the picture's questions
        answers = {}
        for field, question in self._questions[picture].items():
            scene, answers[field] = self._augmenter(question, Random(seed))
        return scene, answers
