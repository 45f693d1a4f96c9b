"""Opening any picture that a user brings, or each page of a document, as an upright RGB image."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..core.errors import InputError, located
from ..utils.logging import get_logger
from . import pdf, tiff

logger = get_logger(__name__)

FileSource = str | os.PathLike[str] | bytes | bytearray | memoryview
PictureSource = FileSource | Image.Image | np.ndarray
PageOpener = Callable[[], Image.Image]

MAX_PAGES = 50  # the OCR takes seconds for a full page, and the model answers each page
MAX_PIXELS = 120_000_000  # phones save 12 to 50 million, and 108 at full size
# Pillow opens more, but hands some formats, such as EPS, to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")
_END_OF_JPEG = b"\xff\xd9"
_TOO_LARGE = f"over the limit of {MAX_PIXELS:,} pixels. Scale it down."
_BYTES_NAME = "the picture's bytes"


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    # Pillow raises the last three for a TIFF's later frames, whose tags it has not checked on opening.
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError, IndexError) as error:
        raise InputError(f"the picture is truncated or damaged ({error}). Copy or save it again.") from error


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
    with _reporting_damage():
        picture = _decoded(picture, name)
        if picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            picture = ImageOps.exif_transpose(picture)
    if picture.mode[0] in "IF":  # Pillow would clip these at 255
        picture = Image.fromarray(_eight_bit(np.asarray(picture)))
    if picture.has_transparency_data:
        return _on_paper(picture)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


@cache
def _register_heic() -> None:
    """Let Pillow open HEIC files, as iPhones save them."""
    from pi_heif import register_heif_opener

    register_heif_opener()


def _identify(file: BinaryIO) -> Image.Image | None:
    """Read a picture's header. A PDF gives `None`."""
    formats: tuple[str, ...] = _FORMATS
    if file.read(12)[4:] in _HEIC_BRANDS:
        _register_heic()
        formats += ("HEIF",)
    file.seek(0)
    with _reporting_damage():
        try:
            return Image.open(file, formats=formats)
        except UnidentifiedImageError:
            if pdf.is_pdf(file):
                return None
            raise InputError(
                "not a picture, or a damaged one. Give a JPEG, PNG, WebP, HEIC, TIFF or PDF file."
            ) from None


@contextmanager
def _opened(source: FileSource) -> Iterator[BinaryIO]:
    if isinstance(source, bytes | bytearray | memoryview):
        yield io.BytesIO(source)
        return
    if str(source).lower().startswith(("http:", "https:", "ftp:")):
        raise InputError("pictures are never fetched. Download it, and give the file.")
    try:
        with Path(source).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror}). Check the path.") from error


def _page_frames(source: FileSource, name: str) -> list[int]:
    """The frames of a file that are pages. An animation or an MPO has one, since its frames show the same thing."""
    with located(name), _opened(source) as file:
        picture = _identify(file)
        if picture is None:
            frames = list(range(min(pdf.count_pages(file), MAX_PAGES + 1)))
        elif picture.format == "TIFF":
            with _reporting_damage():
                frames = list(islice(tiff.page_frames(file), MAX_PAGES + 1))
        else:
            frames = [picture.tell()]
        if len(frames) > MAX_PAGES:
            raise InputError(
                f"has more than the limit of {MAX_PAGES} pages. Split it, or keep the pages that you need."
            )
    return frames or [0]  # a thumbnail is all that some TIFFs have


def _open_page(source: FileSource, frame: int, name: str) -> Image.Image:
    # Each page opens the file for itself, so threads share nothing and no file stays open.
    with located(name), _opened(source) as file:
        picture = _identify(file)
        if picture is None:
            return pdf.render_page(file, frame)
        if frame != picture.tell():
            with _reporting_damage():
                picture.seek(frame)
        return _upright_rgb(picture, name)


def _openers(source: FileSource, frames: list[int], name: str) -> list[PageOpener]:
    return [
        partial(_open_page, source, frame, name if len(frames) == 1 else f"{name}: page {number}")
        for number, frame in enumerate(frames, start=1)
    ]


def _name_of(source: PictureSource, bytes_name: str = _BYTES_NAME) -> str:
    if isinstance(source, Image.Image):
        return getattr(source, "filename", "") or "the PIL image"
    if isinstance(source, np.ndarray):
        return "the picture's array"
    return str(source) if isinstance(source, str | os.PathLike) else bytes_name


def open_frame(source: Image.Image | np.ndarray) -> Image.Image:
    """Return an array, or the frame that a PIL image is at, as an upright RGB image."""
    name = _name_of(source)
    with located(name):
        return _upright_rgb(_from_array(source) if isinstance(source, np.ndarray) else source, name)


def _pages_of_pil_tiff(picture: Image.Image, name: str) -> list[PageOpener]:
    own_frame = partial(open_frame, picture)
    content = tiff.file_content(picture)
    if content is None:
        logger.warning(f"{name}: this TIFF's file is closed, so only its first page is read. Give its path or bytes.")
        return [own_frame]
    frames = _page_frames(content, name)
    openers = _openers(content, frames, name)
    # The caller may have drawn on the frame that is loaded.
    return [own_frame, *openers[1:]] if frames[0] == 0 else openers


def list_pages(source: PictureSource, name: str = _BYTES_NAME) -> list[PageOpener]:
    """Find the pages of a PDF or a TIFF, without decoding them. Any other picture has one.

    Args:
        source: a file's path or bytes, a PIL image, or an array in RGB order. It is never changed. A PIL TIFF that
            was moved to a later frame stands for that frame alone.
        name: what messages call a source that is bytes.

    Returns:
        For each page, a function that opens it as an upright RGB image. Threads may call them at once.

    Raises:
        InputError: if the file is no picture, is encrypted, or has more than `MAX_PAGES` pages.
    """
    name = _name_of(source, name)
    if isinstance(source, Image.Image) and tiff.is_start_of_tiff(source):
        return _pages_of_pil_tiff(source, name)
    if isinstance(source, Image.Image | np.ndarray):
        return [partial(open_frame, source)]
    if isinstance(source, str | os.PathLike | bytes | bytearray | memoryview):
        return _openers(source, _page_frames(source, name), name)
    raise InputError(f"{source!r:.60} is not a picture. Give a path, bytes, a PIL image or a numpy array.")


def open_picture(source: PictureSource, name: str = _BYTES_NAME, *, page: int | None = None) -> Image.Image:
    """Open a picture, or one page of a document, as a viewer shows it.

    Args:
        source: a file's path or bytes, a PIL image, or an array in RGB order. It is never changed.
        name: what messages call a source that is bytes.
        page: which page of a PDF or a TIFF, counted from 1. Without it, a document of several pages gives its first,
            with a warning. `list_pages` gives them all.

    Returns:
        An upright RGB image. A PIL image that is one already is returned as it is.
    """
    pages, name = list_pages(source, name), _name_of(source, name)
    if page is None:
        if len(pages) > 1:
            logger.warning(
                f"{name}: only the first of its {len(pages)} pages is opened. Give page=, or use list_pages."
            )
        page = 1
    if not 1 <= page <= len(pages):
        raise InputError(f"{name}: it has no page {page}. Give a page from 1 to {len(pages)}.")
    return pages[page - 1]()
