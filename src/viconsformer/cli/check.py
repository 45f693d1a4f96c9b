"""List every fault of a data set at once, and the share of its answers that the OCR holds."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import lru_cache

from ..core.errors import InputError
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.readers.questions import has_answers
from ..metrics.errors import is_in_ocr, words_of
from ..utils.escaping import terminal_text

_PICTURES_CACHED = 20_000


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("data", metavar="DATA", help="a folder, a question file or a Hub data set")
    parser.add_argument("--scenes", nargs="+", default=[], metavar="FILE", help="if they are not in DATA")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")


def _summary(questions: list[Question], scenes: SceneSet) -> str:
    @lru_cache(_PICTURES_CACHED)
    def words_in(picture: Picture) -> set[str]:
        return words_of(scenes.find(*picture))

    in_ocr, has_text = [], False
    for question in questions:
        with suppress(InputError):  # it is among the faults
            if any(question.answers) and scenes.has(*question.picture):
                words = words_in(question.picture)
                in_ocr.append(is_in_ocr(question.answers, words))
                has_text = has_text or bool(words)
    summary = f"{len(questions)} questions"
    if has_text:
        summary += f"; the OCR holds {sum(in_ocr) / len(in_ocr):.1%} of {len(in_ocr)} answers"
    return summary if has_answers(questions) else f"{summary}, without answers"


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.checking import check_data_set

    splits, scenes, faults = check_data_set(arguments.data, arguments.scenes, arguments.images)
    for split, questions in splits.items():
        print(terminal_text(f"{split}: {_summary(questions, scenes)}."))
    if not scenes.sources:
        print("For the share of answers that the OCR holds, run `viconsformer extract` and give its store as --scenes.")
    for fault in faults:
        print(terminal_text(str(fault)))
    if faults:
        raise InputError(f"{arguments.data}: {len(faults)} faults, listed above. Mend them.")
    print("No faults.")
