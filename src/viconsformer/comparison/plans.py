"""The runs that a study's rows need, and the checks that come before the first is trained."""

import inspect
import json
import sys
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.question import Question
from ..data.progress import digest
from ..training.checks import check_recipe
from ..training.fingerprints import content_digest, starting_point_digests
from ..training.output import RECIPE_NAME
from ..training.recipe import Overrides, load_recipe
from ..training.resuming import changed_inputs
from ..training.schema import Recipe
from ..training.splits import load_questions_of
from .study import Row, Study

# The fields that decide which questions each split has.
_QUESTION_FIELDS = (
    "data",
    "data_sets",
    "made_up_scenes",
    "made_up_objects",
    "decline_types",
    "dev_share",
    "dev_by_picture",
)


class Run(NamedTuple):
    """One training of a study.

    Args:
        recipe: with the row's settings and one seed.
        folder: its output.
        follows_pretraining: whether it starts from the model of the run before it.
    """

    recipe: Recipe
    folder: Path
    follows_pretraining: bool = False

    @property
    def is_finished(self) -> bool:
        """Whether its folder has its model and its answers."""
        return (self.folder / RECIPE_NAME).exists()


def run_name(recipe: Recipe) -> str:
    """Name a run after its settings, so that studies share runs and a changed row is run anew.

    Args:
        recipe: the run's.

    Returns:
        The architecture and a hash. For a researcher's own class, the hash covers its file too.
    """
    defaults = asdict(Recipe())
    stated = {name: value for name, value in asdict(recipe).items() if value != defaults[name]}
    stated.pop("max_device_batch_tokens", None)  # lowering it must not start the finished rows again
    if recipe.model_class.is_variant():
        stated["code"] = inspect.getsource(sys.modules[recipe.model_class.__module__])
    return f"{recipe.architecture}-{sha256(json.dumps(stated, sort_keys=True).encode()).hexdigest()[:10]}"


def plan_runs(study: Study, row: Row, seed: int, overrides: Overrides, output: Path) -> list[Run]:
    """List the runs of one row with one seed.

    Args:
        study: the row's.
        row: one that is trained.
        seed: for its runs.
        overrides: from the command line. They overrule the study's settings, and the row's overrule them.
        output: the study's folder.

    Returns:
        The row's pre-training, if it has one, and then the run whose answers are scored.
    """
    layers = [study.settings, overrides, row.settings, {"seed": seed}]
    recipe = load_recipe(study.recipe, *layers)
    if recipe.objective != "answering":
        raise InputError(f"the objective {recipe.objective} gives no answers to score. Put it under `pretraining`.")
    if recipe.push_to_hub:
        raise InputError("a study uploads nothing. Leave push_to_hub off, and `viconsformer push` the run you want.")
    runs = output / "runs"
    if not row.pretraining:
        return [Run(recipe, runs / run_name(recipe))]
    pretraining = load_recipe(study.recipe, *layers, row.pretraining)
    pretrained = runs / run_name(pretraining)
    recipe = replace(recipe, model=str(pretrained), backbone=None, trim_vocabulary=False, config={}, processor={})
    name = run_name(replace(recipe, model=pretrained.name))  # which does not depend on where the study's folder is
    return [Run(pretraining, pretrained), Run(recipe, runs / name, follows_pretraining=True)]


class StudyData:
    """The questions of a study's recipes. Rows that read the same data share one reading of it."""

    def __init__(self) -> None:
        self._splits: dict[str, dict[str, list[Question]]] = {}

    def splits(self, recipe: Recipe) -> dict[str, list[Question]]:
        """Read a recipe's questions.

        Args:
            recipe: the study's, or a row's.

        Returns:
            The questions of train, dev and, if it is scored, test.
        """
        key = digest(recipe.score_test, [getattr(recipe, name) for name in _QUESTION_FIELDS])
        if key not in self._splits:
            self._splits[key] = load_questions_of(recipe)
        return self._splits[key]

    def input_digests(self, run: Run) -> dict[str, str]:
        """Hash what a run reads, to tell later whether its results still hold.

        Args:
            run: one of `plan_runs`.

        Returns:
            A hash of its questions, of the scenes files that it names, and of the weights and vectors it starts from.
        """
        sources = [*run.recipe.scenes, *(source for data_set in run.recipe.mixture for source in data_set.scenes)]
        scenes = [content_digest(Path(source)) for source in sources if Path(source).is_file()]
        digests = {"questions": digest(sorted(self.splits(run.recipe).items())), "scenes": digest(scenes)}
        return digests if run.follows_pretraining else digests | starting_point_digests(run.recipe)

    def check(self, run: Run) -> None:
        """Refuse a run that cannot be trained, or a finished one whose inputs have changed. No picture is read.

        Args:
            run: one of `plan_runs`.
        """
        if not run.is_finished:
            self.splits(run.recipe)
            check_recipe(run.recipe, run.folder, model_exists=not run.follows_pretraining)
        elif changed := changed_inputs(run.folder, self.input_digests(run)):
            raise InputError(
                f"{run.folder} was trained with other {', '.join(changed)} than this study has now. "
                "Delete that folder to train it again, or give another --output."
            )
