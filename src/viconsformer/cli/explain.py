"""Draw what a model found in a photo, and what it attended to."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..utils.logging import get_logger
from ..utils.optional import require
from ..utils.ownership import check_output
from .shared import add_model_arguments, load_pipeline

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("photo", type=Path, metavar="PHOTO")
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.png", help="or .svg or .pdf")
    add_model_arguments(parser)


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..extractors.pictures import open_picture

    require("matplotlib", "explain")
    check_output(arguments.output, inputs=[arguments.photo])
    photo = open_picture(arguments.photo)
    load_pipeline(arguments).explain(photo, arguments.question).save(arguments.output)
    logger.info(f"Wrote {arguments.output}")
