"""Score a file of answers: exact match and token F1, overall and by question type."""

import json
from argparse import ArgumentParser, Namespace

from ..metrics import format_scores, score_questions
from ..utils.escaping import terminal_text
from .shared import add_scoring_arguments, answers_to_score


def add_arguments(parser: ArgumentParser) -> None:
    add_scoring_arguments(parser)
    parser.add_argument("--open_ended", action="store_true", help="add BLEU, ROUGE-L and CIDEr (the `metrics` extra)")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: Namespace) -> None:
    report = score_questions(*answers_to_score(arguments), arguments.aggregate, arguments.open_ended)
    print(json.dumps(report, ensure_ascii=False, indent=2) if arguments.json else terminal_text(format_scores(report)))
