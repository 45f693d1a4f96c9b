"""Describing a model in a card, and sending it to the Hub."""

import filecmp
import shutil
from pathlib import Path
from typing import Any

from transformers.utils import SAFE_WEIGHTS_NAME

from ...core.needs import SceneNeeds
from ...extractors.engines import can_run
from ...hub.cards import CARD_NAME, Card
from ...hub.pushing import push_saved
from ...processing.base import VQAProcessor
from ...utils.files import write_text


def card_of(model: Any, processor: VQAProcessor | None) -> Card:
    """Return the card of `model`, with no scores. Its `processor` knows the extractors, which the config does not."""
    needs = processor.scene_needs if processor else SceneNeeds(**model.config.scene_needs())
    reads_pictures = all(
        not feature_size or can_run(part, needs.extractors.get(part, "")) for part, feature_size in needs.parts.items()
    )
    token_vectors = getattr(processor, "token_vectors", None)
    return Card(model.config.model_type, needs, reads_pictures, model.is_variant(), token_vectors=token_vectors)


def push_model(model: Any, processor: VQAProcessor | None, repo_id: str, **options: Any) -> Any:
    """Upload `model`, any `processor` and a card to `repo_id` in one commit. `options` are those of `upload`."""
    saving = {"max_shard_size": options.pop("max_shard_size")} if "max_shard_size" in options else {}

    def save(folder: Path) -> None:
        model.save_pretrained(folder, **saving)
        if processor is not None:
            processor.save_pretrained(folder)
        # The card of the run that it came from holds only while the weights are that run's.
        source = Path(model.name_or_path)
        same_files, _, _ = filecmp.cmpfiles(source, folder, [SAFE_WEIGHTS_NAME], shallow=False)
        if same_files and (source / CARD_NAME).is_file():
            shutil.copy(source / CARD_NAME, folder)
        else:
            write_text(folder / CARD_NAME, model.card(processor).text())

    return push_saved(save, repo_id, **options)
