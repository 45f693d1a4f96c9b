"""Reading a file of answers together with the questions that it is scored on."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..utils.logging import get_logger
from .readers.predictions import answers_to, is_numbered_by_row, predictions_in, read_answer_file
from .readers.tables import column_key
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
    file = read_answer_file(path)
    predictions = predictions_in(file, path)
    answers = answers_to(questions, predictions, path)
    if rivals := file.rival_headings:
        logger.warning(
            f"{path}: {file.headings[file.answer_key]!r} is scored, and not {' or '.join(map(repr, rivals))}. "
            "If the model's answers are in another column, name that one 'prediction'."
        )
    if extra := len(predictions) - len(questions):
        logger.info(f"{path}: {extra} answers are to other questions, and are not scored.")
    if scenes is None:
        return answers, spell_like_predictions(questions, answers)
    scenes.check_distinct(questions)
    return answers, spell_like_pictures(questions, scenes)


def read_confidences(path: Path, questions: Sequence[Question]) -> list[float] | None:
    """Read the score that the model gave each answer.

    Args:
        path: a file of answers, none of which may be missing. A workbook from `predict` has the scores.
        questions: those that were answered.

    Returns:
        A score from 0 to 1 for each question, or `None` if the file has no column or field named "score".
    """
    file = read_answer_file(path)
    answers_to(questions, predictions_in(file, path), path)  # refuses a file that lacks some
    place = next((place for place, name in file.headings.items() if column_key(name) == "score"), None)
    if place is None:
        return None
    rows = dict(zip(file.ids, file.rows, strict=True))
    by_row = is_numbered_by_row(file.ids, questions)
    confidences = []
    for number, question in enumerate(questions):
        key = str(number) if by_row else question.id
        try:
            confidence = float(str(rows[key][place]).replace(",", "."))  # a Vietnamese spreadsheet writes 0,5
        except (LookupError, ValueError):
            confidence = -1.0
        if not 0 <= confidence <= 1:
            raise InputError(
                f"{path}: the score of {key!r} is not a number from 0 to 1. Mend it, or remove the scores."
            )
        confidences.append(confidence)
    return confidences
