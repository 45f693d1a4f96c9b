"""List every fault of a data set at once, and the share of its answers that the OCR holds."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import lru_cache

from ..core.errors import InputError
from ..utils.escaping import terminal_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a folder, a question file or a Hub data set")
    parser.add_argument("--scenes", nargs="+", default=[], metavar="FILE", help="if they are not in DATA")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")


def run(arguments: Namespace) -> None:
    from ..data.checking import check_data_set
    from ..data.readers.questions import has_answers
    from ..metrics.errors import is_held, words_of

    splits, scenes, faults = check_data_set(arguments.data, arguments.scenes, arguments.images)
    words = lru_cache(20_000)(lambda *picture: words_of(scenes.find(*picture)))
    for split, questions in splits.items():
        held, has_text = [], False
        for question in questions:
            with suppress(InputError):  # it is among the faults
                if any(question.answers) and scenes.has(*(picture := (question.image_id, question.file_name))):
                    held.append(is_held(question.answers, words(*picture)))
                    has_text = has_text or bool(words(*picture))
        share = f"; the OCR holds {sum(held) / len(held):.1%} of {len(held)} answers" if has_text else ""
        print(
            terminal_text(
                f"{split}: {len(questions)} questions{share}{'' if has_answers(questions) else ', without answers'}."
            )
        )
    if not scenes.sources:
        print("For the share of answers that the OCR holds, run `viconsformer extract` and give its store as --scenes.")
    for fault in faults:
        print(terminal_text(str(fault)))
    if faults:
        raise InputError(f"{arguments.data}: {len(faults)} faults, listed above. Mend them.")
    print("No faults.")
