"""Synthetic pictures of signs, price lists, book covers and parcel labels, with questions about them."""

from .corpus import Corpus
from .data_set import make_data_set
from .drawing import draw
from .fields import Field
from .scenes import KINDS, MadeUpScene, make_up
from .wordings import word_question

__all__ = ["KINDS", "Corpus", "Field", "MadeUpScene", "draw", "make_data_set", "make_up", "word_question"]
