"""Score a file of answers: exact match, token F1, precision, recall and ANLS, overall and by question type."""

import json
from argparse import ArgumentParser, Namespace

from ..data.scoring_inputs import read_for_scoring
from ..metrics import format_scores, score_questions
from ..utils.escaping import terminal_text
from .shared import add_scoring_arguments, questions_to_score


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    add_scoring_arguments(parser)
    parser.add_argument("--scenes", nargs="+", metavar="FILE", help="to spell a workbook's numbers as the pictures do")
    parser.add_argument("--open_ended", action="store_true", help="add BLEU, ROUGE-L and CIDEr (the `metrics` extra)")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    scenes = None
    if arguments.scenes:
        from ..data.readers.scenes import load_scenes

        scenes = load_scenes(*arguments.scenes)
    answers, questions = read_for_scoring(arguments.answers, questions_to_score(arguments), scenes)
    report = score_questions(answers, questions, arguments.aggregate, arguments.open_ended)
    print(json.dumps(report, ensure_ascii=False, indent=2) if arguments.json else terminal_text(format_scores(report)))
