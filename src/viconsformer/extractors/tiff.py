"""Telling a TIFF's pages from its thumbnails and masks."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from PIL import ExifTags, Image, TiffImagePlugin

_REDUCED_OR_MASK = 0b101  # the bits of NewSubfileType
_REDUCED = 2  # the value of the older SubfileType


def is_tiff(header: bytes) -> bool:
    """Return whether a file that starts with `header`, of 4 bytes or more, is a TIFF."""
    return header.startswith(tuple(TiffImagePlugin.PREFIXES))


def _is_page(tags: Any) -> bool:
    is_reduced_or_mask = tags.get(ExifTags.Base.NewSubfileType, 0) & _REDUCED_OR_MASK
    return not is_reduced_or_mask and tags.get(ExifTags.Base.SubfileType) != _REDUCED


def page_frames(file: BinaryIO) -> Iterator[int]:
    """Yield the index of each frame of the TIFF in `file` that is a page. No pixels are decoded."""
    file_size = file.seek(0, io.SEEK_END)
    file.seek(0)
    picture = TiffImagePlugin.TiffImageFile(file)
    for frame in count():
        # Pillow has read a frame's tags by the time it refuses the kind of its pixels, as it does a mask's.
        with suppress(SyntaxError):
            try:
                picture.seek(frame)
            except EOFError:
                return
        if _is_page(picture.tag_v2):
            yield frame
        if picture.tag_v2.next >= file_size:
            raise EOFError("the file ends before its last page")


def is_start_of_tiff(picture: Image.Image) -> bool:
    """Return whether `picture` is a TIFF of several frames that has not been moved to a later one."""
    return picture.format == "TIFF" and getattr(picture, "is_animated", False) and picture.tell() == 0


def file_content(picture: Image.Image) -> bytes | None:
    """Return the file that a TIFF `picture` was opened from, or `None` if that is gone.

    Its other frames are read from this copy, since seeking would change the caller's image.
    """
    # Once a frame is loaded, Pillow keeps the file only under a private name.
    file: Any = getattr(picture, "fp", None) or getattr(picture, "_fp", None)
    with suppress(AttributeError, OSError, ValueError):  # it is closed
        file.seek(0)
        return file.read()
    with suppress(OSError):
        return Path(getattr(picture, "filename", "")).read_bytes()
    return None
