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
    parser.add_argument("photo", type=Path, metavar="PHOTO", help="a picture, or a PDF or TIFF of several pages")
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.png", help="or .svg or .pdf")
    add_model_arguments(parser)


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..extractors.pictures import list_pages

    require("matplotlib", "explain")
    check_output(arguments.output, inputs=[arguments.photo])
    list_pages(arguments.photo)  # a bad file is refused before the model is loaded
    load_pipeline(arguments).explain(arguments.photo, arguments.question).save(arguments.output)
    logger.info(f"Wrote {arguments.output}")
