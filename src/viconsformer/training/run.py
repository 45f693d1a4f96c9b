"""Running a recipe from its data to a saved and scored model."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from huggingface_hub.errors import StrictDataclassError
from transformers import EarlyStoppingCallback, set_seed

from ..core.answer import Answer
from ..core.errors import InputError, located
from ..core.question import Question
from ..core.text import normalize
from ..data.augmentation import Augmentation, Augmenter
from ..data.progress import digest, scenes_digest
from ..data.readers.predictions import write_predictions
from ..hub.uploading import upload
from ..inference.calibration import UNCALIBRATED
from ..inference.checkpoints import load_checkpoint
from ..metrics import format_scores, score_questions
from ..metrics.open_ended import require_scorers
from ..models.common.backbone import add_sentinels
from ..models.common.base import VQAModel
from ..processing.base import VQAProcessor
from ..processing.checks import check_data
from ..processing.classification import PATProcessor
from ..processing.collation import VQACollator
from ..processing.generative import ViConsFormerProcessor
from ..processing.objectives import PretrainingCollator
from ..utils.files import write_json
from ..utils.logging import get_logger
from .arguments import training_arguments
from .card import write_card
from .departures import departures
from .examples import EpochExamples
from .output import begin_run, check_fits, checkpoint_to_resume, data_has_changed, finished_weights, holding, save_whole
from .recipe import Recipe
from .splits import Splits, load_splits
from .starting import start_model
from .trainer import VQATrainer

logger = get_logger(__name__)

SCORES_NAME = "scores.json"
STORE_NAME = "scenes"
BEFORE = "dev-before-training"


class Scored(NamedTuple):
    questions: list[Question]
    answers: list[str]
    scores: dict[str, Any]


@contextmanager
def _refusing_bad_settings() -> Iterator[None]:
    """transformers checks some settings, and the packages that they need, only as it builds things."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, ImportError, RuntimeError, StrictDataclassError) as error:
        raise InputError(f"these settings do not work: {' '.join(str(error).split())}") from error


def _set_decoding(model: VQAModel, processor: VQAProcessor, recipe: Recipe, splits: Splits) -> None:
    if isinstance(processor, ViConsFormerProcessor):
        # Room for twice the longest training answer, and no more: an untrained model writes until it is stopped.
        answers = {question.answers[0] for question in splits.train}
        least = model.generation_config.max_new_tokens if recipe.model else 32
        limit = max(least or 0, 2 * max(len(processor.speller.text(answer)) for answer in answers))
        model.generation_config.update(**{"max_new_tokens": limit} | recipe.generation)


def _examples(recipe: Recipe, splits: Splits, processor: VQAProcessor, seed: int) -> EpochExamples:
    questions, scenes = splits.train, splits.scenes
    if recipe.objective != "answering":
        pictures = {(each.image_id, each.file_name): each for each in questions}
        questions = [each for picture, each in pictures.items() if scenes.find(*picture).words]
        if not questions:
            raise InputError(f"{scenes.name}: no training picture has text to pre-train on. Give other scenes.")
    lengths = None
    if recipe.group_by_length:
        lengths = [processor.length(each.question, scenes.find(each.image_id, each.file_name)) for each in questions]
    augmentation = Augmentation(**recipe.augmentation)
    augmenter = Augmenter(augmentation, questions, scenes) if augmentation and recipe.objective == "answering" else None
    return EpochExamples(questions, scenes, recipe.batch_size, seed, lengths, augmenter)


def _scored(trainer: VQATrainer, questions: list[Question], found: list[Answer] | None = None) -> Scored:
    answers = [answer.text for answer in found or trainer.answer(questions)]
    return Scored(questions, answers, score_questions(answers, questions, trainer.aggregate, trainer.open_ended))


def train(
    recipe: Recipe, output: Path, overwrite: bool = False, store: Path | None = None, **trainer_options: Any
) -> dict[str, Scored]:
    """Train, keep the model that is best on dev in `output`, and return its results on dev and test.

    Args:
        store: where scenes go if they have to be extracted; by default, into `output`.
        trainer_options: for `Trainer`, such as `optimizer_cls_and_kwargs`.
    """
    with holding(output):
        return _train(recipe, output, overwrite, store or output / STORE_NAME, trainer_options)


def push_if_asked(recipe: Recipe, output: Path) -> None:
    if recipe.push_to_hub:
        repository = recipe.hub_model_id or output.resolve().name
        with located(f"the model is saved. To send it, run `viconsformer push {output} {repository}`"):
            upload(output, repository, private=recipe.hub_private_repo)


