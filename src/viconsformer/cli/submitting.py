"""The end of `train` on a leaderboard's data set: answering its test split into the file to upload."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import InputError
from ..data.answer_files import Submission
from ..data.readers.questions import has_answers, read_question_file
from ..data.readers.scenes import scenes_with_data
from ..data.readers.sources import find_splits, is_ground_truth, is_single_file, locate
from ..predicting import check_replaceable, predict
from ..training.run import STORE_NAME
from ..training.schema import Recipe
from ..utils.logging import get_logger

logger = get_logger(__name__)


@dataclass(frozen=True)
class RunSubmission:
    """The file for a leaderboard that a run is to end with.

    Args:
        recipe: the run's.
        path: the file, in the run's folder.
        sample: the leaderboard's sample file, if it was given.
        store: where the run keeps the scenes that it extracts.
    """

    recipe: Recipe
    path: Path
    sample: Path | None
    store: Path

    def write(self) -> None:
        """Answer the test split with the saved model. Every process has to call this."""
        recipe, run, data = self.recipe, self.path.parent, str(self.recipe.data)
        scenes: list[str | Path] = list(recipe.scenes)
        if recipe.images and not scenes:  # given pictures, `predict` does not look for the data's own scenes
            scenes += scenes_with_data(locate(data), recipe.images)
        logger.info(
            f"The model is saved. Answering the test split; if this stops, run:\n  {self._predict_command(scenes)}"
        )
        predict(
            data,
            self.path,
            split="test",
            model=run,
            scenes=scenes,
            images=recipe.images,
            store=self.store,
            submission=self.sample or True,
            batch_size=recipe.max_device_batch_size,
            fast=recipe.fast,
        )

    def _predict_command(self, scenes: list[str | Path]) -> str:
        run = self.path.parent
        words = ["viconsformer", "predict", self.recipe.data, "--split", "test", "--model", run]
        words += ["--scenes", *scenes] if scenes else []
        words += ["--images", self.recipe.images] if self.recipe.images else []
        words += ["--store", self.store, "--output", self.path, "--submission"]
        return shlex.join(map(str, [*words, self.sample] if self.sample else words))


def plan_submission(recipe: Recipe, output: Path, asked: bool | str) -> RunSubmission | None:
    """Decide before training whether a run ends with a submission, and check that it can be written.

    Args:
        recipe: the run's.
        output: its folder.
        asked: `--submission`, or its sample file. Without it, only a leaderboard's test split gets a submission.

    Returns:
        The submission to write, if there is one.
    """
    if not (asked or recipe.score_test):
        return None
    store = output / STORE_NAME
    if mixture := recipe.mixture:  # the first data set is the leaderboard's
        recipe, store = recipe.on(mixture[0]), mixture[0].store_beside(store)
    root = locate(recipe.data) if recipe.data and recipe.objective == "answering" else None
    test_file = find_splits(root).get("test") if root and not is_single_file(root) else None
    if test_file is None:
        if asked:
            raise InputError(
                "--submission needs a model that answers, and a test split. Give --data with a file that has 'test' "
                "in its name, and leave objective at answering."
            )
        return None
    questions = read_question_file(test_file)
    is_hidden = not has_answers(questions)
    if not (asked or is_hidden or is_ground_truth(test_file.name)):
        return None

    sample = Path(asked) if isinstance(asked, str) else None
    suffix = sample.suffix.lower() if sample and sample.suffix.lower() in (".json", ".jsonl", ".tsv") else ".csv"
    path = output / f"submission{suffix}"
    Submission(questions, path, sample)  # which checks that the questions can fill the sample
    try:
        check_replaceable(path, [sample] if sample else [])
    except InputError as error:
        if asked:
            raise
        logger.warning(f"The run will write no submission. {error}")
        return None
    kind = "has no answers, so it is not scored" if is_hidden else "is scored"
    logger.info(f"{test_file.name} {kind}. After training, its {len(questions)} questions are answered into {path}.")
    return RunSubmission(recipe, path, sample, store)
