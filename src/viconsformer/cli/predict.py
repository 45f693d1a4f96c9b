"""Answer the questions of a data set, and write the answers to a file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .shared import (
    add_model_arguments,
    add_question_arguments,
    add_submission_argument,
    generation_options,
    positive,
    quieten_transformers,
)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    add_question_arguments(parser)
    parser.add_argument("--output", required=True, type=Path, metavar="FILE", help="answers.json, .csv or .xlsx")
    parser.add_argument(
        "--scenes",
        nargs="+",
        default=[],
        metavar="FILE",
        help="scenes files or stores, if they are not with the questions",
    )
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")
    parser.add_argument("--store", type=Path, metavar="DIR", help="keep what is read from pictures in this store")
    add_submission_argument(parser, "write exact answers for a leaderboard")
    add_model_arguments(parser)
    parser.add_argument("--batch_size", type=positive, default=32)


def _leave_process_group() -> None:
    distributed = sys.modules.get("torch.distributed")  # a run that was refused early never loaded it
    if distributed and distributed.is_available() and distributed.is_initialized():
        distributed.destroy_process_group()


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..predicting import predict

    quieten_transformers()
    try:
        predict(
            arguments.questions,
            arguments.output,
            model=arguments.model,
            scenes=arguments.scenes,
            images=arguments.images,
            store=arguments.store,
            split=arguments.split,
            submission=arguments.submission,
            batch_size=arguments.batch_size,
            min_score=arguments.min_score,
            precision=arguments.precision,
            fast=arguments.fast or None,
            architecture=arguments.architecture,
            **generation_options(arguments),
        )
    finally:
        _leave_process_group()