def _train(recipe: Recipe, output: Path, overwrite: bool, store: Path, options: dict[str, Any]) -> dict[str, Scored]:
    checkpoint = checkpoint_to_resume(output, recipe, overwrite)
    answering = recipe.objective == "answering"
    if recipe.open_ended:
        require_scorers()
    # This may extract pictures for hours, so it comes before the arguments, which start the process group.
    splits = load_splits(recipe, store)
    data = digest(splits.train, splits.dev, scenes_digest(splits.scenes))
    if checkpoint and not recipe.training.get("resume_from_checkpoint") and data_has_changed(output, data, overwrite):
        checkpoint = None
    arguments = training_arguments(recipe, output)
    set_seed(arguments.seed)
    with _refusing_bad_settings():
        model, processor = start_model(recipe, splits)
        if recipe.objective == "layout":
            processor = processor.replace(tokenizer=add_sentinels(model.backbone, processor.tokenizer))
    model.set_fast(recipe.fast)
    if checkpoint:
        check_fits(checkpoint, model, processor)
    if recipe.paper:
        for departure in departures(recipe, model.config, processor.scene_needs):
            logger.info(f"Departs from the paper: {departure}.")
    held_out = {
        name: questions for name, questions in (("dev", splits.dev), ("test", splits.test)) if questions and answering
    }
    for name, questions in {"train": splits.train, **held_out}.items():
        check_data(name, questions, splits.scenes, processor)
    _set_decoding(model, processor, recipe, splits)
    if isinstance(processor, PATProcessor):
        labels = set(processor.answers)
        reached = mean(not labels.isdisjoint(map(normalize, each.answers)) for each in splits.dev)
        logger.info(f"The {len(labels)} training answers can match {reached:.1%} of the dev questions at best.")

    examples = _examples(recipe, splits, processor, arguments.seed)
    with _refusing_bad_settings():
        trainer = VQATrainer(
            splits.scenes,
            recipe.aggregate,
            recipe.open_ended,
            model=model,
            args=arguments,
            processing_class=processor,
            data_collator=VQACollator(processor) if answering else PretrainingCollator(processor, recipe.objective),
            train_dataset=examples,
            eval_dataset=splits.dev,
            callbacks=[EarlyStoppingCallback(recipe.patience)] if arguments.load_best_model_at_end else [],
            **options,
        )
        trainer.get_optimizer_cls_and_kwargs(arguments, model)
    logger.info(
        f"Training {model.num_parameters(True) / 1e6:.1f}M parameters on {len(examples.questions)} examples, in "
        f"{'bf16' if arguments.bf16 else 'fp16' if arguments.fp16 else 'float32'}: {arguments.world_size} x "
        f"{arguments.device.type}, {arguments.per_device_train_batch_size} on each, "
        f"accumulated {arguments.gradient_accumulation_steps} times."
        + (f" Resuming from {checkpoint}." if checkpoint else "")
    )
    trainer.accelerator.wait_for_everyone()
    if arguments.should_save:
        begin_run(output, recipe, data, resuming=checkpoint is not None)
    trainer.accelerator.wait_for_everyone()
    results = {}
    if recipe.model and answering:
        results[BEFORE] = _scored(trainer, splits.dev)
        logger.info(f"Scores on {BEFORE}\n{format_scores(results[BEFORE].scores)}")
    model.config.calibration = list(UNCALIBRATED)
    goes_further = recipe.training.get("resume_from_checkpoint")
    if checkpoint and not goes_further and (kept := finished_weights(checkpoint, arguments.load_best_model_at_end)):
        model.load_state_dict(load_checkpoint(kept)[0].state_dict())
    else:
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    if answering:
        results["dev"] = _scored(trainer, splits.dev, trainer.calibrate())
    if "test" in held_out:
        results["test"] = _scored(trainer, splits.test)

    def save(folder: Path) -> None:
        model.save_pretrained(folder)
        processor.save_pretrained(folder)
        scores = {name: result.scores for name, result in results.items()}
        write_json(folder / SCORES_NAME, scores)
        write_card(output, model, processor, recipe, scores)
        for name, (questions, answers, _) in results.items():
            by_id = {question.id: answer for question, answer in zip(questions, answers, strict=True)}
            write_predictions(folder / f"answers-{name}.json", by_id)

    if arguments.should_save:
        save_whole(output, save)
    trainer.accelerator.wait_for_everyone()
    return results
