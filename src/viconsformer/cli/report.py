"""Write a page that shows where a file of answers fails, with examples."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..data.scoring_inputs import read_for_scoring
from ..utils.logging import get_logger
from ..utils.ownership import check_output, write_output
from .shared import add_scoring_arguments, questions_to_score

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    add_scoring_arguments(parser)
    parser.add_argument("--scenes", nargs="+", required=True, metavar="FILE", help="scenes files or feature stores")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.html")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.readers.scenes import load_scenes
    from ..explaining.report import analyse, report_page

    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{arguments.output}: give a file name that ends in .html.")
    check_output(arguments.output, inputs=[arguments.answers, *arguments.questions, *arguments.scenes])
    scenes = load_scenes(*arguments.scenes)
    answers, questions = read_for_scoring(arguments.answers, questions_to_score(arguments), scenes)
    analysis = analyse(answers, questions, scenes, arguments.aggregate)
    write_output(arguments.output, report_page(arguments.answers.name, analysis))
    for cause, count in analysis["counts"].items():
        logger.info(f"{cause}: {count}")
    logger.info(f"Wrote {arguments.output}")
