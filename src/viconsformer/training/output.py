"""A run's output folder. It never loses a trained model, and holds a model only once that is whole."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from transformers.trainer import TRAINER_STATE_NAME
from transformers.utils import CONFIG_NAME

from ..core.errors import InputError
from ..core.files import write_text
from ..models.base import VQAModel
from ..models.checkpoints import load_checkpoint
from ..processing.base import VQAProcessor
from .recipe import Recipe

RECIPE_NAME = "resolved-recipe.yaml"
_UNFINISHED = "unfinished-recipe.yaml"  # takes the other name when the model is saved


def _recipe_text(recipe: Recipe) -> str:
    fields = asdict(recipe)
    fields["training"].pop("resume_from_checkpoint", None)
    return yaml.safe_dump(fields, allow_unicode=True)


def _checkpoints(output: Path) -> list[Path]:
    return sorted(output.glob("checkpoint-[0-9]*"), key=lambda path: (len(path.name), path.name))


def _is_whole(checkpoint: Path) -> bool:
    """`Trainer` writes its state last."""
    try:
        json.loads((checkpoint / TRAINER_STATE_NAME).read_bytes())
    except (OSError, ValueError):
        return False
    return True


def checkpoint_to_resume(output: Path, recipe: Recipe, overwrite: bool) -> Path | None:
    """Check that `output` may be written to. If a run of the same recipe stopped there, give its last checkpoint."""
    if output.exists() and not output.is_dir():
        raise InputError(f"{output}: this is a file. Give a folder as --output.")
    whole = [checkpoint for checkpoint in _checkpoints(output) if _is_whole(checkpoint)]
    if asked := recipe.training.get("resume_from_checkpoint"):
        named = whole[-1:] if asked is True else [Path(asked)]
        if not named or not _is_whole(named[0]):
            raise InputError(f"{output if asked is True else asked}: no whole checkpoint to resume from. Start anew.")
        if named[0].resolve().parent != output.resolve():
            checkpoint_to_resume(output, Recipe(), overwrite)
        return named[0]
    unfinished = output / _UNFINISHED
    if unfinished.is_file() and unfinished.read_text(encoding="utf-8") == _recipe_text(recipe):
        return whole[-1] if whole else None
    if not overwrite and (output / CONFIG_NAME).exists():
        raise InputError(f"{output}: it already holds a model. Give another --output, or add --overwrite.")
    if not overwrite and whole:
        raise InputError(
            f"{output}: it holds an unfinished run with other settings. Repeat that command to resume it, "
            "give another --output, or add --overwrite."
        )
    return None


def check_fits(checkpoint: Path, model: VQAModel, processor: VQAProcessor) -> None:
    """Refuse to resume with vocabularies or sizes other than those that the checkpoint's weights were trained for."""

    def outline(model: VQAModel, processor: VQAProcessor) -> tuple[Any, ...]:
        shapes = {name: weight.shape for name, weight in model.state_dict().items()}
        lists = (getattr(processor, name, None) for name in ("answers", "region_labels"))
        return shapes, processor.tokenizer.get_vocab(), *lists

    if outline(*load_checkpoint(checkpoint)) != outline(model, processor):
        raise InputError(
            f"{checkpoint}: the data or the model's sizes have changed since, so it cannot be resumed. "
            f"To go on from its weights, give --model {checkpoint} and another --output."
        )


def remove_checkpoints(output: Path) -> None:
    for checkpoint in _checkpoints(output):
        shutil.rmtree(checkpoint)


def begin_run(output: Path, recipe: Recipe, resuming: bool) -> None:
    for checkpoint in _checkpoints(output):
        if not (resuming and _is_whole(checkpoint)):
            shutil.rmtree(checkpoint)
    write_text(output / _UNFINISHED, _recipe_text(recipe))


def save_whole(output: Path, save: Callable[[Path], Any]) -> None:
    """Let `save` write beside `output`'s files, then move its files in. The config, which marks a model, goes last."""
    with TemporaryDirectory(dir=output, prefix=".saving-") as draft:
        save(Path(draft))
        (output / CONFIG_NAME).unlink(missing_ok=True)
        for file in sorted(Path(draft).iterdir(), key=lambda file: file.name == CONFIG_NAME):
            shutil.copymode(output / _UNFINISHED, file)  # safetensors would keep its file from other users
            file.replace(output / file.name)
    (output / _UNFINISHED).replace(output / RECIPE_NAME)
