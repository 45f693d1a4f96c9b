"""The pictures of a folder or of zip files."""

import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from PIL import Image

from ...core.errors import InputError, located
from ...core.question import Question
from ...core.scene_set import PICTURE_SUFFIXES, PictureIndex, folders_agree
from ...extractors.pictures import open_picture
from .sources import download, is_clutter, is_hub_id, locate, open_zip

MAX_PICTURE_BYTES = 500_000_000


def fingerprint(content: bytes) -> str:
    """A size and a CRC, as a zip file keeps them, so that unpacking a data set does not make its pictures new."""
    return f"{len(content)}-{zlib.crc32(content)}"


class PictureFile(NamedTuple):
    name: str  # its path inside the folder or the zip file
    home: Path | zipfile.ZipFile

    def _content(self) -> bytes:
        home = self.home
        try:
            size = (home / self.name).stat().st_size if isinstance(home, Path) else home.getinfo(self.name).file_size
            if size > MAX_PICTURE_BYTES:
                raise InputError(f"larger than the limit of {MAX_PICTURE_BYTES:,} bytes. Scale it down.")
            return (home / self.name).read_bytes() if isinstance(home, Path) else home.read(self.name)
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(f"cannot be read ({error}). Copy it again.") from error

    def fingerprint(self) -> str:
        if isinstance(self.home, zipfile.ZipFile):
            entry = self.home.getinfo(self.name)
            return f"{entry.file_size}-{entry.CRC}"
        try:
            return fingerprint(self._content())
        except InputError:
            return "unreadable"  # `open` says why

    def open(self) -> Image.Image:
        with located(self.home / self.name if isinstance(self.home, Path) else f"{self.home.filename}, {self.name}"):
            return open_picture(self._content())


def _is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES) and not is_clutter(name)


def locate_pictures(source: str) -> Path:
    """The path of `source`. Of a Hub data set, the zip files and the pictures are downloaded."""
    if is_hub_id(source):
        return download(source, [f"*{suffix}" for suffix in (".zip", *PICTURE_SUFFIXES)])
    return locate(source)


def _file_names(root: Path) -> Iterator[str]:
    """Linked folders are followed, each once."""
    seen = set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        seen.add(os.path.realpath(folder))
        subfolders[:] = sorted(name for name in subfolders if os.path.realpath(Path(folder, name)) not in seen)
        yield from (Path(folder, name).relative_to(root).as_posix() for name in names)


def list_pictures(root: Path) -> list[PictureFile]:
    """The pictures in a folder, below it and in its zip files; or those of one zip file."""
    if root.is_file() and _is_picture(root.name):
        return [PictureFile(root.name, root.parent)]
    pictures = [PictureFile(name, root) for name in sorted(filter(_is_picture, _file_names(root)))]
    unpacked = defaultdict(list)
    for picture in pictures:
        unpacked[PurePosixPath(picture.name).name].append(picture)

    def is_unpacked(entry: PictureFile) -> bool:
        return any(
            folders_agree(loose.name, entry.name) or loose.fingerprint() == entry.fingerprint()
            for loose in unpacked.get(PurePosixPath(entry.name).name, ())
        )

    for archive in map(open_zip, sorted(root.glob("[!.]*.zip")) if root.is_dir() else [root]):
        entries = (PictureFile(name, archive) for name in sorted(filter(_is_picture, archive.namelist())))
        pictures += [entry for entry in entries if not is_unpacked(entry)]
    return pictures


def pictures_asked_about(questions: Iterable[Question], root: Path) -> list[PictureFile]:
    pictures = {picture.name: picture for picture in list_pictures(root)}
    if not pictures:
        raise InputError(f"{root}: no pictures. Give their folder or zip file as --images, or their text as --scenes.")
    index, names = PictureIndex(list(pictures)), set()
    for question in questions:
        with located(root):
            name = index.find(question.image_id, question.file_name)
            if name is None:
                wanted = question.file_name or question.image_id
                raise InputError(f"no picture {wanted!r} for question {question.id}. Add it, or remove the question.")
        names.add(name)
    return [pictures[name] for name in sorted(names)]
