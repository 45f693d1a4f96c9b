"""Timing this package against stock transformers."""
