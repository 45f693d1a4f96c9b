"""A run's checkpoints: finding one to resume from, and keeping an earlier run's until the new model is whole.

`Trainer` names its checkpoints by their step, and deletes any others in its folder. So a run that starts where an
earlier one has left checkpoints keeps its own in a subfolder, `new-run-N`, until it has saved its model.
"""

import json
import re
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers.trainer import TRAINER_STATE_NAME
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME

from ..core.errors import InputError
from ..models.common.base import VQAModel
from ..models.common.migrations import rename_weights
from ..processing.base import VQAProcessor
from ..utils.files import write_text
from .output import RECIPE_NAME, holds_model
from .recipe import load_recipe
from .schema import Recipe

_UNFINISHED_RECIPE = "unfinished-recipe.yaml"
_SUBFOLDER = "new-run-"
_HUB_FIELDS = ("push_to_hub", "hub_model_id", "hub_private_repo")
# These change no update, so a run that ran out of memory can resume with lower ones.
_MEMORY_FIELDS = ("max_device_batch_size", "max_device_batch_tokens")


@dataclass(frozen=True)
class RunPlace:
    """Where a run keeps its state.

    Args:
        output: the folder of the finished model.
        folder: `Trainer`'s, for the checkpoints. It is `output` or a subfolder of it.
        checkpoint: the one to resume from, or `None` to start anew.
    """

    output: Path
    folder: Path
    checkpoint: Path | None = None


def _saved_fields(recipe: Recipe) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(recipe).items() if name not in _HUB_FIELDS}
    fields["training"].pop("resume_from_checkpoint", None)
    return fields


def recipe_text(recipe: Recipe) -> str:
    """Write a recipe out.

    Args:
        recipe: a run's.

    Returns:
        YAML that trains the same model again, without resuming or uploading it.
    """
    return yaml.safe_dump(_saved_fields(recipe), allow_unicode=True)


def _was_started_with(folder: Path, recipe: Recipe) -> bool:
    path = folder / _UNFINISHED_RECIPE
    if not path.is_file():
        return False
    if path.read_bytes() == recipe_text(recipe).encode():
        return True
    try:
        started = load_recipe(str(path))
    except InputError:
        return False
    ignored = dict.fromkeys(_MEMORY_FIELDS)
    return _saved_fields(started) | ignored == _saved_fields(recipe) | ignored


def _numbered(folder: Path, prefix: str) -> list[Path]:
    found = [path for path in folder.glob(f"{prefix}*") if re.fullmatch(rf"{prefix}\d+", path.name) and path.is_dir()]
    return sorted(found, key=lambda path: int(path.name.removeprefix(prefix)))


def _checkpoints(folder: Path) -> list[Path]:
    return _numbered(folder, "checkpoint-")


