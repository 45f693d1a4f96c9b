"""The extractors by the names that checkpoints and stores record. This loads none of them."""

OCR_NAME = "rapidocr-vi-1"  # checkpoints record it, so new weights need a new name
_IMPORTED = ("swintextspotter", "vinvl")


def can_run(part: str, name: str) -> bool:
    """Return whether this package has the extractor `name` for a scene's `text`, `regions` or `grid`."""
    return name == OCR_NAME if part == "text" else name not in ("", *_IMPORTED)
