"""Train a model from a recipe, save it, and score it."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..metrics import format_scores
from .shared import quieten_transformers

_ANSWERS_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    names = sorted(path.stem for path in (Path(__file__).parents[1] / "training" / "recipes").glob("*.yaml"))
    parser.add_argument("recipe", metavar="RECIPE", help=f"a YAML file, or one of: {', '.join(names)}")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="where the model is saved")
    parser.add_argument("--data", metavar="DIR", help="a folder, a question file or a Hub data set")
    parser.add_argument("--scenes", nargs="+", metavar="FILE", help="scenes files or stores, if they are not in --data")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")
    parser.add_argument("--model", metavar="CHECKPOINT", help="a model to fine-tune, or a T5 to use as the backbone")
    parser.add_argument("--overwrite", action="store_true", help="replace a model or a run that --output holds")
    parser.epilog = "Any field of the recipe can follow, such as --max_steps 10 or --use_pointer false."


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


def run(arguments: Namespace) -> None:
    overrides = parse_overrides(arguments.overrides)
    given = {
        "data": arguments.data,
        "model": arguments.model,
        "images": arguments.images,
        "scenes": arguments.scenes and json.dumps(arguments.scenes, ensure_ascii=False),
    }

    from ..models.devices import process_state
    from ..training.recipe import load_recipe
    from ..training.run import train

    quieten_transformers()
    recipe = load_recipe(arguments.recipe, overrides | {name: value for name, value in given.items() if value})
    results = train(recipe, arguments.output, arguments.overwrite)
    state = process_state()
    if state.is_main_process:
        questions, answers, _ = results["dev"]
        for question, answer in list(zip(questions, answers, strict=True))[:_ANSWERS_SHOWN]:
            print(f"\n{question.question}\n  answer:    {answer}\n  reference: {question.answers[0]}")
        for name, result in results.items():
            print(f"\nScores on {name}\n{format_scores(result.scores)}")
        print(f"\nThe model is in {arguments.output}")
    state.destroy_process_group()
