"""Score a file of answers: exact match and token F1, overall and by question type."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import say
from ..data.predictions import read_predictions
from ..data.questions import require_answers
from ..metrics import format_scores, score_questions
from .shared import add_question_arguments, questions_by_source


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("answers", type=Path, metavar="ANSWERS", help="as `predict` writes them")
    add_question_arguments(parser)
    parser.add_argument(
        "--aggregate",
        choices=["best", "mean"],
        default="best",
        help="with several references, take the closest (the default), or their mean as in PAT's equation 9",
    )
    parser.add_argument("--open_ended", action="store_true", help="add BLEU, ROUGE-L and CIDEr (the `metrics` extra)")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: Namespace) -> None:
    predictions = read_predictions(arguments.answers)
    questions = []
    for source, part in questions_by_source(arguments).items():
        require_answers(part, source)
        if missing := [question.id for question in part if question.id not in predictions]:
            raise InputError(
                f"{arguments.answers}: no answer to question {missing[0]} of {source} ({len(missing)} of {len(part)} "
                "lack one). Run predict on these questions."
            )
        questions += part
    if extra := len(predictions) - len(questions):
        say(f"{arguments.answers}: {extra} answers are to other questions, and are not scored.")
    report = score_questions(
        [predictions[question.id] for question in questions], questions, arguments.aggregate, arguments.open_ended
    )
    print(json.dumps(report, ensure_ascii=False, indent=2) if arguments.json else format_scores(report))
