"""Draw what a model found in a photo, and what it attended to."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..utils.logging import get_logger
from ..utils.optional import require
from .shared import add_model_arguments, load_pipeline

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("photo", type=Path, metavar="PHOTO")
    parser.add_argument("question", metavar="QUESTION")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.png", help="or .svg or .pdf")
    add_model_arguments(parser)


def run(arguments: Namespace) -> None:
    from ..extractors.pictures import open_picture

    require("matplotlib", "explain")
    photo = open_picture(arguments.photo)
    if arguments.output.exists() and arguments.output.samefile(arguments.photo):
        raise InputError(f"{arguments.output}: this is the photo itself. Give another --output.")
    load_pipeline(arguments).explain(photo, arguments.question).save(arguments.output)
    logger.info(f"Wrote {arguments.output}")
