"""Finding a data set's files in a folder, a zip file or a Hub repository."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ...core.errors import InputError
from ...utils.files import Readable
from ...utils.hub_ids import looks_like_hub_id
from ...utils.ownership import is_ours
from .shards import QuestionFile, join_shards

_MAIN_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx")
# These give the splits only where no other files do, since they are often copies of those.
_RECORD_SUFFIXES = (".jsonl", ".parquet")
QUESTION_SUFFIXES = (*_MAIN_SUFFIXES, *_RECORD_SUFFIXES)
_SPLIT_NAMES = {"train": {"train", "training"}, "dev": {"dev", "val", "valid", "validation"}, "test": {"test"}}


def is_clutter(name: str) -> bool:
    """Return whether the file `name` is one of those that macOS and Office leave beside real ones."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def is_single_file(path: Path) -> bool:
    """Return whether `path` is one file of questions, rather than a folder or a zip file with splits."""
    return path.is_file() and path.suffix.lower() != ".zip"


def open_zip(path: Path) -> zipfile.ZipFile:
    """Return the zip file at `path`, open for reading."""
    try:
        with suppress(UnicodeDecodeError):
            return zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS writes UTF-8 names without saying so
        return zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path}: not a whole zip file. Download it again.") from error


def download(repository: str, patterns: list[str]) -> Path:
    """Download files of a Hub data set.

    Args:
        repository: its id.
        patterns: of the files' names, such as `*.json`.

    Returns:
        Their folder in the cache.
    """
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, repo_type="dataset", allow_patterns=patterns))
    except Exception as error:  # the client's errors share no base class across its releases
        raise InputError(
            f"{repository}: no such folder, and no Hub data set of that name could be read ({type(error).__name__}). "
            "Check the name. For a gated set, accept its terms on the Hub and run `hf auth login`."
        ) from error


def is_hub_id(source: str | Path) -> bool:
    """Return whether `source` is to be looked for on the Hub, since it is no path on this machine."""
    name = str(source)
    return not Path(name).exists() and looks_like_hub_id(name) and not name.endswith(QUESTION_SUFFIXES)


def locate(source: str | Path) -> Path:
    """Find a data set's files.

    Args:
        source: a path, or a Hub id. Of that, the questions and scenes are downloaded, and zips or Parquet files if
            they hold those.

    Returns:
        A path that exists.
    """
    if is_hub_id(source):
        folder = download(str(source), [f"*{suffix}" for suffix in (*_MAIN_SUFFIXES, ".jsonl")])
        if not _find_splits(folder, _MAIN_SUFFIXES):
            folder = download(str(source), ["*.zip"])
        return folder if find_splits(folder) else download(str(source), ["*.parquet"])
    if not Path(source).exists():
        raise InputError(f"{source}: no such file or folder. Check the path.")
    return Path(source)


def pictures_with_data(data: str) -> str:
    """Return where the pictures of `data` are if none are named: beside a file of questions, or else in `data`."""
    path = Path(data)
    if not is_single_file(path):
        return data
    if path.suffix.lower() == ".parquet":
        from .arrow_rows import embeds_pictures

        if embeds_pictures(path):
            return data
    return str(path.parent)


def _levels(root: Path) -> Iterator[list[Readable]]:
    """The files of `root`, nearest first: its own, its folders', and those in its zips."""
    for pattern in ("*", "*/*"):
        yield [path for path in sorted(root.glob(pattern)) if not is_clutter(path.relative_to(root).as_posix())]
    for path in [root] if root.suffix.lower() == ".zip" else sorted(root.glob("*.zip")):
        archive = open_zip(path)
        yield [zipfile.Path(archive, name) for name in archive.namelist() if not is_clutter(name)]


def _words(name: str) -> set[str]:
    return set(re.split(r"[^a-z]+", name.lower()))


def splits_named_in(name: str) -> list[str]:
    """Return those of `train`, `dev` and `test` that the `name` of a file or a sheet speaks of."""
    return [split for split, spellings in _SPLIT_NAMES.items() if _words(name) & spellings]


def is_ground_truth(name: str) -> bool:
    """Return whether the file `name`, such as `test_gt.json`, has the answers that a leaderboard's split hides."""
    return "gt" in _words(name)


def starts_with_a_question(file: Readable) -> bool:
    """Return whether the first line of the JSON Lines `file` has a `question`, as scenes and logs do not."""
    with file.open("rb") as lines:
        return b'"question"' in next(filter(bytes.strip, lines), b"").lower()


def _holds_questions(file: Readable, suffixes: tuple[str, ...]) -> bool:
    name = file.name.lower()
    if not name.endswith(suffixes) or (name.endswith(".jsonl") and not starts_with_a_question(file)):
        return False
    is_our_output = name.startswith("answers") or (isinstance(file, Path) and is_ours(file))
    return not is_our_output


def find_splits(root: Path) -> dict[str, QuestionFile]:
    """Find the question files that are named after a split.

    Args:
        root: a folder or a zip file.

    Returns:
        The files of those of `train`, `dev` and `test` that it has. `test_gt`, with answers, goes before `test`.
    """
    return _find_splits(root, _MAIN_SUFFIXES) or _find_splits(root, _RECORD_SUFFIXES)


def _place_in(root: Path, file: QuestionFile) -> str:
    return str(file).removeprefix(str(root)).lstrip("/\\")


def _find_splits(root: Path, suffixes: tuple[str, ...]) -> dict[str, QuestionFile]:
    for files in _levels(root):
        candidates = [file for file in files if splits_named_in(file.name) and _holds_questions(file, suffixes)]
        splits = {}
        for split in _SPLIT_NAMES:
            found = join_shards([file for file in candidates if split in splits_named_in(file.name)])
            found = [file for file in found if is_ground_truth(file.name)] or found
            if len(found) > 1:
                raise InputError(
                    f"{root}: both {_place_in(root, found[0])} and {_place_in(root, found[1])} could be the {split} "
                    "split. Move one of them away, or join them if they are parts of one split."
                )
            if found:
                splits[split] = found[0]
        if splits:
            return splits
    return {}
