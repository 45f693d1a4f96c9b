"""Saving a trained model with its scores. They are those of the saved files, loaded as a user loads them."""

from pathlib import Path
from typing import Any, NamedTuple

from ..core.answer import Answer
from ..core.question import Question
from ..data.readers.predictions import write_predictions
from ..inference.answering import answer_data_set
from ..inference.checkpoints import load_checkpoint
from ..inference.sharding import unsharded
from ..metrics import score_questions
from ..utils.files import write_json, write_text
from .card import write_card
from .evaluation import calibrate_scores, scores_by_data_set
from .lora import merge_lora
from .output import DRAFT_NAME, RECIPE_NAME, SCORES_NAME, answers_file, publish_draft
from .resuming import RunPlace, finish_run, recipe_text
from .schema import Recipe
from .splits import Splits
from .trainer import VQATrainer


class SplitResult(NamedTuple):
    """What a model gives on one split.

    Args:
        questions: the split's.
        answers: one for each question.
        scores: the report, as `scores.json` holds it.
    """

    questions: list[Question]
    answers: list[str]
    scores: dict[str, Any]


def score_split(answers: list[Answer], questions: list[Question], recipe: Recipe) -> SplitResult:
    """Score a split's answers.

    Args:
        answers: one for each question.
        questions: the split's.
        recipe: it says how to score.

    Returns:
        The answers with their scores.
    """
    texts = [answer.text for answer in answers]
    scores = score_questions(texts, questions, recipe.aggregate, recipe.open_ended)
    if recipe.data_sets:
        scores["by_data_set"] = scores_by_data_set(texts, questions, recipe.aggregate, recipe.open_ended)
    return SplitResult(questions, texts, scores)


def _save_model(trainer: VQATrainer, recipe: Recipe, folder: Path) -> None:
    trainer.model = unsharded(trainer.model)
    if recipe.lora_rank:
        merge_lora(trainer.model)
    if trainer.args.should_save:
        trainer.model.save_pretrained(folder)
        trainer.processing_class.save_pretrained(folder)


def _score_saved_model(folder: Path, trainer: VQATrainer, recipe: Recipe, splits: Splits) -> dict[str, SplitResult]:
    """Score the model in `folder`, and give the trainer's model the calibration that it needs."""
    model, processor = load_checkpoint(folder)  # for every objective, since it shows that the files are whole
    if recipe.objective != "answering":
        return {}
    model.to(trainer.args.device)
    batch_size = trainer.args.per_device_eval_batch_size
    uncalibrated = answer_data_set(model, processor, splits.dev, splits.scenes, batch_size, min_score=0)
    results = {"dev": score_split(calibrate_scores(model.config, uncalibrated, splits.dev), splits.dev, recipe)}
    if splits.test:
        answers = answer_data_set(model, processor, splits.test, splits.scenes, batch_size)
        results["test"] = score_split(answers, splits.test, recipe)
    trainer.model.config.calibration = model.config.calibration
    return results


def save_and_score(
    trainer: VQATrainer, recipe: Recipe, splits: Splits, place: RunPlace, earlier: dict[str, SplitResult]
) -> dict[str, SplitResult]:
    """Save a trained model, calibrate it on dev, score it, and finish the run. Every process has to call this.

    Args:
        trainer: with the weights to keep.
        recipe: the run's.
        splits: its data.
        place: where it is saved.
        earlier: results from before training, to save with the others.

    Returns:
        The results by split.
    """
    draft = place.output / DRAFT_NAME
    _save_model(trainer, recipe, draft)
    trainer.accelerator.wait_for_everyone()
    results = earlier | _score_saved_model(draft, trainer, recipe, splits)
    trainer.accelerator.wait_for_everyone()

    if trainer.args.should_save:
        trainer.model.config.save_pretrained(draft)
        scores = {split: result.scores for split, result in results.items()}
        write_json(draft / SCORES_NAME, scores)
        for split, result in results.items():
            ids = [question.id for question in result.questions]
            write_predictions(answers_file(draft, split), dict(zip(ids, result.answers, strict=True)))
        write_text(draft / RECIPE_NAME, recipe_text(recipe))
        publish_draft(place.output)
        write_card(place.output, trainer, recipe, scores)
        finish_run(place)
    trainer.accelerator.wait_for_everyone()
    return results
