"""Vietnamese OCR: rapidocr's networks under a head and a language model of our own."""

from .engine import VietnameseOCR

__all__ = ["VietnameseOCR"]
