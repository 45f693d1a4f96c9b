"""Make a feature store from the output of PaddleOCR, EasyOCR, docTR, Google Vision, SwinTextSpotter or VinVL."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..utils.logging import get_logger

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="DIR", help="each with a .json or .npy for each picture"
    )
    parser.add_argument("--output", type=Path, required=True, metavar="STORE")
    parser.add_argument("--images", metavar="DIR", help="the pictures, whose sizes PaddleOCR and EasyOCR do not save")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.importing import import_features

    store = import_features(arguments.folders, arguments.output, arguments.images)
    logger.info(f"{arguments.output} holds {len(store)} pictures.")
