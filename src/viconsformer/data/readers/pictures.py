"""The pictures of a folder, of zip files or of Parquet files."""

import os
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from huggingface_hub import cached_assets_path

from ...core.errors import InputError, collected, located
from ...core.picture_names import (
    PICTURE_SUFFIXES,
    Picture,
    PictureIndex,
    PictureName,
    is_picture_name,
    plain_name,
    refuse_shared_names,
)
from ...core.question import Question
from ...extractors.pictures import PageOpener, list_pages
from ...extractors.tiff import is_tiff
from ...utils.files import writing
from .arrow_rows import Row, parquet_rows
from .shards import QuestionFile
from .sources import download, find_splits, is_clutter, is_hub_id, locate, open_zip

MAX_PICTURE_BYTES = 500_000_000


def fingerprint(content: bytes) -> str:
    """Return the size and CRC of `content`. A zip file keeps the same, so unpacking one makes no picture new."""
    return f"{len(content)}-{zlib.crc32(content)}"


def _check_size(size: int) -> None:
    if size > MAX_PICTURE_BYTES:
        raise InputError(f"larger than the limit of {MAX_PICTURE_BYTES:,} bytes. Scale it down.")


class PictureFile(NamedTuple):
    """A picture or a document that is yet to be opened.

    Args:
        name: what its scene is stored under. That is its `path`, unless several zip files have the same one, or
            it was unpacked from a row.
        container: a folder or a zip file.
        path: inside the container.
    """

    name: str
    container: Path | zipfile.ZipFile
    path: str

    @property
    def _place(self) -> str:
        container = self.container
        return str(container / self.path) if isinstance(container, Path) else f"{container.filename}, {self.path}"

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            if isinstance(self.container, Path):
                _check_size((self.container / self.path).stat().st_size)
                file: IO[bytes] = (self.container / self.path).open("rb")
            else:
                _check_size(self.container.getinfo(self.path).file_size)
                file = self.container.open(self.path)
            with file:
                yield file
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(f"cannot be read ({error}). Copy it again.") from error

    def fingerprint(self) -> str:
        """Return a text that changes when the picture does."""
        if isinstance(self.container, zipfile.ZipFile):
            entry = self.container.getinfo(self.path)
            return f"{entry.file_size}-{entry.CRC}"
        try:
            with self._opened() as file:
                return fingerprint(file.read())
        except InputError:
            return "unreadable"  # `pages` says why

    def content(self) -> bytes:
        """Return the file's bytes."""
        with located(self._place), self._opened() as file:
            return file.read()

    def detached(self) -> Callable[[], list[PageOpener]]:
        """Return a function that does what `pages` does. Unlike an open zip file, it can go to another process."""
        container = self.container
        with located(self._place), self._opened() as file:
            source = container / self.path if isinstance(container, Path) else file.read()
        return partial(list_pages, source, name=self._place)

    def pages(self) -> list[PageOpener]:
        """Return, for each page, a function that opens it upright and in RGB. A photo has one."""
        return self.detached()()

    def is_tiff_with_later_pages(self) -> bool:
        """Return whether this is a TIFF that has more than one page, or whose pages cannot be listed."""
        has_tiff_header = False
        try:
            with self._opened() as file:
                has_tiff_header = is_tiff(file.read(4))
            return has_tiff_header and len(self.pages()) > 1
        except InputError:
            return has_tiff_header


def _is_picture(name: str) -> bool:
    return is_picture_name(name) and not is_clutter(name)


def locate_pictures(source: str | Path) -> Path:
    """Return the path of `source`. Of a Hub data set, the zips and pictures are downloaded, or else the Parquet."""
    if not is_hub_id(source):
        return locate(source)
    folder = download(str(source), [f"*{suffix}" for suffix in (".zip", *PICTURE_SUFFIXES)])
    return folder if _plain_pictures(folder) else download(str(source), ["*.parquet"])


def _file_names(root: Path) -> Iterator[str]:
    """Linked folders are followed, each once."""
    seen = set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        seen.add(os.path.realpath(folder))
        subfolders[:] = sorted(name for name in subfolders if os.path.realpath(Path(folder, name)) not in seen)
        yield from (Path(folder, name).relative_to(root).as_posix() for name in names)


def _zipped_pictures(archives: list[Path], loose: list[PictureFile]) -> list[PictureFile]:
    """Those that were not also unpacked, or mended, beside their zip file."""
    loose_by_ending = defaultdict(list)
    for picture in loose:
        parts = PurePosixPath(picture.path).parts
        for start in range(len(parts)):
            loose_by_ending["/".join(parts[start:])].append(picture)

    @cache
    def loose_fingerprints(file_name: str) -> set[str]:
        return {picture.fingerprint() for picture in loose_by_ending.get(file_name, ())}

    entries: dict[tuple[str, str], tuple[PictureFile, str]] = {}
    for archive_path in archives:
        archive = open_zip(archive_path)
        for path in sorted(filter(_is_picture, archive.namelist())):
            entry = PictureFile(path, archive, path)
            if path not in loose_by_ending and entry.fingerprint() not in loose_fingerprints(PurePosixPath(path).name):
                entries.setdefault((path, entry.fingerprint()), (entry, archive_path.stem))
    # The 1.jpg of 2024.zip and that of 2025.zip are 2024/1.jpg and 2025/1.jpg.
    uses = Counter(path for path, _ in entries)
    return [
        entry if uses[entry.path] == 1 else entry._replace(name=f"{archive_name}/{entry.path}")
        for entry, archive_name in entries.values()
    ]


