"""The saved output of another OCR: one `.json` file for each picture."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError, located
from ...core.picture_names import PictureIndex, is_picture_name
from ...core.scene import Scene
from ...utils.files import open_text, parse_json
from ..store import is_store
from .ocr_layouts import read_ocr_result
from .pictures import PictureFile, list_pictures, locate_pictures
from .sources import is_clutter

_PADDLE_ENDING = "_res"


class OCRFile(NamedTuple):
    """The result for one picture.

    Args:
        path: its file.
        picture: the picture's file name, after any subfolders.
    """

    path: Path
    picture: str


def _picture_name(file: Path, folder: Path) -> str:
    """`a/7.png` for `a/7.png.json`; `7.jpg` for `7.json` and for PaddleOCR's `7_res.json`."""
    name = file.relative_to(folder).with_suffix("").as_posix()
    if name.endswith(_PADDLE_ENDING) and b'"rec_texts"' in file.read_bytes():
        name = name.removesuffix(_PADDLE_ENDING)
    # A bare 7 would be taken for an id, and picture 7 may be 5.jpg. With any suffix, it fits a file of any format.
    return name if is_picture_name(name) else f"{name}.jpg"


def list_ocr_files(folder: Path) -> list[OCRFile]:
    """Return the results in `folder` and below it."""
    return [
        OCRFile(file, _picture_name(file, folder))
        for file in sorted(folder.rglob("*.json"))
        if not is_clutter(file.relative_to(folder).as_posix()) and not is_store(file.parent)
    ]


class OCRFiles:
    """Reads such files, and finds the picture of each.

    Args:
        images: a folder, a zip file or a Hub data set with the pictures, for boxes that come without a size.
    """

    def __init__(self, images: str | Path | None) -> None:
        self.images = images
        pictures = list_pictures(locate_pictures(images)) if images else []
        self._pictures: Mapping[str, PictureFile] = {picture.name: picture for picture in pictures}
        self._index = PictureIndex(self._pictures)

    def _picture(self, file: OCRFile) -> PictureFile | None:
        name = self._index.find(file.picture)
        return None if name is None else self._pictures[name]

    def picture_fingerprint(self, file: OCRFile) -> str:
        """Return a text that changes when the picture of `file` does; an empty one if it has none."""
        picture = self._picture(file)
        return picture.fingerprint() if picture else ""

    def _size(self, file: OCRFile) -> tuple[int, int]:
        if not self.images:
            raise InputError("its boxes are in pixels, and it does not give the picture's size. Add --images.")
        picture = self._picture(file)
        if picture is None:
            raise InputError(f"{self.images} has no picture {file.picture!r}. Add it, or rename this file.")
        return picture.pages()[0]().size

    def read(self, file: OCRFile) -> Scene:
        """Return the scene in `file`."""
        with open_text(file.path) as opened:
            result = parse_json(opened.read(), file.path)
        with located(file.path):
            return read_ocr_result(result, size=lambda: self._size(file))
