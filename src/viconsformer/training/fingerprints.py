"""Telling whether the files that a run starts from are still those that it had."""

import hashlib
from pathlib import Path

import xxhash
from huggingface_hub import try_to_load_from_cache
from transformers.utils import CONFIG_NAME

from ..data.progress import digest
from ..hub.checkpoint_files import list_checkpoint_files
from ..utils.starters import STARTERS, starter_path
from .schema import Recipe


def content_digest(path: Path) -> str:
    """Hash a file, or the model in a folder, by its content. A copy on another machine gets the same hash.

    Args:
        path: the file or the folder.

    Returns:
        The hash.
    """
    files = [*list_checkpoint_files(path), *sorted(path.glob("pytorch_model*.bin"))] if path.is_dir() else [path]
    hashes = []
    for file in files:
        with file.open("rb") as stream:
            hashes.append(hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest())
    return digest(hashes)


def _checkpoint_folder(name: str) -> str | Path:
    if name in STARTERS:
        return starter_path(name)
    if Path(name).exists():
        return name
    cached = try_to_load_from_cache(name, CONFIG_NAME)
    return Path(cached).parent if isinstance(cached, str) else name


def starting_point_digests(recipe: Recipe) -> dict[str, str]:
    """Hash the weights and vectors that a recipe starts from.

    Args:
        recipe: one that `check_recipe` has passed, so that its checkpoint is on this machine.

    Returns:
        A hash for `model`, and for each of `backbone`, `word_vectors` and `token_vectors` that is a local path.
    """
    sources = {
        "model": recipe.model and _checkpoint_folder(recipe.model),
        "backbone": recipe.backbone,
        "word_vectors": recipe.word_vectors if recipe.reads_word_vectors else None,
        "token_vectors": recipe.processor.get("token_vectors"),
    }
    return {name: content_digest(Path(path)) for name, path in sources.items() if path and Path(path).exists()}
