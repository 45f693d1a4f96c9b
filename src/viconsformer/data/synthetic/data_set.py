"""A whole data set of synthetic scenes."""

import random
from collections.abc import Sequence

from ...core.question import Question
from ...core.scene import Regions, Scene
from .scenes import make_up

# A picture has one thing of each group: the question about it, and each label with its answer.
_OBJECTS = {
    "Xe gì đỗ trước biển?": {"motorcycle": "xe máy", "bicycle": "xe đạp", "car": "ô tô", "truck": "xe tải"},
    "Con gì ở gần tấm biển?": {"dog": "con chó", "cat": "con mèo", "bird": "con chim"},
}


def _with_objects(scene: Scene, image_id: str, rng: random.Random) -> tuple[Scene, Question]:
    """Add objects, and a question that only their labels can answer."""
    labels = {question: rng.choice(list(names)) for question, names in _OBJECTS.items()}
    left_edges = [rng.uniform(0, 0.8) for _ in labels]
    boxes = [[left, 0.7, left + 0.2, 1] for left in left_edges]
    asked = rng.choice(list(labels))
    answer = _OBJECTS[asked][labels[asked]]
    question = Question(f"{image_id}-object", image_id, asked, answers=(answer,), type="object")
    return scene.replace(regions=Regions(list(labels.values()), boxes)), question


def make_data_set(
    count: int,
    seed: int,
    kinds: Sequence[str] = ("shop",),
    questions_each: int = 4,
    unanswerable: float = 0.0,
    clutter: bool = False,
    objects: bool = False,
    extended: bool = False,
) -> tuple[list[Question], dict[str, Scene]]:
    """Generate scenes, and questions about them.

    Args:
        count: how many scenes.
        seed: no two seeds share an id.
        kinds: some of `ALL_KINDS`, which are taken in turn.
        questions_each: how many are asked about a scene's text.
        unanswerable: the share of them whose answer is not in the picture.
        clutter: whether other text may lie around the subject.
        objects: whether scenes get regions, and one more question about those.
        extended: whether to ask the wider range of questions; see `SyntheticScene.ask`.

    Returns:
        The questions, and the scenes by `image_id`.
    """
    questions, scenes = [], {}
    for index in range(count):
        kind = kinds[index % len(kinds)]
        image_id = f"{kind}-{seed}-{index}"
        rng = random.Random(image_id)
        synthetic = make_up(kind, rng, clutter=clutter)
        scenes[image_id] = synthetic.scene
        for number, asked in enumerate(synthetic.ask(rng, questions_each, unanswerable, extended)):
            questions.append(Question(f"{image_id}-{number}", image_id, asked.question, (asked.answer,), asked.type))
        if objects:
            scenes[image_id], question = _with_objects(synthetic.scene, image_id, rng)
            questions.append(question)
    return questions, scenes
