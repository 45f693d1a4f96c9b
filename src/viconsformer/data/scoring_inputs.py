"""Reading a file of answers together with the questions that it is scored on."""

from collections.abc import Sequence
from pathlib import Path

from ..core.question import Question
from ..core.scene_set import SceneSet
from ..utils.logging import get_logger
from .readers.predictions import answers_to, read_predictions
from .spelling import spell_like_pictures, spell_like_predictions

logger = get_logger(__name__)


def read_for_scoring(
    path: Path, questions: Sequence[Question], scenes: SceneSet | None = None
) -> tuple[list[str], list[Question]]:
    """Read the answers to some questions, none of which may be missing.

    Args:
        path: a file of answers.
        questions: with their references.
        scenes: their pictures' text. Without it, a number in a workbook is right in any spelling of its digits.

    Returns:
        An answer for each question, and the questions with their references as they are to be compared.
    """
    predictions = read_predictions(path)
    answers = answers_to(questions, predictions, path)
    if extra := len(predictions) - len(questions):
        logger.info(f"{path}: {extra} answers are to other questions, and are not scored.")
    if scenes is None:
        return answers, spell_like_predictions(questions, answers)
    scenes.check_distinct(questions)
    return answers, spell_like_pictures(questions, scenes)
