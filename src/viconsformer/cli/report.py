"""Write a page that shows where a file of answers fails, with examples."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..utils.files import write_text
from ..utils.logging import get_logger
from .shared import add_scoring_arguments, answers_to_score

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add_scoring_arguments(parser)
    parser.add_argument("--scenes", nargs="+", required=True, metavar="FILE", help="scenes files or feature stores")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.html")


def run(arguments: Namespace) -> None:
    from ..data.readers.scenes import load_scenes
    from ..explaining.report import analyse, report_page

    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{arguments.output}: give a file name that ends in .html.")
    analysis = analyse(*answers_to_score(arguments), load_scenes(*arguments.scenes), arguments.aggregate)
    write_text(arguments.output, report_page(arguments.answers.name, analysis))
    logger.info(
        "".join(f"{cause}: {count}\n" for cause, count in analysis["counts"].items()) + f"Wrote {arguments.output}"
    )
