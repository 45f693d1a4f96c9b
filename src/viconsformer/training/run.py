"""Running a recipe, from its data to a saved and scored model."""

from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from safetensors.torch import load_file
from transformers import EarlyStoppingCallback, Trainer, TrainingArguments, set_seed
from transformers.utils import SAFE_WEIGHTS_NAME

from ..core.errors import InputError, located
from ..core.picture_names import picture_identities
from ..core.question import Question
from ..core.text import normalize
from ..data.augmentation import Augmentation, Augmenter
from ..data.mixing import set_name_of
from ..data.progress import digest, scenes_digest
from ..hub.uploading import upload
from ..inference.calibration import UNCALIBRATED
from ..metrics import format_scores
from ..models.common.backbone import T5_FAMILY
from ..models.common.base import VQAModel
from ..models.common.vocabulary import add_sentinels
from ..processing.base import VQAProcessor
from ..processing.checks import check_data
from ..processing.classification import PATProcessor
from ..processing.collation import VQACollator
from ..processing.generative import ViConsFormerProcessor
from ..processing.objectives import PretrainingCollator
from ..utils.logging import get_logger
from .arguments import training_arguments
from .checks import check_recipe, refusing_bad_settings, repository_of
from .deviations import list_deviations
from .examples import EpochExamples
from .fingerprints import starting_point_digests
from .lora import add_lora
from .output import BEFORE_TRAINING, check_output_folder, lock_output
from .rehearsal import RehearsedExamples, is_starter
from .results import SplitResult, save_and_score, score_split
from .resuming import begin_run, check_resumable, confirm_place, find_place, finished_weights
from .schema import Recipe
from .splits import Splits, load_splits
from .starting import start_model
from .trainer import VQATrainer, backbone_type

logger = get_logger(__name__)

STORE_NAME = "scenes"
_LEAST_NEW_TOKENS = 32
_HIGHEST_DEFAULT_BACKBONE_RATE = 1e-4


def train(
    recipe: Recipe,
    output: Path,
    overwrite: bool = False,
    store: Path | None = None,
    *,
    after_checks: Callable[[], None] | None = None,
    **trainer_options: Any,
) -> dict[str, SplitResult]:
    """Train a model, keep the checkpoint that is best on dev, and score it. A stopped run of the recipe is resumed.

    Args:
        recipe: from `load_recipe`.
        output: the folder for the model, its results and the checkpoints.
        overwrite: replace a model or another run that `output` holds, once the new model is whole.
        store: where scenes go if they have to be extracted; by default, into `output`.
        after_checks: called once the recipe has passed its checks, and before any picture is read.
        **trainer_options: for `Trainer`, such as `optimizer_cls_and_kwargs`.

    Returns:
        The answers and scores on `dev` and `test`, and on `dev-before-training` when a checkpoint is fine-tuned.
    """
    with lock_output(output):
        check_output_folder(output)
        place = find_place(output, recipe, overwrite)
        check_recipe(recipe, output)
        digests = starting_point_digests(recipe)
        place = confirm_place(place, recipe, digests, overwrite)
        if after_checks:
            after_checks()

        splits = load_splits(recipe, store or output / STORE_NAME)  # this may read pictures for hours
        digests["data"] = digest(splits.train, splits.dev, scenes_digest(splits.scenes))
        place = confirm_place(place, recipe, digests, overwrite)

        arguments = training_arguments(recipe, place.folder)
        set_seed(arguments.seed)
        model, processor = _prepare_model(recipe, splits)
        if place.checkpoint:
            check_resumable(place.checkpoint, model, processor)
        _check_splits(recipe, splits, processor)

        # No process may still be looking at the folder when the first of them writes in it.
        arguments.distributed_state.wait_for_everyone()
        trainer = _build_trainer(recipe, splits, model, processor, arguments, trainer_options)
        _announce(trainer, recipe, place.checkpoint)
        if arguments.should_save:
            begin_run(place, recipe, digests)
        trainer.accelerator.wait_for_everyone()

        earlier = _score_before_training(trainer, recipe, splits)
        _fit(trainer, recipe, place.checkpoint)
        return save_and_score(trainer, recipe, splits, place, earlier)


