"""A run's output folder. It never loses a trained model or somebody's file, and holds a model only once it is whole."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from transformers.utils import CONFIG_NAME

from ..core.errors import InputError
from ..hub.checkpoint_files import is_our_settings, list_checkpoint_files, list_own_checkpoint_files
from ..utils.ownership import is_ours, mark_as_ours
from ..utils.ranks import rank

RECIPE_NAME = "resolved-recipe.yaml"
SCORES_NAME = "scores.json"
DRAFT_NAME = ".saving-model"  # the folder in which a model is saved and scored, before it is moved in
BEFORE_TRAINING = "dev-before-training"
_SCORED_SPLITS = (BEFORE_TRAINING, "dev", "test")
# torch, safetensors and tokenizers each report a failed write as an error of their own.
_FAILED_WRITE = re.compile(
    r"No space left|File too large|quota exceeded"
    r"|unexpected pos|file write failed|iostream error|Error while serializing"
)


def answers_file(folder: Path, split: str) -> Path:
    """Name the file of a run's answers.

    Args:
        folder: the run's.
        split: such as "dev".

    Returns:
        Its path.
    """
    return folder / f"answers-{split}.json"


@contextmanager
def lock_output(output: Path) -> Iterator[None]:
    """Keep other runs out of a folder, and turn a failure to write there into an `InputError`.

    Args:
        output: the folder. If it is made here and nothing is written in it, it is removed again.
    """
    if output.exists() and not output.is_dir():
        raise InputError(f"{output}: this is a file. Give a folder as --output.")
    existed = output.exists()
    output.mkdir(parents=True, exist_ok=True)
    lock = FileLock(output / f".run-{rank()}.lock")
    try:
        with lock.acquire(timeout=0):
            yield
    except Timeout:
        raise InputError(f"{output}: another run is writing here. Wait for it, or give another --output.") from None
    except Exception as error:
        if not existed and all(path.suffix == ".lock" for path in output.iterdir()):
            with suppress(OSError):
                Path(lock.lock_file).unlink(missing_ok=True)
                output.rmdir()
        if isinstance(error, InputError) or not _FAILED_WRITE.search(str(error)):
            raise
        raise InputError(f"{output}: cannot be written ({error}). Free some space, and repeat the command.") from error


def _files_in_the_way(output: Path) -> list[Path]:
    """The files that a run would replace, or that would be taken for a part of its model or its results."""
    results = [output / RECIPE_NAME, output / SCORES_NAME, *(answers_file(output, split) for split in _SCORED_SPLITS)]
    return list_checkpoint_files(output) + [path for path in results if path.exists()]


def _unrecorded_files_of_ours(output: Path) -> list[Path]:
    """Neither `save_pretrained` nor version 0.1 records its files, so those are told by the model's own config."""
    files = list_own_checkpoint_files(output)
    recipe, scores = output / RECIPE_NAME, output / SCORES_NAME
    if files and recipe.is_file() and not (is_ours(recipe) or is_ours(scores)):
        with suppress(OSError, ValueError, TypeError, KeyError):
            reports = json.loads(scores.read_bytes())
            splits = [split for split in reports if reports[split]["published"]]
            files += [recipe, scores, *(answers_file(output, split) for split in splits)]
    return files


def _refuse_others_files(output: Path, paths: list[Path]) -> None:
    unrecorded = _unrecorded_files_of_ours(output)
    names = [path.name for path in paths if path not in unrecorded and not is_ours(path)]
    if names:
        raise InputError(
            f"{output}: a run would replace {', '.join(names)}, which viconsformer did not write, or which have been "
            "changed since. Move them away, or give another --output."
        )


def check_output_folder(output: Path) -> None:
    """Refuse a folder in which a run would replace somebody's file. `--overwrite` does not change that.

    Args:
        output: the run's folder.
    """
    _refuse_others_files(output, _files_in_the_way(output))


def holds_model(output: Path) -> bool:
    """Tell whether a folder holds a whole model of this package.

    Args:
        output: any folder.

    Returns:
        Whether it has such a model's config, which is always the last of its files to appear.
    """
    config = output / CONFIG_NAME
    return config.is_file() and is_our_settings(config.read_bytes())


def publish_draft(output: Path) -> None:
    """Move the files of `DRAFT_NAME` into a run's folder, in place of an earlier run's.

    Args:
        output: the run's folder.
    """
    draft = output / DRAFT_NAME
    # The config marks a model as whole, and the recipe marks the run as finished.
    last = [draft / CONFIG_NAME, draft / RECIPE_NAME]
    new_files = [path for path in sorted(draft.iterdir()) if path.is_file() and path not in last] + last
    in_the_way = {*_files_in_the_way(output), *(output / path.name for path in new_files)}
    old_files = sorted(path for path in in_the_way if path.exists())
    _refuse_others_files(output, old_files)  # again, since training takes long

    # With every file recorded first, a kill at any moment leaves only files that are known to be ours.
    for path in old_files:
        mark_as_ours(path)
    for path in new_files:
        mark_as_ours(output / path.name, draft=path)
        shutil.copymode(draft / RECIPE_NAME, path)  # safetensors would keep its file from other users
    new_names = {path.name for path in new_files if path not in last}
    for path in sorted(old_files, key=lambda path: path.name != CONFIG_NAME):
        if path.name not in new_names:
            path.unlink()
    for path in new_files:
        path.replace(output / path.name)
    shutil.rmtree(draft)
