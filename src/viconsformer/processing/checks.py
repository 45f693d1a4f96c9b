"""Checking a data set against a processor, before any work is done on it."""

from collections import Counter
from collections.abc import Sequence

from ..core.errors import InputError, located
from ..core.messages import say
from ..core.question import Question
from ..core.scene_set import SceneSet
from .base import VQAProcessor

_ENOUGH_TO_TELL = 5  # pictures; fewer may well all be empty


def _count_missing_scenes(questions: Sequence[Question], scenes: SceneSet) -> int:
    """Count the questions whose picture has no scene, or refuse them where that cannot mean "nothing was found"."""
    missing = [question for question in questions if not scenes.has(question.image_id, question.file_name)]
    if missing and (not scenes.allow_missing or len(missing) > max(len(questions) / 2, 20)):
        first = missing[0]
        raise InputError(
            f"{scenes.name}: no scene for picture {first.image_id!r} of question {first.id} ({len(missing)} of "
            f'{len(questions)} questions lack one). Add a line for it, with "texts": [] if nothing was found.'
        )
    return len(missing)


def check_data(name: str, questions: Sequence[Question], scenes: SceneSet, processor: VQAProcessor) -> None:
    """Raise on the first fault, and tell the user of anything that is left out."""
    if missing := _count_missing_scenes(questions, scenes):
        say(f"{name}: {missing} questions are about pictures that {scenes.name} does not list. They have no regions.")
    for question in questions:
        with located(f"{name}, question {question.id}"):
            processor.check_question(question.question)
    needs = processor.scene_needs
    pictures = dict.fromkeys((question.image_id, question.file_name) for question in questions)
    cut: Counter[str] = Counter()
    read = unread = False
    for picture in pictures:
        scene = scenes.find(*picture)
        read = read or bool(scene.texts if needs.text else needs.regions_of(scene))
        unread = unread or bool(scene.texts or scene.regions or scene.grid)
        with located(f"{scenes.name}, image {picture[0]}"):
            needs.check(scene)
        cut.update(processor.cuts(scene, needs))
    for part, limit in (("words", "the processor's limit on scene text"), ("regions", "max_regions")):
        if cut[part]:
            say(f"{name}: {cut[part]} {part} in {len(pictures)} pictures are past {limit}, and are left out.")
    if unread and not read and len(pictures) >= _ENOUGH_TO_TELL:
        wanted = "text" if needs.text else needs.visual_part
        raise InputError(
            f"{scenes.name}: none of these scenes has {wanted}, which the model reads. Add it, or give --images."
        )
