"""Train a model from a recipe, save it, and score it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..metrics import format_scores
from ..utils.escaping import terminal_text
from ..utils.logging import get_logger
from .options import typed_overrides
from .shared import add_data_arguments, add_submission_argument, quieten_transformers

if TYPE_CHECKING:
    from ..training.results import SplitResult
    from .submitting import RunSubmission

logger = get_logger(__name__)

_ANSWERS_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options.

    Args:
        parser: the command's own.
    """
    names = sorted(path.stem for path in (Path(__file__).parents[1] / "training" / "recipes").glob("*.yaml"))
    parser.add_argument("recipe", metavar="RECIPE", help=f"a YAML file, or one of: {', '.join(names)}")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="where the model is saved")
    add_data_arguments(parser)
    parser.add_argument("--model", metavar="CHECKPOINT", help="a model to fine-tune, or a pretrained backbone")
    parser.add_argument("--architecture", metavar="NAME", help="such as latr or mcan, or your own FILE.py:Class")
    parser.add_argument("--overwrite", action="store_true", help="replace a model or a run that --output holds")
    add_submission_argument(parser, "answer the test split for a leaderboard, as is done anyway if it is hidden")
    parser.epilog = "Any field of the recipe can follow, such as --max_steps 10 or --use_pointer false."


def run(arguments: Namespace) -> None:
    """Train, print a few answers and the scores, write any submission, and upload the model if asked.

    Args:
        arguments: as parsed.
    """
    overrides = typed_overrides(arguments)

    from ..devices import process_state
    from ..models.registry import resolve_architecture
    from ..training.recipe import load_recipe
    from ..training.run import push_if_asked, train
    from .submitting import plan_submission

    quieten_transformers()
    if arguments.model:
        overrides.append(("model", arguments.model))
    if arguments.architecture:
        overrides.append(("architecture", resolve_architecture(arguments.architecture)))
    recipe = load_recipe(arguments.recipe, overrides)
    submission: RunSubmission | None = None

    def plan() -> None:  # it may download the data, which a faulty recipe should not have to wait for
        nonlocal submission
        submission = plan_submission(recipe, arguments.output, arguments.submission)

    results = train(recipe, arguments.output, arguments.overwrite, after_checks=plan)
    state = process_state(recipe.training.get("use_cpu", False))
    if state.is_main_process:
        _print_results(results)
        print(terminal_text(f"\nThe model is in {arguments.output}"))
    fault = _submit(submission) if submission else None
    state.destroy_process_group()
    push_if_asked(recipe, arguments.output)
    if fault and arguments.submission:
        raise InputError(fault)
    if fault:  # a submission that nobody asked for does not fail the run
        logger.warning(f"warning: {fault}")
    elif submission and state.is_main_process:
        print(terminal_text(f"The file to upload is {submission.path}"))


def _submit(submission: "RunSubmission") -> str | None:
    """Write the submission. Return what went wrong, if anything did, since the model is still to be uploaded."""
    try:
        submission.write()
    except InputError as error:
        return f"the model is saved, but {submission.path} is not ready to upload. {error}"
    return None


def _print_results(results: dict[str, "SplitResult"]) -> None:
    if dev := results.get("dev"):
        for question, answer in zip(dev.questions[:_ANSWERS_SHOWN], dev.answers, strict=False):
            print(terminal_text(f"\n{question.question}\n  answer:    {answer}\n  reference: {question.answers[0]}"))
    for split, result in results.items():
        print(terminal_text(f"\nScores on {split}\n{format_scores(result.scores)}"))
