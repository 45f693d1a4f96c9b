"""Train a model from a recipe, save it, and score it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..metrics import format_scores
from ..utils.escaping import terminal_text
from .options import typed_overrides
from .shared import add_data_arguments, quieten_transformers

if TYPE_CHECKING:
    from ..training.results import SplitResult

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
    parser.epilog = "Any field of the recipe can follow, such as --max_steps 10 or --use_pointer false."


def run(arguments: Namespace) -> None:
    """Train, print a few answers and the scores, and upload the model if asked.

    Args:
        arguments: as parsed.
    """
    overrides = typed_overrides(arguments)

    from ..inference.devices import process_state
    from ..models.registry import resolve_architecture
    from ..training.recipe import load_recipe
    from ..training.run import push_if_asked, train

    quieten_transformers()
    if arguments.model:
        overrides.append(("model", arguments.model))
    if arguments.architecture:
        overrides.append(("architecture", resolve_architecture(arguments.architecture)))
    recipe = load_recipe(arguments.recipe, overrides)
    results = train(recipe, arguments.output, arguments.overwrite)
    state = process_state()
    if state.is_main_process:
        _print_results(results)
        print(terminal_text(f"\nThe model is in {arguments.output}"))
    state.destroy_process_group()
    push_if_asked(recipe, arguments.output)


def _print_results(results: dict[str, "SplitResult"]) -> None:
    if dev := results.get("dev"):
        for question, answer in zip(dev.questions[:_ANSWERS_SHOWN], dev.answers, strict=False):
            print(terminal_text(f"\n{question.question}\n  answer:    {answer}\n  reference: {question.answers[0]}"))
    for split, result in results.items():
        print(terminal_text(f"\nScores on {split}\n{format_scores(result.scores)}"))