def push_if_asked(recipe: Recipe, output: Path) -> None:
    """Upload a finished run's model, if its recipe has `push_to_hub`.

    Args:
        recipe: the run's.
        output: its folder.
    """
    if recipe.push_to_hub:
        repository = repository_of(recipe, output)
        with located(f"the model is saved. To send it, run `viconsformer push {output} {repository}`"):
            upload(output, repository, private=recipe.hub_private_repo)


def _prepare_model(recipe: Recipe, splits: Splits) -> tuple[VQAModel, VQAProcessor]:
    with refusing_bad_settings():
        model, processor = start_model(recipe, splits)
        if recipe.objective == "layout":
            processor = processor.replace(tokenizer=add_sentinels(model, processor.tokenizer))
        if recipe.lora_rank:
            add_lora(model, recipe)
    model.set_fast(recipe.fast)
    if isinstance(processor, ViConsFormerProcessor):
        # Room for twice the longest training answer, and no more: an untrained model generates until it is stopped.
        answers = {question.answers[0] for question in splits.train}
        longest = max(len(processor.word_tokenizer.encode(answer)) for answer in answers)
        least = model.generation_config.max_new_tokens if recipe.model else _LEAST_NEW_TOKENS
        model.generation_config.update(**{"max_new_tokens": max(least or 0, 2 * longest)} | recipe.generation)
    return model, processor


def _check_splits(recipe: Recipe, splits: Splits, processor: VQAProcessor) -> None:
    check_data("train", splits.train, splits.scenes, processor)
    if recipe.objective == "answering":
        check_data("dev", splits.dev, splits.scenes, processor)
        if splits.test:
            check_data("test", splits.test, splits.scenes, processor)
    if isinstance(processor, PATProcessor):
        labels = set(processor.answers)
        reachable = mean(not labels.isdisjoint(map(normalize, question.answers)) for question in splits.dev)
        logger.info(f"The {len(labels)} training answers can match {reachable:.1%} of the dev questions at best.")


def _weights_of(questions: list[Question], recipe: Recipe) -> list[float] | None:
    weights = {data_set.name: data_set.weight for data_set in recipe.mixture}
    return [weights[set_name_of(question)] for question in questions] if weights else None


def _training_examples(recipe: Recipe, splits: Splits, processor: VQAProcessor, seed: int) -> EpochExamples:
    questions, scenes = splits.train, splits.scenes
    augmentation = Augmentation(**recipe.augmentation)
    augmenter = Augmenter(augmentation, questions, scenes) if augmentation else None
    lengths = None
    if recipe.group_by_length:
        lengths = [processor.length(question.question, scenes.find(*question.picture)) for question in questions]
    weights = _weights_of(questions, recipe)
    examples = EpochExamples(questions, scenes, recipe.batch_size, seed, lengths, augmenter, weights=weights)
    if recipe.rehearsal and is_starter(recipe.model):
        logger.info(f"{recipe.rehearsal:.0%} of the examples are synthetic, so that the starter keeps what it knows.")
        return RehearsedExamples(examples, recipe.rehearsal, processor.length)
    return examples


def _pretraining_examples(recipe: Recipe, splits: Splits, processor: VQAProcessor, seed: int) -> EpochExamples:
    """One example for each page that has text, however many questions are about it."""
    identities = picture_identities(question.picture for question in splits.train)
    one_per_picture = {identities[question.picture]: question for question in splits.train}
    questions, pages, lengths = [], [], []
    for question in one_per_picture.values():
        for index, page in enumerate(splits.scenes.find(*question.picture).pages):
            if page.words:
                questions.append(question)
                pages.append(index)
                lengths.append(processor.length(question.question, page))
    if not questions:
        raise InputError(f"{splits.scenes.name}: no training picture has text to pre-train on. Give other scenes.")
    return EpochExamples(
        questions,
        splits.scenes,
        recipe.batch_size,
        seed,
        lengths if recipe.group_by_length else None,
        pages=pages,
        weights=_weights_of(questions, recipe),
    )


