"""A run's model card."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..hub.cards import CARD_NAME, is_edited
from ..models.common.base import VQAModel
from ..processing.base import VQAProcessor
from ..utils.files import write_text
from .recipe import Recipe

# Other training arguments may hold paths and names, which are not for publishing.
_NAMED_SETTINGS = ("lr_scheduler_type", "optim", "metric_for_best_model")


def _settings(recipe: Recipe) -> dict[str, Any]:
    config = dict(recipe.config)
    stated = config.pop("text_config", {}) | config | recipe.augmentation | recipe.generation | recipe.training
    shown = {name: value for name, value in stated.items() if isinstance(value, int | float) or name in _NAMED_SETTINGS}
    return {"objective": recipe.objective, "batch_size": recipe.batch_size} | shown


def write_card(
    output: Path, model: VQAModel, processor: VQAProcessor, recipe: Recipe, scores: Mapping[str, Any]
) -> None:
    path, card = output / CARD_NAME, model.card(processor)
    card.base_model, card.data, card.settings = recipe.model or recipe.backbone, recipe.data, _settings(recipe)
    card.scores = {split: scores[split] for split in ("dev", "test") if split in scores}
    if not (path.exists() and is_edited(path.read_bytes())):
        write_text(path, card.text())
