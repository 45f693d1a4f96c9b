"""Reading text with errors that name the file, and writing a file whole or not at all."""

import json
import time
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import IO, Any

from ..core.errors import InputError

Readable = Path | zipfile.Path

MAX_UNPACKED_BYTES = 1_000_000_000  # ViOCRVQA's largest file of questions is a few tens of megabytes
_DRAFTS = f".*.{'[0-9a-f]' * 32}.partial"
_ABANDONED_AFTER_SECONDS = 3600


def check_unpacked_size(place: object, size: int) -> None:
    """Refuse a zipped file that would unpack to more than the limit.

    Args:
        place: the file, for the message.
        size: unpacked, in bytes.
    """
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{place}: it unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes. Split it.")


@contextmanager
def open_text(path: Readable) -> Iterator[IO[str]]:
    """Yield the UTF-8 file at `path`, with or without a byte-order mark, open for reading."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text. Save it again as UTF-8; in Excel, as .xlsx or CSV UTF-8.") from error


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(key for key, following in pairwise(keys) if key == following)
        raise InputError(f"the key {repeated!r} is repeated. Keep one of them.")
    return record


def parse_json(text: str, place: object, **options: Any) -> Any:
    """Parse JSON, refusing repeated keys, of which `json` would silently keep the last.

    Args:
        text: the JSON.
        place: its file or line, for messages.
        options: for `json.loads`.

    Returns:
        What it holds.
    """
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, **options)
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    except RecursionError as error:
        raise InputError(f"{place}: nested hundreds of levels deep. Check that it is the right file.") from error
    except ValueError as error:
        raise InputError(f"{place}: not valid JSON ({error}). Mend it there, or export the file again.") from error


def read_json(path: Readable) -> Any:
    """Return the JSON at `path` with its numbers as text, so that the answer 1.50 does not become 1.5."""
    with open_text(path) as file:
        return parse_json(file.read(), path, parse_int=str, parse_float=str)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears whole or not at all. A failed write leaves an earlier one as it was.

    Args:
        path: any file there is replaced. For a path that the user chose, use `ownership.writing_output`.

    Yields:
        The open file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror or error}). Check the folder and its free space."
        ) from error
    finally:
        draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the hidden drafts that `writing` left in a folder when its process was killed.

    Args:
        folder: it need not exist. A recent draft stays, since another process may still be writing it.
    """
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


def stamp(folder: Path) -> list[tuple[str, int, int]]:
    """Return a value that changes if one of the files directly in `folder` does."""
    files = (path for path in sorted(folder.glob("[!.]*")) if path.is_file())
    return [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text, whole or not at all.

    Args:
        path: as for `writing`.
        text: the content.
    """
    with writing(path) as file:
        file.write(text.encode())


def write_json(path: Path, content: Any) -> None:
    """Write indented JSON, whole or not at all.

    Args:
        path: as for `writing`.
        content: anything that `json` can write.
    """
    write_text(path, json.dumps(content, ensure_ascii=False, indent=2) + "\n")
