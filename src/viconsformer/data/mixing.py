"""Several data sets as one. Each id gets its set's name before it, so that picture 1 of each stays its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet


def with_set_name(question: Question, name: str) -> Question:
    """Return `question` with the `name` of its data set before its own id and its picture's, as in `menus/7`."""
    return question._replace(
        id=f"{name}/{question.id}",
        image_id=f"{name}/{question.image_id}",
        file_name=question.file_name and f"{name}/{question.file_name}",
    )


def set_name_of(question: Question) -> str:
    """Return the name that `with_set_name` gave to `question`."""
    return question.id.partition("/")[0]


def _without_set_name(name: object) -> str:
    return str(name).partition("/")[2]


class MixedScenes(SceneSet):
    """The scenes of several data sets, for questions from `with_set_name`. A picture is looked up in its own set.

    Args:
        sets: each one's scenes, by its name.
    """

    def __init__(self, sets: Mapping[str, SceneSet]) -> None:
        super().__init__(name=", ".join(scenes.name for scenes in sets.values()))
        self.sets = dict(sets)
        self.sources = [source for scenes in sets.values() for source in scenes.sources]

    def _set_of(self, image_id: object) -> SceneSet:
        return self.sets.get(str(image_id).partition("/")[0], SceneSet(name=self.name))

    def _by_set(self, questions: Iterable[Question]) -> dict[str, list[Question]]:
        """The questions of each set, with their pictures named as that set names them."""
        groups = defaultdict(list)
        for question in questions:
            image_id, file_name = map(_without_set_name, question.picture)
            groups[set_name_of(question)].append(question._replace(image_id=image_id, file_name=file_name))
        return groups

    def has(self, image_id: object, file_name: str = "") -> bool:
        """Return whether the picture of this `image_id` and `file_name` is listed in its own set."""
        return self._set_of(image_id).has(_without_set_name(image_id), _without_set_name(file_name))

    def find(self, image_id: object, file_name: str = "") -> Scene:
        """Return the scene that its own set has for the picture of this `image_id` and `file_name`."""
        return self._set_of(image_id).find(_without_set_name(image_id), _without_set_name(file_name))

    def check_distinct(self, questions: Iterable[Question]) -> None:
        """Refuse `questions` about two pictures of one set that would be given the same scene."""
        for name, own in self._by_set(questions).items():
            self.sets[name].check_distinct(own)

    def count_missing(self, questions: Sequence[Question]) -> int:
        """Return how many of `questions` have no scene, where their own sets allow that."""
        return sum(self.sets[name].count_missing(own) for name, own in self._by_set(questions).items())

    def __iter__(self) -> Iterator[str]:
        return (f"{name}/{image_id}" for name, scenes in self.sets.items() for image_id in scenes)
