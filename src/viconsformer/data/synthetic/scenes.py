"""Generating a picture's text, without drawing it."""

import random
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...core.errors import InputError
from ...core.scene import Scene
from ...core.text import split_words
from .blocks import Block
from .camera import Camera
from .corpus import Corpus
from .fields import LabelledScene, find_fields
from .figures import FIGURES_BY_KIND
from .grammar import Writer, read_grammar, read_themes
from .markup import MarkedWord
from .questions import Asked, Asker
from .typesetting import typeset

# What a seed gives for these kinds must not change: examples, benchmarks and stored scores rest on it.
KINDS = ("shop", "street", "notice", "prices", "cover", "parcel")
ALL_KINDS = (*KINDS, "receipt", "menu", "label", "poster", "card", "road", "hours", "branches", "book", "announcement")


class SyntheticScene(LabelledScene):
    """What `make_up` returns: a `LabelledScene` that can be asked about."""

    def ask(self, rng: random.Random, count: int, unanswerable: float = 0.0, extended: bool = False) -> list[Asked]:
        """Generate questions about this picture.

        Args:
            rng: the source of randomness.
            count: how many.
            unanswerable: the share of them that have the answer "".
            extended: also ask for more parts of fields, and about near misses, comparisons and counts; and word some
                questions in speech style, in English, with abbreviations or without diacritics. The kinds that are
                not in `KINDS` are always asked about in this way.

        Returns:
            A question, its answer and its type, for each.
        """
        asker = Asker(self, rng, extended=extended or self.kind not in KINDS)
        return [asker.ask_unanswerable() if rng.random() < unanswerable else asker.ask() for _ in range(count)]


class _Board(NamedTuple):
    block: Block
    noun: str
    theme: Mapping[str, str]


def _make_board(kind: str, rng: random.Random, corpus: Corpus | None) -> _Board:
    settings = read_grammar(kind)
    theme = rng.choice(read_themes(kind))
    writer = Writer(theme, rng, corpus)
    aspect = rng.uniform(*settings["aspect"]) if "aspect" in settings else None
    if kind in FIGURES_BY_KIND:
        FIGURES_BY_KIND[kind](writer, rng)
    description = " ".join(split_words(writer.write("board")))
    block = typeset(description, rng, settings["flush_left"], aspect)
    return _Board(block, writer.write("noun"), theme)


def _marked_as_nearby(word: MarkedWord, board_number: int) -> MarkedWord:
    return MarkedWord(word.text, tuple(f"{name}:nearby{board_number}" for name in word.fields))


def make_up(kind: str, rng: random.Random, corpus: Corpus | None = None, clutter: bool = True) -> SyntheticScene:
    """Generate one picture's text and boxes.

    Args:
        kind: one of `ALL_KINDS`.
        rng: the source of randomness.
        corpus: the caller's own names and phrases, to widen the built-in lists.
        clutter: whether other text may lie around the subject.

    Returns:
        The scene, with its answers. `draw` turns it into a picture.

    Example:
        >>> import random
        >>> receipt = make_up("receipt", random.Random(0))
        >>> {"item:1", "price:1"} <= set(receipt.fields)
        True
    """
    if kind not in ALL_KINDS:
        raise InputError(f"there are no synthetic scenes of the kind {kind!r}. Choose from {', '.join(ALL_KINDS)}.")
    settings = read_grammar(kind)
    subject = _make_board(kind, rng, corpus)
    camera = Camera(subject.block, rng, settings["close_up"])
    lines = [line.words for line in subject.block.lines]
    placed = [camera.subject]
    nearby_kinds = rng.choice(settings["clutter"]) if clutter else ()
    for nearby_kind in nearby_kinds:
        nearby = _make_board(nearby_kind, rng, corpus).block
        if spot := camera.hang(nearby):
            for line in nearby.lines:
                lines.append([_marked_as_nearby(word, len(placed)) for word in line.words])
            placed.append(spot)

    texts = [" ".join(word.text for word in line) for line in lines]
    scene = Scene(texts, np.concatenate([spot.quads for spot in placed]), width=camera.width, height=camera.height)
    return SyntheticScene(
        kind=kind,
        scene=scene,
        fields=find_fields(scene, lines),
        boards=tuple(spot.outline for spot in placed),
        subject_lines=len(subject.block.lines),
        noun=subject.noun,
        theme=subject.theme,
    )
