"""Turn SwinTextSpotter's and VinVL's .npy files into a feature store, without running code that they hold."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..utils.logging import get_logger

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="each with one <image id>.npy a picture")
    parser.add_argument("--output", type=Path, required=True, metavar="STORE")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.readers.feature_files import import_features

    store = import_features(arguments.folders, arguments.output)
    logger.info(f"{arguments.output} holds {len(store)} pictures.")
