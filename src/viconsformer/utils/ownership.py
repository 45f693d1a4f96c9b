"""The one rule for outputs: we replace only what we can tell that we wrote, and never an input.

A name or a layout proves nothing: anyone's `scores.json` looks like ours. So the hash of each output is recorded in a
hidden folder beside it, and a file is ours for as long as it has a recorded hash. Once edited, it is the user's.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from ..core.errors import InputError
from .files import remove_abandoned_drafts, writing
from .ranks import rank

RECORDS_FOLDER = ".viconsformer"
_CHUNK_BYTES = 1 << 20


def _content_hash(path: Path) -> str:
    import xxhash  # `selftest` runs without it

    hasher = xxhash.xxh3_128()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            hasher.update(chunk)
    return hasher.hexdigest()


def _record_of(path: Path) -> Path:
    return path.parent / RECORDS_FOLDER / f"{path.name}.hashes"


def is_ours(path: Path) -> bool:
    """Tell whether this package wrote a file, and nobody has changed it since.

    Args:
        path: any path.

    Returns:
        False also for a folder, and where there is no file.
    """
    record = _record_of(path)
    return path.is_file() and record.is_file() and _content_hash(path).encode() in record.read_bytes().split()


def mark_as_ours(path: Path, draft: Path | None = None) -> None:
    """Record that this package wrote a file.

    Args:
        path: the file's lasting place.
        draft: where the file is now, if it is about to be moved to `path`. Marking it before the move means that
            a kill at any moment leaves a file that is known to be ours.
    """
    record = _record_of(path)
    record.parent.mkdir(exist_ok=True)
    # Appending keeps the earlier file ours until it is replaced, and needs no lock.
    with record.open("a", encoding="ascii") as file:
        file.write(_content_hash(draft or path) + "\n")


def check_output(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse a path at which writing a file would lose something, or cannot work. Call it before any long work.

    Args:
        path: where a file is to be written.
        inputs: the files that the same job reads. Names that are not paths, such as Hub ids, are passed over.

    Raises:
        InputError: unless `path` is free, is an empty file, or is ours and not among the inputs.
    """
    if not path.exists():
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not nearest.is_dir():
            raise InputError(f"{path}: {nearest} is a file, not a folder. Give another --output.")
        return
    if not path.is_file():
        raise InputError(f"{path}: this exists, and is not a file. Give another --output.")
    if any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path}: this file is an input, and is never replaced. Give another --output.")
    if path.stat().st_size and not is_ours(path):
        raise InputError(
            f"{path}: this file exists, and viconsformer did not write it, or it has been changed since. "
            "Move it away, or give another --output."
        )


@contextmanager
def holding_output(path: Path) -> Iterator[None]:
    """Keep other runs from working towards the same file. The processes of one run do not keep each other out.

    Args:
        path: where the file will go. A folder that cannot be written to is found out here, before the work.
    """
    lock = FileLock(path.parent / RECORDS_FOLDER / f"{path.name}.{rank()}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"{path}: another run is writing this file. Wait for it, or give another --output.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Give another --output.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing_output(path: Path, inputs: Iterable[str | Path] = ()) -> Iterator[IO[bytes]]:
    """Write a file under the rule, whole or not at all.

    Args:
        path: where the file goes.
        inputs: as for `check_output`.

    Yields:
        The open file.
    """
    check_output(path, inputs)
    remove_abandoned_drafts(path.parent)
    with writing(path) as file:
        yield file
        file.flush()
        mark_as_ours(path, draft=Path(file.name))


def write_output(path: Path, text: str, inputs: Iterable[str | Path] = ()) -> None:
    """Write UTF-8 text under the rule, whole or not at all.

    Args:
        path: where the file goes.
        text: its content.
        inputs: as for `check_output`.
    """
    with writing_output(path, inputs) as file:
        file.write(text.encode())
