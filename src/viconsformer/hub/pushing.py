"""`push_to_hub` for models and processors. The stock one makes public repositories, and sends local paths."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .uploading import upload

_UPLOAD_OPTIONS = ("repo_id", "private", "token", "commit_message", "create_pr")


def push_saved(save: Callable[[Path], Any], repo_id: str, **options: Any) -> Any:
    """Save something in a temporary folder, and upload it.

    Args:
        save: writes into the folder that it is given.
        repo_id: the repository.
        **options: those of `upload`.

    Returns:
        What `upload` returns.
    """
    with TemporaryDirectory() as folder:
        save(Path(folder))
        return upload(Path(folder), repo_id, **options)


def save_and_push(save: Callable[..., Any], folder: str | Path, options: dict[str, Any]) -> Any:
    """Stand in for `save_pretrained(folder, push_to_hub=...)`.

    Args:
        save: the stock `save_pretrained`.
        folder: where to save. Its name is the repository's, unless `options` has a `repo_id`.
        options: the caller's keyword arguments.

    Returns:
        What `save` returns.
    """
    if not options.pop("push_to_hub", False):
        return save(folder, **options)
    upload_options: dict[str, Any] = {"repo_id": Path(folder).resolve().name}
    upload_options |= {name: options.pop(name) for name in _UPLOAD_OPTIONS if name in options}
    saved = save(folder, **options)
    upload(Path(folder), **upload_options)
    return saved
