"""What several commands need."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from ..core.errors import InputError
from ..core.precisions import PRECISIONS
from ..core.question import Question
from ..core.starters import DEFAULT_MODEL, STARTERS
from ..data.questions import read_questions

_SEARCH_OPTIONS = ("num_beams", "max_new_tokens")


def positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("give a number from 0 to 1")
    return float(text)


def add_model_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"a folder, a Hub id, or one of: {', '.join(STARTERS)} (default: %(default)s)",
    )
    parser.add_argument("--min_score", type=share, help="decline answers with a lower score (default: the model's own)")
    parser.add_argument("--precision", choices=PRECISIONS, help="all but float32 may change a few answers")
    for name in _SEARCH_OPTIONS:
        parser.add_argument(f"--{name}", type=positive, help="for a model that writes its answer")


def answering_options(arguments: Namespace, model: Any) -> dict[str, Any]:
    options = {name: value for name in _SEARCH_OPTIONS if (value := getattr(arguments, name))}
    if options and not model.can_generate():
        raise InputError(f"{arguments.model} picks its answers from a list. Leave out --{min(options)}.")
    return options | {"min_score": arguments.min_score}


def add_question_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("questions", nargs="+", metavar="QUESTIONS", help="question files, folders or Hub data sets")
    parser.add_argument("--split", choices=["train", "dev", "test"], help="which split of a folder or a Hub data set")


def questions_by_source(arguments: Namespace) -> dict[str, list[Question]]:
    sources = {source: read_questions(source, arguments.split) for source in arguments.questions}
    homes: dict[str, str] = {}
    for source, questions in sources.items():
        for question in questions:
            if homes.setdefault(question.id, source) != source:
                raise InputError(
                    f"{source}: the id {question.id!r} is in {homes[question.id]} too. Run them one by one."
                )
    return sources


def quieten_transformers() -> None:
    """Leave out the bars for loading and saving weights, which take a moment."""
    from transformers.utils import logging

    logging.disable_progress_bar()
