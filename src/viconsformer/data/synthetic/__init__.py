"""Synthetic pictures of signs, menus, receipts, labels, covers and more, with questions about them."""

from .corpus import Corpus
from .data_set import make_data_set
from .drawing import draw
from .fields import Field
from .near_misses import recombined, unlisted_name
from .questions import Asked
from .scenes import ALL_KINDS, KINDS, SyntheticScene, make_up
from .wordings import type_casually, word_question

__all__ = [
    "ALL_KINDS",
    "KINDS",
    "Asked",
    "Corpus",
    "Field",
    "SyntheticScene",
    "draw",
    "make_data_set",
    "make_up",
    "recombined",
    "type_casually",
    "unlisted_name",
    "word_question",
]