def _backbone_learning_rate(recipe: Recipe, model: VQAModel, learning_rate: float) -> float | None:
    """The rates that suit a small model from scratch would wreck a pretrained BERT or BART. A T5 and LoRA bear them."""
    model_type = backbone_type(model.config)
    if model_type is None:
        return None
    if recipe.backbone_learning_rate is not None or model_type in T5_FAMILY or recipe.lora_rank:
        return recipe.backbone_learning_rate
    return min(learning_rate, _HIGHEST_DEFAULT_BACKBONE_RATE)


def _build_trainer(
    recipe: Recipe,
    splits: Splits,
    model: VQAModel,
    processor: VQAProcessor,
    arguments: TrainingArguments,
    options: dict[str, Any],
) -> VQATrainer:
    is_answering = recipe.objective == "answering"
    make_examples = _training_examples if is_answering else _pretraining_examples
    examples = make_examples(recipe, splits, processor, arguments.seed)
    with refusing_bad_settings():
        Trainer.get_optimizer_cls_and_kwargs(arguments, model)
        return VQATrainer(
            splits.scenes,
            aggregate=recipe.aggregate,
            open_ended=recipe.open_ended,
            max_device_batch_tokens=recipe.max_device_batch_tokens,
            backbone_learning_rate=_backbone_learning_rate(recipe, model, arguments.learning_rate),
            model=model,
            args=arguments,
            processing_class=processor,
            data_collator=VQACollator(processor) if is_answering else PretrainingCollator(processor, recipe.objective),
            train_dataset=examples,
            eval_dataset=splits.dev,
            callbacks=[EarlyStoppingCallback(recipe.patience)] if arguments.load_best_model_at_end else [],
            **options,
        )


def _announce(trainer: VQATrainer, recipe: Recipe, checkpoint: Path | None) -> None:
    model, arguments = trainer.model, trainer.args
    if recipe.paper:
        for deviation in list_deviations(recipe, model.config, trainer.processing_class.scene_needs):
            logger.info(f"Departs from the paper: {deviation}.")
    millions = model.num_parameters(only_trainable=True) / 1e6
    precision = "float32" if arguments.mixed_precision == "no" else arguments.mixed_precision
    logger.info(
        f"Training {millions:.1f}M parameters on {len(trainer.train_dataset.questions)} examples, in {precision}: "
        f"{arguments.world_size} x {arguments.device.type}, {arguments.per_device_train_batch_size} on each, "
        f"accumulated {arguments.gradient_accumulation_steps} times."
    )
    if trainer.backbone_learning_rate is not None:
        logger.info(
            f"The backbone learns at {trainer.backbone_learning_rate:g} (backbone_learning_rate), "
            f"and the other layers at {arguments.learning_rate:g}."
        )
    if checkpoint:
        logger.info(f"Resuming from {checkpoint}.")


def _score_before_training(trainer: VQATrainer, recipe: Recipe, splits: Splits) -> dict[str, SplitResult]:
    if not recipe.model or recipe.objective != "answering":
        return {}
    result = score_split(trainer.answer(splits.dev), splits.dev, recipe)
    logger.info(f"Scores on {BEFORE_TRAINING}\n{format_scores(result.scores)}")
    return {BEFORE_TRAINING: result}


def _fit(trainer: VQATrainer, recipe: Recipe, checkpoint: Path | None) -> None:
    """Leave the trainer's model with the weights to keep."""
    trainer.model.config.calibration = list(UNCALIBRATED)
    kept = None
    if checkpoint and not recipe.training.get("resume_from_checkpoint"):
        kept = finished_weights(checkpoint, keep_best=trainer.args.load_best_model_at_end)
    if kept:
        # Tied weights are saved once, and `check_resumable` has compared the others.
        trainer.model.load_state_dict(load_file(kept / SAFE_WEIGHTS_NAME), strict=False)
    else:
        trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
