"""Turn SwinTextSpotter's and VinVL's .npy files into a feature store, without running code that they hold."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.messages import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR", help="each with one <image id>.npy a picture")
    parser.add_argument("--output", type=Path, required=True, metavar="STORE")


def run(arguments: Namespace) -> None:
    from ..data.feature_files import import_features

    store = import_features(arguments.folders, arguments.output)
    say(f"{arguments.output} holds {len(store)} pictures.")
