"""Finding a data set's files in a folder, a zip file or a Hub repository."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ...core.errors import InputError
from ...utils.files import Readable
from ...utils.hub_ids import looks_like_hub_id

QUESTION_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx")
_SPLIT_NAMES = {"train": {"train", "training"}, "dev": {"dev", "val", "valid", "validation"}, "test": {"test"}}


def is_clutter(name: str) -> bool:
    """Whether a file is one of those that macOS and Office leave beside real ones."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        with suppress(UnicodeDecodeError):
            return zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS writes UTF-8 names without saying so
        return zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path}: not a whole zip file. Download it again.") from error


def download(repository: str, patterns: list[str]) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, repo_type="dataset", allow_patterns=patterns))
    except Exception as error:  # the client's errors share no base class across its releases
        raise InputError(
            f"{repository}: no such folder, and no Hub data set of that name could be read ({type(error).__name__}). "
            "Check the name. For a gated set, accept its terms on the Hub and run `hf auth login`."
        ) from error


def is_hub_id(source: str | Path) -> bool:
    name = str(source)
    return not Path(name).exists() and looks_like_hub_id(name) and not name.endswith(QUESTION_SUFFIXES)


def locate(source: str | Path) -> Path:
    """The path of `source`. Of a Hub data set, the questions and scenes are downloaded, and zips if they hold those."""
    if is_hub_id(source):
        folder = download(str(source), [f"*{suffix}" for suffix in (*QUESTION_SUFFIXES, ".jsonl")])
        return folder if find_splits(folder) else download(str(source), ["*.zip"])
    if not Path(source).exists():
        raise InputError(f"{source}: no such file or folder. Check the path.")
    return Path(source)


def _levels(root: Path) -> Iterator[list[Readable]]:
    """The files of `root`, nearest first: its own, its folders', and those in its zips."""
    for pattern in ("*", "*/*"):
        yield [path for path in sorted(root.glob(pattern)) if not is_clutter(path.relative_to(root).as_posix())]
    for path in [root] if root.suffix.lower() == ".zip" else sorted(root.glob("*.zip")):
        archive = open_zip(path)
        yield [zipfile.Path(archive, name) for name in archive.namelist() if not is_clutter(name)]


def find_splits(root: Path) -> dict[str, Readable]:
    """The question files named after `train`, `dev` and `test`. `test_gt`, with answers, goes before `test`."""
    for files in _levels(root):
        named = [
            (file, set(re.split(r"[^a-z]+", file.name.lower())))
            for file in files
            if file.name.lower().endswith(QUESTION_SUFFIXES) and not file.name.lower().startswith("answers")
        ]
        splits = {}
        for split, names in _SPLIT_NAMES.items():
            found = [(file, words) for file, words in named if words & names]
            found = [(file, words) for file, words in found if "gt" in words] or found
            if len(found) > 1:
                raise InputError(
                    f"{root}: both {found[0][0].name} and {found[1][0].name} could be the {split} split. "
                    "Move one of them away."
                )
            if found:
                splits[split] = found[0][0]
        if splits:
            return splits
    return {}
