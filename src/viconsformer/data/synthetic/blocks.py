"""Lines of text on a flat board, and ways of putting them together."""

from collections.abc import Sequence
from typing import NamedTuple

from .markup import MarkedWord

# In line heights. Estimates spare us the fonts until a picture is drawn.
_NARROW_LETTERS = frozenset(" .,:;!'()-/1IÍÌỊĨỈiíìịĩỉjltr")
_NARROW, _LOWER_CASE, _UPPER_CASE = 0.26, 0.49, 0.58
_FILLED_SHARE = 0.85  # of a table's column; the rest parts it from its neighbour


class SetLine(NamedTuple):
    """One line on a board.

    Args:
        words: its text.
        x: its left edge, in the board's units.
        y: its top edge.
        width: of its box.
        height: of its box.
    """

    words: Sequence[MarkedWord]
    x: float
    y: float
    width: float
    height: float


class Block(NamedTuple):
    """Lines that move together.

    Args:
        lines: placed from the block's top left corner.
        width: of the box around them.
        height: of that box.
    """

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
        """Shrink the block if it is too wide, partly by condensing the letters, as sign painters do.

        Args:
            width: the room that it has.

        Returns:
            A block that is no wider.
        """
        if self.width <= width:
            return self
        across = width / self.width
        down = min(1.0, across * 1.2)
        lines = [
            SetLine(line.words, line.x * across, line.y * down, line.width * across, line.height * down)
            for line in self.lines
        ]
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
    narrow = sum(letter in _NARROW_LETTERS for letter in text)
    letter_width = _UPPER_CASE if text == text.upper() else _LOWER_CASE
    width = (narrow * _NARROW + (len(text) - narrow) * letter_width) * height * stretch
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


def table_row(cells: Sequence[Block], width: float, column_width: float) -> Block:
    """Put cells at fixed places, so that the rows of a table line up.

    Args:
        cells: from the left; some may be empty. The first is aligned left, and the others right.
        width: of the table.
        column_width: of each column but the first, which gets the rest.

    Returns:
        One block, as wide as the table.
    """
    first, *others = cells
    lines = list(first.within(width - column_width * len(others)).lines)
    for index, cell in enumerate(others, start=1):
        right_edge = width - column_width * (len(others) - index)
        fitted = cell.within(_FILLED_SHARE * column_width)
        lines += fitted.moved(right_edge - fitted.width, 0)
    return Block(lines, width, max((line.y + line.height for line in lines), default=0.0))
