"""A picture's identity: which of the many ways to write its name mean the same picture."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .errors import InputError

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".heic", ".heif", ".avif")
PICTURE_SUFFIXES = (*_PHOTO_SUFFIXES, ".tif", ".tiff", ".pdf")
_SAME_FORMAT = {"jpeg": "jpg", "tiff": "tif", "heif": "heic"}
_NUMBERED = re.compile(r"(?:coco_[a-z]+\d{4}_)?0*(\d+)(?:\.0)?")
_FOLDERS_COMPARED = 32  # which keeps the work on one name small, however long it is

Folders = tuple[str, ...]


def plain_name(name: object) -> str:
    """Return `name` in one case, one Unicode form and one kind of slashes."""
    return unicodedata.normalize("NFC", str(name)).strip().replace("\\", "/").lower()


def is_picture_name(name: str) -> bool:
    """Return whether `name` ends in the suffix of a picture file or of a PDF."""
    return name.rstrip().lower().endswith(PICTURE_SUFFIXES)


class PictureName(NamedTuple):
    """An id or a path, taken apart.

    Args:
        key: the same for `7`, `"7"`, `images/000000000007.jpg` and `COCO_val2014_000000000007.jpg`.
        folders: those that the path names, the innermost first.
        format: such as `jpg`; empty for an id.
    """

    key: str
    folders: Folders = ()
    format: str = ""

    @classmethod
    def parse(cls, name: object) -> "PictureName":
        """Return the parts of `name`, whatever its case, its Unicode form and its kind of slashes."""
        stem, suffix = plain_name(name), ""
        folders: list[str] = []
        if is_picture_name(stem):
            *folders, file_name = (part for part in stem.split("/") if part not in ("", ".", ".."))
            stem, _, suffix = file_name.rpartition(".")
        numbered = _NUMBERED.fullmatch(stem)
        return cls(
            key=numbered[1] if numbered else stem,
            folders=tuple(reversed(folders[-_FOLDERS_COMPARED:])),
            format=_SAME_FORMAT.get(suffix, suffix),
        )


class Picture(NamedTuple):
    """How a question names its picture. `SceneSet.find(*picture)` gives its scene.

    Args:
        image_id: an id, a file's name or a path.
        file_name: its file, where the data set lists that beside the id.
    """

    image_id: str
    file_name: str = ""

    @property
    def name(self) -> str:
        """What says most about the picture: its file's name if there is one, or else its id."""
        return self.file_name if is_picture_name(self.file_name) else self.image_id


def picture_identities(pictures: Iterable[Picture]) -> dict[Picture, PictureName]:
    """Work out which of some pictures are the same one.

    `7` and `images/7.jpg` are one picture. `2024/7.jpg` and `2025/7.jpg` are two, and so are `7.jpg` and `7.png`.

    Args:
        pictures: all those of a data set, since a folder or a format counts only where another name differs in it.

    Returns:
        For each, a value that is equal for the names of one picture, and for no others.
    """
    names = {picture: PictureName.parse(picture.name) for picture in dict.fromkeys(pictures)}
    outer_folders: dict[tuple[str, Folders], set[str]] = defaultdict(set)
    for name in names.values():
        for depth, folder in enumerate(name.folders):
            outer_folders[name.key, name.folders[:depth]].add(folder)

    def telling_folders(name: PictureName) -> Folders:
        forks = [depth for depth in range(len(name.folders)) if len(outer_folders[name.key, name.folders[:depth]]) > 1]
        return name.folders[: forks[-1] + 1] if forks else ()

    names = {picture: name._replace(folders=telling_folders(name)) for picture, name in names.items()}
    formats: dict[tuple[str, Folders], set[str]] = defaultdict(set)
    for name in names.values():
        if name.format:
            formats[name.key, name.folders].add(name.format)
    return {
        picture: name if len(formats[name.key, name.folders]) > 1 else name._replace(format="")
        for picture, name in names.items()
    }


class PictureIndex:
    """Finds which of some ids or file names a question's picture goes by.

    Args:
        names: those of a folder's files, of a store's scenes or of a scenes file's lines.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names: set[str] = set()
        self._in_folders: dict[tuple[str, Folders], list[str]] = defaultdict(list)
        self._ending_in_folders: dict[tuple[str, Folders], list[str]] = defaultdict(list)
        self._has_file_names = False
        for name in names:
            key, folders, file_format = PictureName.parse(name)
            self._names.add(name)
            self._has_file_names |= bool(file_format)
            self._in_folders[key, folders].append(name)
            for depth in range(len(folders) + 1):
                self._ending_in_folders[key, folders[:depth]].append(name)

    def _candidates(self, wanted: str) -> list[str]:
        """The names that have all the wanted folders. Failing that, those that have only the inner ones."""
        key, folders, _ = PictureName.parse(wanted)
        found = self._ending_in_folders.get((key, folders), [])
        while folders and not found:
            folders = folders[:-1]
            found = self._in_folders.get((key, folders), [])
        return found

    def find(self, image_id: object, file_name: str = "") -> str | None:
        """Look a picture up.

        Args:
            image_id: its id, file name or path.
            file_name: its file, if that is listed beside the id.

        Returns:
            The name that it has here, or `None`. One that fits several names is an `InputError`.
        """
        # A set's ids and file names need not agree: picture 5 may be 7.jpg. So only one of them is tried.
        wanted = file_name if file_name and self._has_file_names else str(image_id)
        if wanted in self._names:
            return wanted
        found = self._candidates(wanted)
        if len(found) > 1:
            path = plain_name(wanted)
            same_path = [name for name in found if plain_name(name) == path]
            same_file = [name for name in found if plain_name(name).rpartition("/")[2] == path.rpartition("/")[2]]
            found = same_path or same_file or found
        if len(found) > 1:
            raise InputError(f"picture {wanted!r} could be {found[0]!r} or {found[1]!r}. Give its whole name.")
        return found[0] if found else None


def refuse_shared_names(found: dict[Picture, str]) -> None:
    """Refuse two different pictures that were both matched to one file or scene.

    Args:
        found: the name that `PictureIndex.find` gave for each picture.
    """
    identities = picture_identities(found)
    first_users: dict[tuple[str, bool], Picture] = {}
    for picture, name in found.items():
        # An id says nothing about a file's name, so ids are compared with ids, and files with files.
        first = first_users.setdefault((name, picture.name == picture.image_id), picture)
        if identities[first] != identities[picture]:
            raise InputError(
                f"{first.name!r} and {picture.name!r} are two pictures, but both match {name!r}. "
                "Give pictures or scenes that have each under its whole name, with its folder."
            )
