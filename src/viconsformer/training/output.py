"""A run's output folder. It never loses a trained model, and holds a model only once that is whole."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from filelock import FileLock, Timeout
from transformers.trainer import TRAINER_STATE_NAME
from transformers.utils import CONFIG_NAME

from ..core.errors import InputError
from ..inference.checkpoints import load_checkpoint
from ..models.common.base import VQAModel
from ..processing.base import VQAProcessor
from ..utils.files import write_text
from ..utils.ranks import rank
from .recipe import Recipe

RECIPE_NAME = "resolved-recipe.yaml"
_UNFINISHED = "unfinished-recipe.yaml"  # takes the other name when the model is saved
_DATA = ".data-digest"
_NOT_IN_EVERY_RUN = (
    "answers-test.json",
    "answers-dev.json",
    "answers-dev-before-training.json",
    "generation_config.json",
)
# torch, safetensors and tokenizers each report a failed write as an error of their own.
_FAILED_WRITE = re.compile(
    r"No space left|File too large|quota exceeded|unexpected pos|file write failed|Error while serializing"
)


@contextmanager
def holding(output: Path) -> Iterator[None]:
    """Keep other runs out of `output`, and put a failure to write there into words."""
    if output.exists() and not output.is_dir():
        raise InputError(f"{output}: this is a file. Give a folder as --output.")
    was_there = output.exists()
    output.mkdir(parents=True, exist_ok=True)
    lock = FileLock(output / f".run-{rank()}.lock")
    try:
        with lock.acquire(timeout=0):
            yield
    except Timeout:
        raise InputError(f"{output}: another run is writing here. Wait for it, or give another --output.") from None
    except Exception as error:
        if not was_there and all(path.suffix == ".lock" for path in output.iterdir()):
            with suppress(OSError):
                Path(lock.lock_file).unlink(missing_ok=True)
                output.rmdir()
        if isinstance(error, InputError) or not _FAILED_WRITE.search(str(error)):
            raise
        raise InputError(f"{output}: cannot be written ({error}). Free some space, and repeat the command.") from error


def _recipe_text(recipe: Recipe) -> str:
    fields = asdict(recipe)
    fields = {name: value for name, value in fields.items() if "hub" not in name.split("_")}
    fields["training"].pop("resume_from_checkpoint", None)
    return yaml.safe_dump(fields, allow_unicode=True)


def _checkpoints(output: Path) -> list[Path]:
    found = (
        path for path in output.glob("checkpoint-*") if re.fullmatch(r"checkpoint-\d+", path.name) and path.is_dir()
    )
    return sorted(found, key=lambda path: (len(path.name), path.name))


def _is_whole(checkpoint: Path) -> bool:
    """`Trainer` writes its state last."""
    try:
        json.loads((checkpoint / TRAINER_STATE_NAME).read_bytes())
    except (OSError, ValueError):
        return False
    return True


def checkpoint_to_resume(output: Path, recipe: Recipe, overwrite: bool) -> Path | None:
    """Check that `output` may be written to. If a run of the same recipe stopped there, give its last checkpoint."""
    checkpoints = _checkpoints(output)
    for path in output.glob("checkpoint-[0-9]*"):
        if path.is_dir() and path not in checkpoints:
            raise InputError(f"{path}: Trainer would take this for an old checkpoint, and delete it. Move it away.")
    whole = [checkpoint for checkpoint in checkpoints if _is_whole(checkpoint)]
    unfinished = output / _UNFINISHED
    is_repeated = unfinished.is_file() and unfinished.read_text(encoding="utf-8") == _recipe_text(recipe)
    if asked := recipe.training.get("resume_from_checkpoint"):
        named = whole[-1:] if asked is True else [Path(asked)]
        if not named or not _is_whole(named[0]):
            raise InputError(f"{output if asked is True else asked}: no whole checkpoint to resume from. Start anew.")
        if named[0].resolve().parent != output.resolve():
            if is_repeated and whole:
                return whole[-1]
            checkpoint_to_resume(output, Recipe(), overwrite)
        return named[0]
    if is_repeated:
        return whole[-1] if whole else None
    if not overwrite and (output / CONFIG_NAME).exists():
        raise InputError(f"{output}: it already holds a model. Give another --output, or add --overwrite.")
    if not overwrite and (whole or (checkpoints and not unfinished.exists())):
        raise InputError(
            f"{output}: it holds an unfinished run with other settings. Repeat that command to resume it, "
            "give another --output, or add --overwrite."
        )
    return None


def data_has_changed(output: Path, data: str, overwrite: bool) -> bool:
    """Since the unfinished run in `output` began. Without `overwrite`, that is an error."""
    changed = (output / _DATA).is_file() and (output / _DATA).read_text(encoding="utf-8") != data
    if changed and not overwrite:
        raise InputError(
            f"{output}: the data has changed since this run was stopped. To start anew, add --overwrite; "
            "to go on with the new data, add --resume_from_checkpoint."
        )
    return changed


def finished_weights(checkpoint: Path, keep_best: bool) -> Path | None:
    """The checkpoint to keep, if training ended at this one. `Trainer` would resume it for at least another step."""
    state = json.loads((checkpoint / TRAINER_STATE_NAME).read_bytes())
    if not state["stateful_callbacks"]["TrainerControl"]["args"]["should_training_stop"]:
        return None
    best = state["best_model_checkpoint"] if keep_best else None
    return checkpoint.with_name(Path(best).name) if best else checkpoint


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


def remove_checkpoints(output: Path, keep_whole: bool = False) -> None:
    for checkpoint in _checkpoints(output):
        if keep_whole and _is_whole(checkpoint):
            continue
        (checkpoint / TRAINER_STATE_NAME).unlink(missing_ok=True)  # so that a part of it is never taken for the whole
        shutil.rmtree(checkpoint)


def begin_run(output: Path, recipe: Recipe, data: str, resuming: bool) -> None:
    remove_checkpoints(output, keep_whole=resuming)
    for draft in output.glob(".saving-*"):
        shutil.rmtree(draft)
    write_text(output / _DATA, data)
    write_text(output / _UNFINISHED, _recipe_text(recipe))


def save_whole(output: Path, save: Callable[[Path], Any]) -> None:
    """Let `save` write beside `output`'s files, then move its files in. The config, which marks a model, goes last."""
    with TemporaryDirectory(dir=output, prefix=".saving-") as draft:
        save(Path(draft))
        for name in (CONFIG_NAME, *_NOT_IN_EVERY_RUN):
            (output / name).unlink(missing_ok=True)
        for file in sorted(Path(draft).iterdir(), key=lambda file: file.name == CONFIG_NAME):
            shutil.copymode(output / _UNFINISHED, file)  # safetensors would keep its file from other users
            file.replace(output / file.name)
    (output / _UNFINISHED).replace(output / RECIPE_NAME)
    (output / _DATA).unlink()
