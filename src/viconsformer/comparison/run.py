"""Training what a study lacks, and scoring its rows."""

import inspect
import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import InputError, located
from ..core.question import Question
from ..data.readers.predictions import read_predictions
from ..metrics.scores import question_scores
from ..models import ARCHITECTURES
from ..training.output import RECIPE_NAME, remove_checkpoints
from ..training.recipe import Recipe, load_recipe
from ..training.run import train
from ..training.splits import load_questions_of, needs_of
from ..utils.files import write_text
from ..utils.logging import get_logger
from ..utils.ranks import is_main_process
from .statistics import paired_interval
from .study import Row, Study, load_study
from .tables import latex_table, markdown_table

logger = get_logger(__name__)

_VECTOR_FILES = (".bin", ".vec", ".txt", ".gz", ".npz")


class _Run(NamedTuple):
    recipe: Recipe
    folder: Path


def run_name(recipe: Recipe) -> str:
    """From all its settings. So studies share runs, and a changed row is run anew."""
    defaults = asdict(Recipe())
    stated = {name: value for name, value in asdict(recipe).items() if value != defaults[name]}
    if (model := ARCHITECTURES[recipe.architecture]).is_variant():
        stated["code"] = inspect.getsource(sys.modules[model.__module__])
    return f"{recipe.architecture}-{sha256(json.dumps(stated, sort_keys=True).encode()).hexdigest()[:10]}"


def _run_of(study: Study, settings: Mapping[str, Any], output: Path) -> _Run:
    typed = {name: value if isinstance(value, str) else json.dumps(value) for name, value in settings.items()}
    recipe = load_recipe(study.recipe, typed)
    for file in (recipe.word_vectors, recipe.processor.get("token_vectors")):
        if file and file.endswith(_VECTOR_FILES) and not Path(file).is_file():
            raise InputError(f"{file}: no such file. Add it, or give this row a `skip`.")
    return _Run(recipe, output / "runs" / run_name(recipe))


def _layered(*layers: Mapping[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for layer in layers:
        if "num_train_epochs" in layer:
            settings.pop("max_steps", None)  # it would overrule them
        settings |= layer
    return settings


def _runs(study: Study, row: Row, seed: int, overrides: Mapping[str, str], output: Path) -> list[_Run]:
    settings = _layered(study.settings, overrides, row.settings, {"seed": seed})
    if not row.pretraining:
        return [_run_of(study, settings, output)]
    first = _run_of(study, _layered(settings, row.pretraining), output)
    second = _run_of(study, settings, output).recipe
    second.model, second.backbone, second.config, second.processor = str(first.folder), None, {}, {}
    return [first, _Run(second, first.folder.with_name(run_name(replace(second, model=first.folder.name))))]


def _scores(files: list[Path], questions: list[Question], aggregate: str) -> np.ndarray:
    """(files, questions, 2): exact match and F1, in percent."""
    scores = []
    for file in files:
        answers = read_predictions(file)
        if missing := [question.id for question in questions if question.id not in answers]:
            raise InputError(f"{file}: no answer to question {missing[0]}. Give answers to this study's questions.")
        pair = [answers[question.id] for question in questions], [question.answers for question in questions]
        scores.append(question_scores(*pair, "published", aggregate))
    return 100 * np.array(scores)


def _mean_and_spread(scores: np.ndarray) -> str:
    means = scores.mean(axis=1)
    return f"{means.mean():.1f}" + (f" ± {means.std(ddof=1):.1f}" if len(means) > 1 else "")


def _cells(scores: np.ndarray, reference: np.ndarray, questions: list[Question]) -> list[str]:
    cells = [str(len(scores)), _mean_and_spread(scores[..., 0]), _mean_and_spread(scores[..., 1])]
    if scores is reference:
        return [*cells, "reference"]
    differences = scores[..., 0].mean(axis=0) - reference[..., 0].mean(axis=0)
    low, high = paired_interval(differences, [question.image_id for question in questions])
    return [*cells, f"{differences.mean():+.1f} ({low:+.1f} to {high:+.1f})"]


def compare(source: str, output: Path, overrides: Mapping[str, str], seeds: list[int], split: str | None) -> str:
    """Run a study, write its tables into `output`, and return the Markdown one."""
    name, study = load_study(source)
    is_main = is_main_process()
    if unknown := set(overrides) & {"seed", "output_dir"}:
        raise InputError(f"--{min(unknown)} is set by the study. Give --seeds or --output.")
    recipe = _run_of(study, _layered(study.settings, overrides), output).recipe
    splits = load_questions_of(recipe)
    split = split or ("test" if splits.get("test") else "dev")
    if not splits.get(split):
        raise InputError(f"{recipe.data}: no {split} questions with answers. Give --split dev.")
    plans, scores = {}, {}
    for row in study.rows:  # every row is checked before the first is trained
        with located(f"{source}, row {row.name!r}"):
            if row.answers and not row.skip:
                scores[row.name] = _scores([row.answers], splits[split], recipe.aggregate)
            elif not row.skip:
                plans[row.name] = [
                    _runs(study, row, seed, overrides, output) for seed in seeds or row.seeds or study.seeds
                ]
    for row_name, plan in plans.items():
        for run in (run for runs in plan for run in runs if not (run.folder / RECIPE_NAME).exists()):
            logger.info(f"\n{row_name}, seed {run.recipe.training['seed']}: {run.folder}")
            with located(f"{source}, row {row_name!r}"), redirect_stdout(sys.stderr):  # stdout is for the table
                train(run.recipe, run.folder, store=output / "-".join(["scenes", *needs_of(run.recipe).parts]))
            if is_main:
                remove_checkpoints(run.folder)
        files = [runs[-1].folder / f"answers-{split}.json" for runs in plan]
        scores[row_name] = _scores(files, splits[split], recipe.aggregate)

    table = [["System", "Seeds", "EM", "F1", "EM against the reference", "Note"]]
    for row in study.rows:
        if row.skip:
            table.append([row.name, *4 * [""], f"Not run: {row.skip}"])
        else:
            table.append([row.name, *_cells(scores[row.name], scores[study.reference], splits[split]), row.note])
    table = table if any(row[-1] for row in table[1:]) else [row[:-1] for row in table]
    caption = (
        f"{len(splits[split])} {split} questions. Means and standard deviations over seeds; "
        "95% paired bootstrap intervals over pictures."
    )
    markdown = markdown_table(study.title or name, table, caption)
    if not is_main:
        return ""
    write_text(output / f"{name}.md", markdown)
    write_text(output / f"{name}.tex", latex_table(study.title or name, table, caption))
    return markdown
