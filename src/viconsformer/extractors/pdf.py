"""Rendering a PDF's pages with PDFium."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import sqrt
from typing import Any, BinaryIO

from PIL import Image

from ..core.errors import InputError

_DOTS_PER_INCH, _POINTS_PER_INCH = 200, 72  # print of 8 points is then 22 pixels high
# A scan's page may claim any size, so the pixels are bounded on both sides. An A3 page has 7.7 million.
_FEWEST_PIXELS, _MOST_PIXELS = 1_000_000, 9_000_000
_LONGEST_SIDE = 12_000
_HEADER_BYTES = 1024  # viewers allow other bytes before the signature

# PDFium is not thread-safe, even across documents. Its objects are also closed under this lock, since the garbage
# collector would close them in any thread.
_PDFIUM_LOCK = threading.Lock()


def is_pdf(file: BinaryIO) -> bool:
    """Return whether `file` starts as a PDF does."""
    file.seek(0)
    return b"%PDF-" in file.read(_HEADER_BYTES)


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Any]:
    import pypdfium2 as pdfium

    with _PDFIUM_LOCK:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                if document.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL:
                    raise InputError("this PDF is an XFA form, whose pages only its own viewer draws. Print it to PDF.")
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                # A later PDF without pages sets no error code of its own, so this one is replaced by "bad format".
                pdfium.raw.FPDF_LoadMemDocument64(b"?", 1, None)
                raise InputError(
                    "this PDF is encrypted. Open it with its password, and save a copy without one."
                ) from None
            raise InputError("this PDF is truncated or damaged, or has no pages. Copy or save it again.") from error


def count_pages(file: BinaryIO) -> int:
    """Return how many pages the PDF in `file` has. None of them is loaded."""
    with _opened(file) as document:
        return len(document)


def _pixels_per_point(width: float, height: float) -> float:
    area = width * height
    scale = max(_DOTS_PER_INCH / _POINTS_PER_INCH, sqrt(_FEWEST_PIXELS / area))
    return min(scale, sqrt(_MOST_PIXELS / area), _LONGEST_SIDE / max(width, height))


def render_page(file: BinaryIO, index: int) -> Image.Image:
    """Draw one page as a viewer shows it: turned, cropped, and with its annotations and filled-in fields.

    Args:
        file: a PDF. It is opened for this page alone, since PDFium keeps what it has parsed until it is closed.
        index: the page's, from 0.

    Returns:
        An RGB image.
    """
    with _opened(file) as document:
        document.init_forms()  # this has to come before a page is loaded
        page = document[index]
        width, height = page.get_size()
        if not width * height:
            raise InputError("this page has no area. Save the PDF again without it.")
        with closing(page.render(scale=_pixels_per_point(width, height))) as bitmap:
            return bitmap.to_pil()  # a copy, for a bitmap of three channels
