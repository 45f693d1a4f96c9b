"""Checking a data set against a processor, before any work is done on it."""

from collections import Counter
from collections.abc import Sequence

from ..core.errors import InputError, located
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..utils.logging import get_logger
from .base import VQAProcessor

logger = get_logger(__name__)

_ENOUGH_TO_TELL = 5  # pictures; fewer may well all be empty


def check_data(name: str, questions: Sequence[Question], scenes: SceneSet, processor: VQAProcessor) -> None:
    """Raise on the first fault, and tell the user of anything that is left out.

    Args:
        name: what messages call the questions.
        questions: those of one split or job.
        scenes: their pictures', of which every page is checked.
        processor: the model's.
    """
    if missing := scenes.count_missing(questions):
        logger.info(
            f"{name}: {missing} questions are about pictures that {scenes.name} does not list. They have no regions."
        )
    for question in questions:
        with located(f"{name}, question {question.id}"):
            processor.check_question(question.question)
    needs = processor.scene_needs
    pictures = dict.fromkeys((question.image_id, question.file_name) for question in questions)
    cut: Counter[str] = Counter()
    read = unread = False
    for picture in pictures:
        pages = scenes.find(*picture).pages
        place = f"{scenes.name}, image {picture[0]}"
        for number, page in enumerate(pages, start=1):
            read = read or bool(page.texts if needs.text else needs.regions_of(page))
            unread = unread or bool(page.texts or page.regions or page.grid)
            with located(place if len(pages) == 1 else f"{place}, page {number}"):
                needs.check(page)
            cut.update(processor.cuts(page, needs))
    for part, limit in (("words", "the processor's limit on scene text"), ("regions", "max_regions")):
        if cut[part]:
            logger.info(f"{name}: {cut[part]} {part} in {len(pictures)} pictures are past {limit}, and are left out.")
    if unread and not read and len(pictures) >= _ENOUGH_TO_TELL:
        wanted = "text" if needs.text else needs.visual_part
        raise InputError(
            f"{scenes.name}: none of these scenes has {wanted}, which the model reads. Add it, or give --images."
        )
