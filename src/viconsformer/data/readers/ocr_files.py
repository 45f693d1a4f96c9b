"""The saved output of another OCR: one `.json` file for each picture."""

from collections.abc import Mapping
from pathlib import Path

from ...core.errors import InputError, located
from ...core.picture_names import PictureIndex
from ...core.scene import Scene
from ...utils.files import open_text, parse_json
from .ocr_layouts import read_ocr_result
from .pictures import PictureFile, list_pictures, locate_pictures

_PADDLE_ENDING = "_res"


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

    @staticmethod
    def picture_name(file: Path) -> str:
        """Return the name of the picture that `file` is about: `7` for `7.json` and for PaddleOCR's `7_res.json`."""
        is_from_paddle = file.stem.endswith(_PADDLE_ENDING) and b'"rec_texts"' in file.read_bytes()
        return file.stem.removesuffix(_PADDLE_ENDING) if is_from_paddle else file.stem

    def _picture(self, file: Path) -> PictureFile | None:
        name = self._index.find(self.picture_name(file))
        return None if name is None else self._pictures[name]

    def picture_fingerprint(self, file: Path) -> str:
        """Return a text that changes when the picture of `file` does; an empty one if it has none."""
        picture = self._picture(file)
        return picture.fingerprint() if picture else ""

    def _size(self, file: Path) -> tuple[int, int]:
        if not self.images:
            raise InputError("its boxes are in pixels, and it does not give the picture's size. Add --images.")
        picture = self._picture(file)
        if picture is None:
            raise InputError(f"{self.images} has no picture {self.picture_name(file)!r}. Add it, or rename this file.")
        return picture.pages()[0]().size

    def read(self, file: Path) -> Scene:
        """Return the scene in `file`."""
        with open_text(file) as opened:
            result = parse_json(opened.read(), file)
        with located(file):
            return read_ocr_result(result, size=lambda: self._size(file))
