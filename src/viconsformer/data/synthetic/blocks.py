"""Lines of text on a flat board, and ways of putting them together."""

from collections.abc import Sequence
from typing import NamedTuple

from .markup import MarkedWord

# In line heights. Estimates spare us the fonts until a picture is drawn.
_NARROW_LETTERS = frozenset(" .,:;!'()-/1IÍÌỊĨỈiíìịĩỉjltr")
_NARROW, _LOWER_CASE, _UPPER_CASE = 0.26, 0.49, 0.58


class SetLine(NamedTuple):
    """A line's words and its box on the board, with `x` and `y` at its top left corner."""

    words: Sequence[MarkedWord]
    x: float
    y: float
    width: float
    height: float


class Block(NamedTuple):
    """Lines that move together, and the size of the box around them."""

    lines: list[SetLine]
    width: float
    height: float

    def moved(self, right: float, down: float) -> list[SetLine]:
        """Shift the lines.

        Args:
            right: by how much, in the board's units.
            down: the same.

        Returns:
            The lines in their new places.
        """
        return [SetLine(words, x + right, y + down, width, height) for words, x, y, width, height in self.lines]

    def within(self, width: float) -> "Block":
        """Return the block shrunk to `width` if wider, partly by condensing the letters, as sign painters do."""
        if self.width <= width:
            return self
        across = width / self.width
        down = min(1.0, across * 1.2)
        lines = [SetLine(words, x * across, y * down, w * across, h * down) for words, x, y, w, h in self.lines]
        return Block(lines, width, self.height * down)


def set_line(words: Sequence[MarkedWord], height: float, stretch: float) -> Block:
    """Estimate the room that one line takes.

    Args:
        words: its text.
        height: of its letters.
        stretch: their width, relative to the usual one.

    Returns:
        A block of that one line.
    """
    text = " ".join(word.text for word in words)
    narrow = sum(map(_NARROW_LETTERS.__contains__, text))
    letter = _UPPER_CASE if text == text.upper() else _LOWER_CASE
    width = (narrow * _NARROW + (len(text) - narrow) * letter) * height * stretch
    return Block([SetLine(words, 0, 0, width, height)], width, height)


def stack(blocks: Sequence[Block], spacing: float, align: float) -> Block:
    """Put blocks one below another.

    Args:
        blocks: from the top.
        spacing: between them, in line heights.
        align: from 0 (left) to 1 (right).

    Returns:
        One block.
    """
    if len(blocks) == 1:
        return blocks[0]
    width = max((block.width for block in blocks), default=0.0)
    lines: list[SetLine] = []
    y = 0.0
    for block in blocks:
        if lines and block.lines:
            y += spacing * min(lines[-1].height, block.lines[0].height)
        lines += block.moved((width - block.width) * align, y)
        y += block.height
    return Block(lines, width, y)


def side_by_side(blocks: Sequence[Block], width: float, align: float) -> Block:
    """Put blocks in a row.

    Args:
        blocks: from the left.
        width: over which they are spread, unless they need more.
        align: from 0 (top) to 1 (bottom).

    Returns:
        One block.
    """
    if len(blocks) == 1:
        return blocks[0]
    height = max(block.height for block in blocks)
    narrowest_gap = 1.3 * min(block.lines[0].height for block in blocks)
    gap = max(narrowest_gap, (width - sum(block.width for block in blocks)) / (len(blocks) - 1))
    lines: list[SetLine] = []
    x = 0.0
    for block in blocks:
        lines += block.moved(x, (height - block.height) * align)
        x += block.width + gap
    return Block(lines, x - gap, height)
