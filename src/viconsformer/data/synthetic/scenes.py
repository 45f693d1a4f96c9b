"""Generating a picture's text, without drawing it."""

import random
from dataclasses import dataclass

import numpy as np

from ...core.errors import InputError
from ...core.scene import Scene
from ...core.text import split_words
from .blocks import Block
from .camera import Camera
from .corpus import Corpus
from .fields import Field, find_fields
from .grammar import Writer, read_grammar, read_themes
from .markup import MarkedWord
from .questions import Asked, Asker
from .typesetting import typeset

KINDS = ("shop", "street", "notice", "prices", "cover", "parcel")


@dataclass(frozen=True, eq=False)
class MadeUpScene:
    """A picture's text, with the answers in it.

    A name such as `price:3` in `fields` goes with `item:3`; one such as `phone:nearby1` is on a neighbouring board.
    """

    kind: str
    scene: Scene
    fields: dict[str, Field]
    boards: tuple[np.ndarray, ...]  # (4, 2) outlines in pixels, the subject's first
    subject_lines: int  # how many of `scene.texts` are the subject's; the rest is clutter
    noun: str  # what people call the subject, such as "nhà thuốc"

    def ask(self, rng: random.Random, count: int, unanswerable: float = 0.0) -> list[Asked]:
        """Generate questions about this picture.

        Args:
            rng: the source of randomness.
            count: how many.
            unanswerable: the share of them that have the answer "".

        Returns:
            A question, its answer and its type, for each.
        """
        asker = Asker(self, rng)
        return [asker.ask_unanswerable() if rng.random() < unanswerable else asker.ask() for _ in range(count)]


def _make_board(kind: str, rng: random.Random, corpus: Corpus | None) -> tuple[Block, str]:
    settings = read_grammar(kind)
    writer = Writer(rng.choice(read_themes(kind)), rng, corpus)
    aspect = rng.uniform(*settings["aspect"]) if "aspect" in settings else None
    description = " ".join(split_words(writer.write("board")))
    return typeset(description, rng, settings["flush_left"], aspect), writer.write("noun")


def _nearby(board: Block, number: int) -> list[list[MarkedWord]]:
    return [
        [MarkedWord(text, tuple(f"{name}:nearby{number}" for name in fields)) for text, fields in line.words]
        for line in board.lines
    ]


def make_up(kind: str, rng: random.Random, corpus: Corpus | None = None, clutter: bool = True) -> MadeUpScene:
    """Generate one picture's text and boxes.

    Args:
        kind: one of `KINDS`.
        rng: the source of randomness.
        corpus: the caller's own names and phrases, to widen the built-in lists.
        clutter: whether other text may lie around the subject.

    Returns:
        The scene, with its answers. `draw` turns it into a picture.
    """
    if kind not in KINDS:
        raise InputError(f"there are no synthetic scenes of the kind {kind!r}. Choose from {', '.join(KINDS)}.")
    settings = read_grammar(kind)
    subject, noun = _make_board(kind, rng, corpus)
    camera = Camera(subject, rng, settings["close_up"])
    lines = [line.words for line in subject.lines]
    placed = [camera.subject]
    for other_kind in rng.choice(settings["clutter"]) if clutter else ():
        board, _ = _make_board(other_kind, rng, corpus)
        if spot := camera.hang(board):
            lines += _nearby(board, len(placed))
            placed.append(spot)

    texts = [" ".join(word.text for word in line) for line in lines]
    scene = Scene(texts, np.concatenate([spot.quads for spot in placed]), width=camera.width, height=camera.height)
    boards = tuple(spot.outline for spot in placed)
    return MadeUpScene(kind, scene, find_fields(scene, lines), boards, len(subject.lines), noun)
