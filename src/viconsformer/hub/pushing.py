"""`push_to_hub` for models and processors. The stock one makes public repositories, and sends local paths."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .uploading import upload


def push_saved(save: Callable[[Path], Any], repo_id: str, **options: Any) -> Any:
    with TemporaryDirectory() as folder:
        save(Path(folder))
        return upload(Path(folder), repo_id, **options)


def save_and_push(save: Callable[..., Any], folder: str | Path, options: dict[str, Any]) -> Any:
    """Stand in for `save_pretrained(folder, push_to_hub=...)`."""
    if not options.pop("push_to_hub", False):
        return save(folder, **options)
    names = ("repo_id", "private", "token", "commit_message", "create_pr")
    pushing: dict[str, Any] = {"repo_id": Path(folder).resolve().name} | {
        name: options.pop(name) for name in names if name in options
    }
    saved = save(folder, **options)
    upload(Path(folder), **pushing)
    return saved
