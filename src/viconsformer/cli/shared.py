"""What several commands need."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..core.errors import InputError
from ..core.question import Question
from ..data.questions import read_questions


def say(message: str) -> None:
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise ArgumentTypeError("give a whole number from 1 up")
    return int(text)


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
