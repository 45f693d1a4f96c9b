"""Giving each picture a plain file that other libraries can open, wherever and however it is kept."""

import zipfile
from pathlib import Path

from ..utils.ownership import is_ours, writing_output
from .progress import digest
from .readers.pictures import PictureFile

_COMMON_SUFFIXES = (".jpg", ".jpeg", ".png")


def plain_files(picture: PictureFile, folder: Path) -> list[Path]:
    """Find or make a JPEG or PNG file for each page of a picture.

    Args:
        picture: a photo or a document, which may be in a zip file.
        folder: where new files go. They are named after their content, so a later call finds them again.

    Returns:
        The files' absolute paths. A JPEG or PNG that is not zipped is left where it is.
    """
    suffix = Path(picture.path).suffix.lower()
    if suffix in _COMMON_SUFFIXES and not isinstance(picture.container, zipfile.ZipFile):
        return [(picture.container / picture.path).absolute()]
    name = digest(picture.name, picture.fingerprint())
    subfolder = folder.absolute() / name[:2]  # each write lists its folder, so that has to stay small
    if suffix in _COMMON_SUFFIXES:
        path = subfolder / f"{name}{suffix}"
        if not is_ours(path):
            with writing_output(path) as file:
                file.write(picture.content())
        return [path]
    paths = []
    for number, open_page in enumerate(picture.pages(), start=1):
        paths.append(subfolder / f"{name}-{number}.png")
        if not is_ours(paths[-1]):
            with writing_output(paths[-1]) as file:
                open_page().save(file, "PNG")
    return paths
