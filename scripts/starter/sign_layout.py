"""Laying words without boxes out as a sign, so that what is learnt from them carries over to photos."""

from collections.abc import Sequence
from random import Random

from viconsformer import Scene
from viconsformer.core.alignment import align
from viconsformer.data.synthetic.blocks import set_line, stack
from viconsformer.data.synthetic.camera import Camera
from viconsformer.data.synthetic.markup import MarkedWord

_BOARD_WIDTH = 100.0
_BREAK_AT_ANSWER_SHARE = 0.6
_BREAK_AT_CASE_SHARE = 0.7
_BREAK_ANYWHERE_SHARE = 0.12
_LONGEST_LINE = 10  # words


def _break_into_lines(words: Sequence[str], answers: Sequence[str], rng: Random) -> list[list[str]]:
    """A real line often ends where the case changes, and an answer is often a line; neither is always so."""
    answer_edges = set()
    for answer in answers:
        if path := align(answer.split(), words):
            answer_edges.update((path[0], path[-1] + 1))
    lines = [[words[0]]]
    for position, word in enumerate(words[1:], start=1):
        if position in answer_edges:
            break_share = _BREAK_AT_ANSWER_SHARE
        elif word.isupper() != words[position - 1].isupper():
            break_share = _BREAK_AT_CASE_SHARE
        else:
            break_share = _BREAK_ANYWHERE_SHARE
        if rng.random() < break_share or len(lines[-1]) == _LONGEST_LINE:
            lines.append([])
        lines[-1].append(word)
    return lines


def lay_out_as_sign(words: Sequence[str], answers: Sequence[str], rng: Random) -> Scene:
    """Give words boxes.

    Args:
        words: in reading order, which they keep. There must be at least one.
        answers: runs of those words.
        rng: the source of randomness.

    Returns:
        A photo of one board, on which short lines in capitals tend to be the large ones.
    """
    lines = _break_into_lines(words, answers, rng)
    blocks = []
    for line in lines:
        may_be_large = len(line) <= 4 and " ".join(line).isupper()
        height = rng.uniform(3, 12 if may_be_large else 6)
        block = set_line([MarkedWord(word, ()) for word in line], height, stretch=rng.uniform(0.8, 1.2))
        blocks.append(block.within(_BOARD_WIDTH))
    board = stack(blocks, spacing=rng.uniform(0.2, 0.8), align=rng.choice((0, 0.5, 0.5, 0.5)))
    camera = Camera(board, rng, close_up=0.3)
    texts = [" ".join(line) for line in lines]
    return Scene(texts, camera.subject.quads, line_ids=range(len(texts)), width=camera.width, height=camera.height)
