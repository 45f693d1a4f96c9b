"""Upload a trained model and its card to the Hub. A new repository is private unless you ask otherwise."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from .shared import add_architecture_argument, load_model


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options.

    Args:
        parser: the command's own.
    """
    parser.add_argument("model", metavar="DIR", help="the --output of a training run")
    parser.add_argument("repository", metavar="REPO", help="such as my-name/my-model")
    parser.add_argument("--public", action="store_true", help="make a new repository public")
    add_architecture_argument(parser)


def run(arguments: Namespace) -> None:
    """Upload the model, and print the commit's address.

    Args:
        arguments: as parsed.
    """
    from ..hub.uploading import upload

    if not Path(arguments.model).is_dir():
        raise InputError(f"{arguments.model}: no such folder. Give the --output of a training run.")
    arguments.model = Path(arguments.model)
    load_model(arguments)  # only a whole model goes up
    if commit := upload(arguments.model, arguments.repository, private=False if arguments.public else None):
        print(commit.commit_url)
