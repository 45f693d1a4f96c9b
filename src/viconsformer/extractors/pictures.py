"""Opening any picture that a user brings as an upright RGB image."""

import io
import os
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..core.errors import InputError, located
from ..utils.logging import get_logger

logger = get_logger(__name__)

PictureSource = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | np.ndarray

MAX_PIXELS = 120_000_000  # phones save 12 to 50 million, and 108 at full size
# Pillow opens more, but hands some formats, such as EPS, to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")
_END_OF_JPEG = b"\xff\xd9"
_TOO_LARGE = f"over the limit of {MAX_PIXELS:,} pixels. Scale it down."


def _check_size(width: int, height: int) -> None:
    if width * height == 0:
        raise InputError("has no pixels. Give a picture of at least 1 x 1.")
    if width * height > MAX_PIXELS:
        raise InputError(f"{width} x {height} is {_TOO_LARGE}")


def _eight_bit(values: np.ndarray) -> np.ndarray:
    """Scale by the smallest usual range that holds the values: 0 to 1, 8 bits or 16 bits."""
    if values.dtype == np.uint8:
        return values
    if values.dtype.kind not in "buif" or not (values.min() >= 0 and values.max() <= 65535):
        raise InputError("the values are not pixels. Give numbers from 0 to 1, 0 to 255 or 0 to 65535.")
    largest = values.max()
    full = 1 if largest <= 1 and values.dtype.kind in "bf" else 255 if largest <= 255 else 65535
    return (values.astype(np.float32) * (255 / full)).round().astype(np.uint8)


def _from_array(array: np.ndarray) -> Image.Image:
    if array.ndim == 3 and array.shape[2] > 4 and array.shape[0] <= 4:
        array = array.transpose(1, 2, 0)  # channels first, as in torch
    if not (array.ndim == 2 or (array.ndim == 3 and 1 <= array.shape[2] <= 4)):
        raise InputError(f"has the shape {array.shape}. Give (height, width) or (height, width, 1 to 4 channels).")
    _check_size(array.shape[1], array.shape[0])
    return Image.fromarray(_eight_bit(array[..., 0] if array.shape[2:] == (1,) else array))


def _on_paper(picture: Image.Image) -> Image.Image:
    """Fill in what is transparent with white, or with black where white would hide the lettering."""
    picture = picture.convert("RGBA")
    alpha = picture.getchannel("A")
    shades = picture.convert("L").histogram(mask=alpha)
    paper = Image.new("RGB", picture.size, "black" if sum(shades[200:]) > 0.98 * sum(shades) > 0 else "white")
    paper.paste(picture, mask=alpha)
    return paper


def _decoded(picture: Image.Image, name: str) -> Image.Image:
    """Of a JPEG that is cut short, give what a viewer shows: the part that is there, and grey for the rest."""
    file = getattr(picture, "fp", None)
    try:
        picture.load()
    except OSError:
        if picture.format not in ("JPEG", "MPO") or file is None:
            raise
        # Pillow's LOAD_TRUNCATED_IMAGES adds the same marker, but is a switch for every thread and library at once.
        file.seek(0)
        picture = Image.open(io.BytesIO(file.read() + _END_OF_JPEG), formats=["JPEG"])
        picture.load()
        logger.info(f"{name}: this JPEG is cut short. The part that is there is read.")
    return picture


def _upright_rgb(picture: Image.Image, name: str) -> Image.Image:
    _check_size(*picture.size)
    try:
        picture = _decoded(picture, name)
        if picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            picture = ImageOps.exif_transpose(picture)
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the picture is truncated or damaged ({error}). Copy or save it again.") from error
    if picture.mode[0] in "IF":  # Pillow would clip these at 255
        picture = Image.fromarray(_eight_bit(np.asarray(picture)))
    if picture.has_transparency_data:
        return _on_paper(picture)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


@cache
def register_heic() -> None:
    """Let Pillow open HEIC files, as iPhones save them."""
    from pi_heif import register_heif_opener

    register_heif_opener()


def _from_file(file: BinaryIO, name: str) -> Image.Image:
    formats: tuple[str, ...] = _FORMATS
    if file.read(12)[4:] in _HEIC_BRANDS:
        register_heic()
        formats += ("HEIF",)
    file.seek(0)
    try:
        picture = Image.open(file, formats=formats)
    except UnidentifiedImageError:
        raise InputError("not a picture, or a damaged one. Give a JPEG, PNG, WebP, HEIC or TIFF file.") from None
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the picture is truncated or damaged ({error}). Copy or save it again.") from error
    return _upright_rgb(picture, name)


def _from_path(path: str | os.PathLike[str]) -> Image.Image:
    if str(path).lower().startswith(("http:", "https:", "ftp:")):
        raise InputError("pictures are never fetched. Download it, and give the file.")
    try:
        with Path(path).open("rb") as file:
            return _from_file(file, str(path))
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror}). Check the path.") from error


def open_picture(source: PictureSource, name: str = "the picture's bytes") -> Image.Image:
    """Open a picture as a viewer shows it.

    Args:
        source: a file's path or bytes, a PIL image, or an array in RGB order. It is never changed.
        name: what messages call a source that is bytes.

    Returns:
        An upright RGB image. A PIL image that is one already is returned as it is.
    """
    if isinstance(source, str | os.PathLike):
        with located(source):
            return _from_path(source)
    if isinstance(source, bytes | bytearray | memoryview):
        with located(name):
            return _from_file(io.BytesIO(source), name)
    if isinstance(source, Image.Image):
        name = getattr(source, "filename", "") or "the PIL image"
        with located(name):
            return _upright_rgb(source, name)
    if isinstance(source, np.ndarray):
        name = "the picture's array"
        with located(name):
            return _upright_rgb(_from_array(source), name)
    raise InputError(f"{source!r:.60} is not a picture. Give a path, bytes, a PIL image or a numpy array.")
