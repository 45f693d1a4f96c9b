"""The web demo."""

from .page import build, serve

__all__ = ["build", "serve"]
