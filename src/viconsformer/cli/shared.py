"""What several commands need."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.question import Question
from ..data.readers.questions import read_question_sets, require_answers
from ..utils.precisions import PRECISIONS
from ..utils.starters import DEFAULT_MODEL, STARTERS

_SEARCH_OPTIONS = ("num_beams", "max_new_tokens")


def positive(text: str) -> int:
    """Return the whole number from 1 up that an argument's `text` gives."""
    if not text.isdigit() or not int(text):
        raise ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def share(text: str) -> float:
    """Return the number from 0 to 1 that an argument's `text` gives."""
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("give a number from 0 to 1")
    return float(text)


def add_architecture_argument(parser: ArgumentParser) -> None:
    """Add `--architecture` to `parser`."""
    parser.add_argument("--architecture", metavar="FILE.py:Class", help="for a model of your own architecture")


def add_model_arguments(parser: ArgumentParser) -> None:
    """Add `--model`, and the options with which it answers, to `parser`."""
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"a folder, a Hub id, or one of: {', '.join(STARTERS)} (default: %(default)s)",
    )
    add_architecture_argument(parser)
    parser.add_argument("--min_score", type=share, help="decline answers with a lower score (default: the model's own)")
    parser.add_argument("--fast", action="store_true", help="take the fast paths on a GPU too, where they are untried")
    parser.add_argument("--precision", choices=PRECISIONS, help="all but float32 may change a few answers")
    for name in _SEARCH_OPTIONS:
        parser.add_argument(f"--{name}", type=positive, help="for a model that writes its answer")


def load_model(arguments: Namespace) -> tuple[Any, Any]:
    """Return the model that `arguments` name, and its processor."""
    from ..inference.checkpoints import load_checkpoint
    from ..models.registry import resolve_architecture

    quieten_transformers()
    resolve_architecture(arguments.architecture or "")
    model, processor = load_checkpoint(arguments.model)
    return model.set_fast(getattr(arguments, "fast", None) or None), processor


def load_pipeline(arguments: Namespace) -> Any:
    """Return a pipeline with the model and the options that `arguments` name."""
    from ..devices import best_device
    from ..pipelines import pipeline_of

    model, processor = load_model(arguments)
    return pipeline_of(
        model, processor, arguments.precision, device=best_device(), **answering_options(arguments, model)
    )


def generation_options(arguments: Namespace) -> dict[str, Any]:
    """Return the options of `generate` that `arguments` set."""
    return {name: getattr(arguments, name) for name in _SEARCH_OPTIONS if getattr(arguments, name)}


def answering_options(arguments: Namespace, model: Any) -> dict[str, Any]:
    """Collect the options with which a model is to answer.

    Args:
        arguments: with those of `add_model_arguments`.
        model: one that does not generate takes no search options.

    Returns:
        `min_score`, and the options of `generate` that were given.
    """
    options = generation_options(arguments)
    if options and not model.can_generate():
        raise InputError(f"{arguments.model} has no beams or token limit to set. Leave out --{min(options)}.")
    return options | {"min_score": arguments.min_score}


def add_question_arguments(parser: ArgumentParser) -> None:
    """Add the sources of questions, and `--split`, to `parser`."""
    parser.add_argument("questions", nargs="+", metavar="QUESTIONS", help="question files, folders or Hub data sets")
    add_split_argument(parser)


def add_split_argument(parser: ArgumentParser) -> None:
    """Add `--split` to `parser`."""
    parser.add_argument("--split", choices=["train", "dev", "test"], help="which split of a folder or a Hub data set")


def add_submission_argument(parser: ArgumentParser, purpose: str) -> None:
    """Add `--submission [SAMPLE]` to `parser`, with a help text that starts with `purpose`."""
    parser.add_argument(
        "--submission",
        nargs="?",
        const=True,
        default=False,
        metavar="SAMPLE",
        help=f"{purpose}; with its sample file, in that file's columns, ids and order",
    )


def add_scoring_arguments(parser: ArgumentParser) -> None:
    """Add a file of answers, its questions and `--aggregate` to `parser`."""
    parser.add_argument("answers", type=Path, metavar="ANSWERS", help="as `predict` writes them, or as JSON Lines")
    add_question_arguments(parser)
    parser.add_argument(
        "--aggregate",
        choices=["best", "mean"],
        default="best",
        help="with several references, take the closest (the default), or their mean as in PAT's equation 9",
    )


def questions_to_score(arguments: Namespace) -> list[Question]:
    """Return the questions that `arguments` name, all of which must have references."""
    questions = []
    for source, part in read_question_sets(arguments.questions, arguments.split).items():
        require_answers(part, source)
        questions += part
    return questions


def add_data_arguments(parser: ArgumentParser) -> None:
    """Add the options that name a recipe's data to `parser`."""
    parser.add_argument(
        "--data", nargs="+", metavar="DIR", help="a folder, a question file or a Hub data set; or several"
    )
    parser.add_argument("--scenes", nargs="+", metavar="FILE", help="scenes files or stores, if they are not in --data")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")


def parse_overrides(words: list[str]) -> dict[str, str]:
    """Read `--name value`, `--name=value`, and `--name` for true."""
    overrides: dict[str, str] = {}
    waiting = None
    for word in words:
        if word.startswith("--"):
            name, has_value, value = word[2:].partition("=")
            name = name.replace("-", "_")
            overrides[name], waiting = (value, None) if has_value else ("true", name)
        elif waiting:
            overrides[waiting], waiting = word, None
        else:
            raise InputError(f"{word!r} follows no --name. Write the recipe first, then --name value for each field.")
    return overrides


def quieten_transformers() -> None:
    """Leave out the bars for loading and saving weights, which take a moment."""
    from transformers.utils import logging

    logging.disable_progress_bar()
