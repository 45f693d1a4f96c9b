"""A run's model card. It describes the model as it was trained, which can differ from what the recipe asked."""

from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any

from ..hub.cards import CARD_NAME, replace_card
from ..models.common.backbone import dropout_fields
from ..utils.files import write_text
from ..utils.logging import get_logger
from .schema import GENERATION_FIELDS, Recipe, own_config_fields
from .trainer import VQATrainer

logger = get_logger(__name__)

# Any other setting that is text may hold a path or a name, which is not for publishing.
_PUBLIC_TEXT_SETTINGS = ("lr_scheduler_type", "optim", "metric_for_best_model", "question_encoder")
_BACKBONE_SIZES = ("hidden_size", "num_hidden_layers", "vocab_size")


def _publishable(source: object, names: list[str], prefix: str = "") -> dict[str, Any]:
    settings = {}
    for name in names:
        value = getattr(source, name, None)
        if isinstance(value, int | float) or (value and name in _PUBLIC_TEXT_SETTINGS):
            settings[prefix + name] = value.value if isinstance(value, Enum) else value
    return settings


def _model_settings(model: Any, recipe: Recipe) -> dict[str, Any]:
    settings = _publishable(model.config, list(own_config_fields(type(model.config))))
    if text_config := getattr(model.config, "text_config", None):
        names = list(recipe.config.get("text_config", ()))
        if recipe.backbone or not names:
            names += _BACKBONE_SIZES
        if "dropout_rate" in names:
            names += dropout_fields(text_config)
        settings |= _publishable(text_config, names, prefix="text_config.")
    if recipe.is_generative:
        settings |= _publishable(model.generation_config, list(GENERATION_FIELDS))
    return settings


def _training_settings(trainer: VQATrainer, recipe: Recipe) -> dict[str, Any]:
    arguments = trainer.args
    names = [name for name in recipe.training if name not in ("bf16", "fp16", "resume_from_checkpoint")]
    if arguments.max_steps > 0 and "num_train_epochs" in names:
        names.remove("num_train_epochs")  # which it overrules
    settings = {"objective": recipe.objective, "batch_size": recipe.batch_size}
    settings |= {"mixed_precision": arguments.mixed_precision}
    settings |= _publishable(arguments, names)
    settings |= _publishable(trainer, ["backbone_learning_rate"])
    if recipe.lora_rank:
        settings |= _publishable(recipe, ["lora_rank", "lora_alpha", "lora_dropout"])
    return settings | (recipe.augmentation if recipe.objective == "answering" else {})


def write_card(output: Path, trainer: VQATrainer, recipe: Recipe, scores: Mapping[str, Any]) -> None:
    """Write a run's `README.md`, unless the folder has one that somebody wrote or edited.

    Args:
        output: the run's folder.
        trainer: with the trained model, its processor and the arguments.
        recipe: the run's.
        scores: the report of each split that was scored.
    """
    model, processor = trainer.model, trainer.processing_class
    card = model.card(processor)
    card.base_model = recipe.model or recipe.backbone
    card.data = recipe.data or " + ".join(data_set.name for data_set in recipe.mixture) or None
    card.token_vectors = getattr(processor, "token_vectors", None)
    card.word_vectors = recipe.word_vectors if recipe.reads_word_vectors else None
    card.settings = _model_settings(model, recipe) | _training_settings(trainer, recipe)
    card.scores = {split: scores[split] for split in ("dev", "test") if split in scores}

    path = output / CARD_NAME
    text = replace_card(path.read_bytes() if path.exists() else b"", card.text())
    if text is None:
        logger.info(f"{path} is kept as it is, since somebody wrote or edited it. It does not describe this run.")
    else:
        write_text(path, text)