def _is_json(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except (OSError, ValueError):
        return False
    return True


def _is_whole(checkpoint: Path) -> bool:
    """`Trainer` writes its state last."""
    return _is_json(checkpoint / TRAINER_STATE_NAME)


def _last_whole_checkpoint(folder: Path) -> Path | None:
    return next(filter(_is_whole, reversed(_checkpoints(folder))), None)


def _run_folders(output: Path) -> list[Path]:
    """`output`, and then the subfolders of unfinished runs."""
    return [output, *(path for path in _numbered(output, _SUBFOLDER) if (path / _UNFINISHED_RECIPE).is_file())]


def _is_our_checkpoint(path: Path) -> bool:
    if path not in _checkpoints(path.parent) or path.is_symlink():
        return False
    if (path.parent / _UNFINISHED_RECIPE).is_file():
        is_cut_short = not _is_json(path / CONFIG_NAME)
        return is_cut_short or holds_model(path)
    return (path.parent / RECIPE_NAME).is_file() and holds_model(path)


def _refuse_others_checkpoints(output: Path) -> None:
    for folder in _run_folders(output):
        for path in sorted(folder.glob("checkpoint-*")):
            if path.is_dir() and not _is_our_checkpoint(path):
                raise InputError(
                    f"{path}: Trainer would take this for an old checkpoint of the run, and delete it. "
                    "Move it away, or give another --output."
                )


def _new_place(output: Path, overwrite: bool) -> RunPlace:
    folders = _run_folders(output)
    if holds_model(output) and not overwrite:
        raise InputError(f"{output}: it already holds a model. Give another --output, or add --overwrite.")
    if any(map(_last_whole_checkpoint, folders)) and not overwrite:
        raise InputError(
            f"{output}: it holds an unfinished run with other settings. Repeat that command to resume it, "
            "give another --output, or add --overwrite."
        )
    # One that cannot be resumed may still have whole weights, and be the model that this run starts from.
    if not any(map(_checkpoints, folders)):
        return RunPlace(output, output)
    subfolders = (output / f"{_SUBFOLDER}{number}" for number in count(1))
    return RunPlace(output, next(path for path in subfolders if not path.exists()))


def _stopped_place(output: Path, recipe: Recipe) -> RunPlace | None:
    for folder in reversed(_run_folders(output)):
        if _was_started_with(folder, recipe):
            return RunPlace(output, folder, _last_whole_checkpoint(folder))
    return None


def _asked_place(output: Path, recipe: Recipe, asked: str | bool, overwrite: bool) -> RunPlace:
    folders = _run_folders(output)
    if isinstance(asked, str):
        checkpoint: Path | None = Path(asked)
    else:
        checkpoint = next(filter(None, map(_last_whole_checkpoint, reversed(folders))), None)
    if checkpoint is None or not _is_whole(checkpoint):
        raise InputError(f"{checkpoint or output}: no whole checkpoint to resume from. Start anew.")
    for folder in folders:
        if checkpoint.resolve().parent == folder.resolve():
            return RunPlace(output, folder, checkpoint)
    # It is another run's, and this one may have gone on from it already.
    place = _stopped_place(output, recipe) or _new_place(output, overwrite)
    return RunPlace(output, place.folder, place.checkpoint or checkpoint)


def find_place(output: Path, recipe: Recipe, overwrite: bool) -> RunPlace:
    """Decide whether a run resumes, and where its checkpoints go. Nothing is written.

    Args:
        output: the run's folder.
        recipe: the run's. A run of the same recipe that has stopped there is resumed.
        overwrite: whether the run may replace a model or another run, once it has finished.

    Returns:
        The place.
    """
    _refuse_others_checkpoints(output)
    if asked := recipe.training.get("resume_from_checkpoint"):
        return _asked_place(output, recipe, asked, overwrite)
    return _stopped_place(output, recipe) or _new_place(output, overwrite)


def _digest_file(folder: Path, name: str) -> Path:
    return folder / f".{name}-digest"


def write_digests(folder: Path, digests: dict[str, str]) -> None:
    """Record what a run starts from.

    Args:
        folder: the run's.
        digests: a hash of each input, by its name.
    """
    for name, digest in digests.items():
        write_text(_digest_file(folder, name), digest)


def changed_inputs(folder: Path, digests: dict[str, str]) -> list[str]:
    """Compare a run's inputs with what `write_digests` recorded.

    Args:
        folder: the run's.
        digests: a hash of each input as it is now, by its name.

    Returns:
        The names of those that differ.
    """
    files = {name: _digest_file(folder, name) for name in digests}
    return [name for name, file in files.items() if file.is_file() and file.read_bytes() != digests[name].encode()]


def confirm_place(place: RunPlace, recipe: Recipe, digests: dict[str, str], overwrite: bool) -> RunPlace:
    """Refuse to resume, unasked, a run whose inputs have changed since it stopped.

    Args:
        place: from `find_place`.
        recipe: the run's.
        digests: a hash of each input, by its name.
        overwrite: start anew in place of refusing.

    Returns:
        The same place, or one to start anew in.
    """
    if place.checkpoint is None or recipe.training.get("resume_from_checkpoint"):
        return place
    changed = changed_inputs(place.folder, digests)
    if changed and not overwrite:
        raise InputError(
            f"{place.output}: the {changed[0]} has changed since this run was stopped. To start anew, add "
            "--overwrite; to go on from its last checkpoint all the same, add --resume_from_checkpoint."
        )
    return _new_place(place.output, overwrite) if changed else place


def finished_weights(checkpoint: Path, keep_best: bool) -> Path | None:
    """Tell whether training ended at a checkpoint. `Trainer` would resume it for at least another step.

    Args:
        checkpoint: a whole one.
        keep_best: whether the run keeps its best checkpoint, and not its last.

    Returns:
        The checkpoint whose weights the run keeps, or `None` if training has not ended.
    """
    state = json.loads((checkpoint / TRAINER_STATE_NAME).read_bytes())
    if not state["stateful_callbacks"]["TrainerControl"]["args"]["should_training_stop"]:
        return None
    best = state["best_model_checkpoint"] if keep_best else None
    return checkpoint.with_name(Path(best).name) if best else checkpoint


def _has_weights_of(checkpoint: Path, model: VQAModel) -> bool:
    """The file is read as it is, since no loader knows the layers of a run with LoRA."""
    saved = load_file(checkpoint / SAFE_WEIGHTS_NAME)
    rename_weights(model, saved, "")
    own = model.state_dict()
    if any(name not in own or own[name].shape != weight.shape for name, weight in saved.items()):
        return False
    # Tied weights are saved once.
    return {own[name].data_ptr() for name in saved} == {weight.data_ptr() for weight in own.values()}


def _vocabularies(processor: VQAProcessor) -> dict[str, Any]:
    return {
        "tokens": processor.tokenizer.get_vocab(),
        "answers": getattr(processor, "answers", None),
        "region_labels": getattr(processor, "region_labels", None),
    }


def check_resumable(checkpoint: Path, model: VQAModel, processor: VQAProcessor) -> None:
    """Refuse to resume with vocabularies or sizes other than those that a checkpoint's weights were trained for.

    Args:
        checkpoint: the one to resume from.
        model: as the run has just started it.
        processor: the model's.
    """
    try:
        saved_processor = type(processor).from_pretrained(checkpoint, trust_remote_code=False)
        fits = _has_weights_of(checkpoint, model) and _vocabularies(saved_processor) == _vocabularies(processor)
    except (OSError, SafetensorError, ValueError) as error:
        raise InputError(f"{checkpoint}: cannot be loaded ({error}). Delete it, and repeat the command.") from error
    if not fits:
        raise InputError(
            f"{checkpoint}: the data or the model's sizes have changed since, so it cannot be resumed. "
            f"To go on from its weights, give --model {checkpoint} and another --output."
        )


def _remove_checkpoint(checkpoint: Path) -> None:
    (checkpoint / TRAINER_STATE_NAME).unlink(missing_ok=True)  # so that a part of it is never taken for the whole
    shutil.rmtree(checkpoint)


def remove_checkpoints(folder: Path) -> None:
    """Delete the checkpoints of a run.

    Args:
        folder: the run's.
    """
    for checkpoint in filter(_is_our_checkpoint, _checkpoints(folder)):
        _remove_checkpoint(checkpoint)


def _remove_run_state(folder: Path) -> None:
    for name in ("data", "model", "backbone", "word_vectors", "token_vectors"):
        _digest_file(folder, name).unlink(missing_ok=True)
    (folder / _UNFINISHED_RECIPE).unlink(missing_ok=True)


def begin_run(place: RunPlace, recipe: Recipe, digests: dict[str, str]) -> None:
    """Record a run, so that repeating its command resumes it. No whole checkpoint is deleted.

    Args:
        place: the run's.
        recipe: the run's.
        digests: a hash of each input, by its name.
    """
    for checkpoint in _checkpoints(place.folder):
        if not _is_whole(checkpoint):
            _remove_checkpoint(checkpoint)
    for draft in place.output.glob(".saving-*"):
        shutil.rmtree(draft)
    write_digests(place.folder, digests)
    write_text(place.folder / _UNFINISHED_RECIPE, recipe_text(recipe))


def finish_run(place: RunPlace) -> None:
    """Once a run's model is saved, put its checkpoints in the place of any earlier run's.

    Args:
        place: the run's.
    """
    others = [folder for folder in _run_folders(place.output) if folder != place.folder]
    for folder in others:
        remove_checkpoints(folder)
        _remove_run_state(folder)
    if place.folder != place.output:
        for checkpoint in _checkpoints(place.folder):
            checkpoint.rename(place.output / checkpoint.name)
    _remove_run_state(place.folder)
    for folder in {*others, place.folder} - {place.output}:
        with suppress(OSError):  # it stays if it holds anything else, such as TensorBoard's logs
            folder.rmdir()
