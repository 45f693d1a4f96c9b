"""The extractors by the names that checkpoints and stores record. This loads none of them."""

OCR_NAME = "rapidocr-vi-2"  # checkpoints record it, so new weights need a new name
FIRST_OCR_NAME = "rapidocr-vi-1"  # reads as OCR_NAME does, and gives each word the features of the first head
OCR_NAMES = (OCR_NAME, FIRST_OCR_NAME)
_IMPORTED = ("swintextspotter", "vinvl")


def can_run(part: str, name: str) -> bool:
    """Return whether this package has the extractor `name` for a scene's `text`, `regions` or `grid`."""
    return name in OCR_NAMES if part == "text" else name not in ("", *_IMPORTED)
