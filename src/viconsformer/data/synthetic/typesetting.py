"""Setting a board from its description.

`//` starts a row, `&&` a column within the row, and `;;` a paragraph within the column. A paragraph reads
`style~ text`, with a style from `styles.yaml`; `::` in it pushes the rest to the right, as in a table; in a style
with a `column`, the cells of all rows line up. On a board of fixed height,
the rows that read `gap~` share the room that is left.
"""

import random
from math import ceil
from typing import NamedTuple

from .blocks import Block, set_line, side_by_side, stack, table_row
from .grammar import read_grammar
from .markup import MarkedWord, MarkupReader

_WIDTH = 100.0


class _Style(NamedTuple):
    height: float
    stretch: float
    upper_case: bool
    letters: int  # on a line, at most
    uneven: bool  # whether each line has a size of its own
    column: float  # the width of a table's columns, as a share of the table's; 0 to spread cells evenly


def _wrap(words: list[MarkedWord], letters: int) -> list[list[MarkedWord]]:
    """Break into lines of about the same length."""
    total = sum(len(word.text) + 1 for word in words)
    length = total / ceil(total / letters)
    lines: dict[int, list[MarkedWord]] = {}
    position = 0
    for word in words:
        middle = position + len(word.text) / 2
        lines.setdefault(int(middle / length), []).append(word)
        position += len(word.text) + 1
    return list(lines.values())


class _Typesetter:
    def __init__(self, rng: random.Random, flush_left: float) -> None:
        self._rng = rng
        self._reader = MarkupReader()
        self._styles: dict[str, _Style] = {}
        self.spacing = rng.uniform(0.05, 0.45)
        self.align = 0.0 if rng.random() < flush_left else rng.choices((0.5, 1.0), (24, 1))[0]

    def _style(self, name: str) -> _Style:
        """Each style is drawn once for a board, so that the lines of a list look alike."""
        if name not in self._styles:
            ranges, rng = read_grammar("styles")[name], self._rng
            self._styles[name] = _Style(
                height=rng.uniform(*ranges["height"]),
                stretch=rng.uniform(0.78, 1.2),
                upper_case=rng.random() < ranges["upper_case"],
                letters=rng.randint(*ranges["letters"]),
                uneven=rng.random() < ranges.get("uneven", 0),
                column=ranges.get("column", 0),
            )
        return self._styles[name]

    def _lines(self, text: str, style: _Style) -> list[Block]:
        words = self._reader.read(text.strip())
        blocks = []
        for line in _wrap(words, style.letters) if words else ():
            height, upper_case = style.height, style.upper_case
            if style.uneven:
                height *= self._rng.uniform(0.5, 1.35)
                if self._rng.random() < 0.2:
                    upper_case = not upper_case
            if upper_case:
                line = [MarkedWord(word.text.upper(), word.fields) for word in line]
            blocks.append(set_line(line, height, style.stretch).within(_WIDTH))
        return blocks

    def _paragraph(self, description: str, width: float) -> list[Block]:
        name, _, text = description.rpartition("~")
        style = self._style(name.strip() or "small")
        cells = [self._lines(cell, style) for cell in text.split("::")]
        filled = [lines for lines in cells if lines]
        if not filled:
            return []
        if style.column:
            blocks = [stack(lines, self.spacing, align=0) for lines in cells]
            return [table_row(blocks, width, column_width=style.column * width)]
        if len(filled) == 1:
            return filled[0]
        blocks = [stack(lines, self.spacing, align=0) for lines in filled]
        return [side_by_side(blocks, width, align=0).within(width)]

    def row(self, description: str) -> Block:
        columns = description.split("&&")
        width = 0.9 * _WIDTH / len(columns)
        blocks = []
        for column in columns:
            lines = [line for text in column.split(";;") for line in self._paragraph(text, width)]
            if lines:
                blocks.append(stack(lines, self.spacing, self.align))
        if not blocks:
            return Block([], 0, 0)
        spread = _WIDTH * self._rng.uniform(0.4, 1)
        return side_by_side(blocks, spread, align=self._rng.choice((0, 0.5))).within(_WIDTH)


def typeset(description: str, rng: random.Random, flush_left: float, aspect: float | None = None) -> Block:
    """Set a board.

    Args:
        description: in the notation above.
        rng: the source of randomness.
        flush_left: the probability that its text is aligned left.
        aspect: its width over its height. Without it, the board fits its text.

    Returns:
        The board, margins included.
    """
    setter = _Typesetter(rng, flush_left)
    descriptions = description.split("//")
    rows = [setter.row(row) for row in descriptions]
    if aspect:
        room = max(0.0, _WIDTH / aspect - stack(rows, setter.spacing, 0).height)
        shares = [rng.uniform(0.1, 1) ** 2 * row.count("gap~") ** 2 for row in descriptions]
        rows = [
            Block([], _WIDTH, room * share / sum(shares)) if share else row
            for row, share in zip(rows, shares, strict=True)
        ]
    text = stack(rows, setter.spacing, setter.align)
    side, top = text.width * rng.uniform(0.03, 0.1), text.width * rng.uniform(0.02, 0.06)
    return Block(text.moved(side, top), text.width + 2 * side, text.height + 2 * top)