def _plain_pictures(root: Path) -> list[PictureFile]:
    loose = [PictureFile(name, root, name) for name in sorted(filter(_is_picture, _file_names(root)))]
    archives = [root] if root.is_file() else sorted(root.glob("[!.]*.zip"))
    return loose + _zipped_pictures(archives, loose)


def unpack_pictures(rows: Iterable[Row]) -> list[PictureFile]:
    """Give embedded pictures files of their own, in Hugging Face's cache. Each is written once.

    Args:
        rows: of Parquet files or of a `datasets.Dataset`.

    Returns:
        The distinct pictures.
    """
    files = {}
    for _, picture in rows:
        if picture is None or picture.name in files:
            continue
        folder = cached_assets_path("viconsformer", namespace="pictures", subfolder=picture.digest[:2])
        # Of the name, only its suffix is used, which is a known one. So a row cannot choose where this writes.
        path = folder / f"{picture.digest}.{PictureName.parse(picture.file_name).format}"
        if not path.exists():
            with writing(path) as file:
                file.write(picture.content)
        files[picture.name] = PictureFile(picture.name, folder, path.name)
    return list(files.values())


def _parquet_splits(root: Path) -> list[QuestionFile]:
    """The Parquet files that are a folder's questions. Those that are only copies of other files do not count."""
    has_parquet = any(root.glob("*.parquet")) or any(root.glob("*/*.parquet"))
    splits = find_splits(root).values() if has_parquet else ()
    return [file for file in splits if file.name.lower().endswith(".parquet")]


def list_pictures(root: Path) -> list[PictureFile]:
    """Find pictures.

    Args:
        root: a folder, a zip file, a Parquet file or one picture.

    Returns:
        The pictures in it, below it, in its zip files and in the rows of its splits.
    """
    if root.is_file() and _is_picture(root.name):
        return [PictureFile(root.name, root.parent, root.name)]
    if root.is_file() and root.suffix.lower() == ".parquet":
        return unpack_pictures(parquet_rows(root))
    embedded = unpack_pictures(row for file in _parquet_splits(root) for row in parquet_rows(file))
    return _plain_pictures(root) + embedded


def _in_other_folders(found: dict[Picture, str], root: Path) -> set[Picture]:
    """Those whose paths lead to a folder other than `root`, though it has a file of the same name.

    A path such as `D:/anh/1.jpg` is often from before the pictures were moved, so another folder's name alone is no
    fault. It is one if other questions do name `root`, or if that other folder is there beside it.
    """
    root = root.parent if _is_picture(root.name) else root
    root = root.resolve() if ".." in root.parts else root.absolute()
    ancestors = [root, *root.parents][:-1]
    own_names = [plain_name(path.stem if path.is_file() else path.name) for path in ancestors]

    @cache
    def neighbours(depth: int) -> set[str]:
        folders = (path for path in ancestors[depth].parent.glob("*") if path.is_dir())
        return {plain_name(path.name) for path in folders if not path.samefile(ancestors[depth])}

    strays, deepest_match = {}, 0
    for picture, name in found.items():
        outer_folders = PictureName.parse(picture.name).folders[len(PictureName.parse(name).folders) :]
        for depth, (folder, own_name) in enumerate(zip(outer_folders, own_names, strict=False)):
            if folder != own_name:
                strays[picture] = depth, folder
                break
            deepest_match = max(deepest_match, depth + 1)
    return {
        picture for picture, (depth, folder) in strays.items() if depth < deepest_match or folder in neighbours(depth)
    }


def match_pictures(
    questions: Iterable[Question], root: Path, faults: list[InputError] | None = None
) -> dict[Picture, PictureFile]:
    """Find the file that each question is about.

    Args:
        questions: all that one job asks, so that no file is taken for two different pictures.
        root: as for `list_pictures`.
        faults: if given, a picture that is missing or ambiguous is added to them and skipped.

    Returns:
        The file of each `question.picture`.
    """
    files = {file.name: file for file in list_pictures(root)}
    if not files and faults is None:
        raise InputError(f"{root}: no pictures. Give their folder or zip file as --images, or their text as --scenes.")
    first_questions: dict[Picture, Question] = {}
    for question in questions:
        first_questions.setdefault(question.picture, question)
    index = PictureIndex(files)
    names = {}
    for picture in first_questions:
        with collected(faults), located(root):
            names[picture] = index.find(*picture)
    found = {picture: name for picture, name in names.items() if name is not None}
    misplaced = _in_other_folders(found, root)
    found = {picture: name for picture, name in found.items() if picture not in misplaced}
    for picture in names:
        with collected(faults):
            if picture not in found:
                remedy = "Give the folder that holds it as --images" if picture in misplaced else "Add it"
                raise InputError(
                    f"{root}: no picture {picture.file_name or picture.image_id!r} for question "
                    f"{first_questions[picture].id}. {remedy}, or remove the question."
                )
    with collected(faults), located(root):
        refuse_shared_names(found)
    return {picture: files[name] for picture, name in found.items()}
