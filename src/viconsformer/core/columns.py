"""Reading blocks that stand side by side one after the other, while a table's row stays together.

Lines that belong together, such as a dish and its price, are first tied into entries. An empty gutter between entries
then parts two columns, unless the two sides look like the cells of one table.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import mean
from typing import NamedTuple

import numpy as np

from .reading_order import level_lines

# Distances are in text heights.
_SAME_LEVEL, _ALIGNED = 0.55, 0.35
_WORD_GAP = 0.7  # lines this close are pieces of one line
_BLOCK_GAP = 1.3  # between two lines of one block
_BAND_GAP = 3.0  # an empty band this tall ends the columns above it
_MOST_LINES = 400  # a denser page is read row by row, which bounds the time

_FIGURES = re.compile(r"\W*[^\W\d]{0,2}\W*\d[\d\W]*[^\W\d]{0,2}\W*")  # as in "x2" and "14/08 17:23"
_PRICE = re.compile(r"\W*\d+(?:[.,]?\d?00|\s?(?:k|đ|ngàn|nghìn)\b).{0,16}")  # as in "45.000 đ/đĩa"
_PHONE_NUMBER = re.compile(r"\D*(?:0|\+84)(?:[ .)-]*\d){8,}\D*")
_ITEM_NUMBER = re.compile(r"\d{1,2}[.)]?")


class _Entry(NamedTuple):
    """Lines on one level that are read together, from left to right."""

    lines: tuple[int, ...]
    left: float
    right: float
    level: float
    height: float
    words: int  # in its first line
    has_value: bool

    @property
    def top(self) -> float:
        return self.level - self.height / 2

    @property
    def bottom(self) -> float:
        return self.level + self.height / 2


def _is_value(text: str) -> bool:
    """Whether a line is a price, a count or a date, which means nothing without the line before it."""
    if len(text) > 40 or _PHONE_NUMBER.fullmatch(text):
        return False
    return any(pattern.fullmatch(text.lower()) for pattern in (_FIGURES, _PRICE))


def _neighbours(cells: list[_Entry]) -> dict[int, int]:
    """For each line, the next one to its right on the same level."""
    left, right, level, height = np.array([cell[1:5] for cell in cells]).T
    taller = np.maximum.outer(height, height)
    gaps = left[None] - right[:, None]
    offsets = np.abs(level[None] - level[:, None]) / taller
    alike = np.minimum.outer(height, height) > 0.45 * taller
    fits = alike & (offsets < _SAME_LEVEL) & (gaps > -0.5 * taller) & (left[None] > left[:, None])
    firsts, seconds = np.nonzero(fits)
    following: dict[int, int] = {}
    taken = set()
    for pair in np.argsort((gaps + 4 * offsets * taller)[fits], kind="stable").tolist():
        first, second = int(firsts[pair]), int(seconds[pair])
        if first not in following and second not in taken:
            following[first] = second
            taken.add(second)
    return following


def _entries(cells: list[_Entry], texts: Sequence[str]) -> list[_Entry]:
    """Tie each value to the line on its left, and each label or item number to the line on its right."""
    following = _neighbours(cells)
    preceding = {second: first for first, second in following.items()}

    def numbers_an_item(index: int) -> bool:
        opens_row = index not in preceding or cells[preceding[index]].has_value
        before_text = index in following and not cells[following[index]].has_value
        return opens_row and before_text and _ITEM_NUMBER.fullmatch(texts[index]) is not None

    def tied(first: int, second: int) -> bool:
        if numbers_an_item(first) or texts[first].endswith(":") or texts[second].startswith(":"):
            return True
        if cells[second].has_value or cells[first].has_value:
            return cells[second].has_value and not numbers_an_item(second)
        return cells[second].left - cells[first].right < _WORD_GAP * cells[first].height

    ties = {first: second for first, second in following.items() if tied(first, second)}
    entries = []
    for start in sorted(set(range(len(cells))) - set(ties.values())):
        lines = [start]
        while lines[-1] in ties:
            lines.append(ties[lines[-1]])
        has_value = any(cells[line].has_value for line in lines)
        entries.append(cells[start]._replace(lines=tuple(lines), right=cells[lines[-1]].right, has_value=has_value))
    return entries


def _is_aligned(entry: _Entry, others: list[_Entry]) -> bool:
    """Whether one of `others` is on the same level, in letters of about the same size."""
    return any(
        abs(entry.level - other.level) < _ALIGNED * entry.height and 0.7 < other.height / entry.height < 1 / 0.7
        for other in others
    )


def _is_table(left: list[_Entry], right: list[_Entry], beside_rows: bool) -> bool:
    """Whether two sides of a gutter are cells of the same rows. `beside_rows`: a table's row comes before or after."""
    if mean(entry.has_value and len(entry.lines) == 1 for entry in right) > 0.5:
        return True
    fewer, more = sorted([left, right], key=len)
    if mean(_is_aligned(entry, more) for entry in fewer) < 0.7:
        return False
    left_priced, right_priced = (mean(entry.has_value for entry in side) > 0.5 for side in (left, right))
    if left_priced and right_priced:
        return False
    short = min(mean(entry.words for entry in side) for side in (left, right)) < 2
    return beside_rows or right_priced or short or len(fewer) == 1


def _reaching(side: list[_Entry], top: float, bottom: float) -> list[_Entry]:
    """The blocks of one side that reach between two levels."""
    blocks: list[list[_Entry]] = []
    for entry in side:
        last = blocks[-1][-1] if blocks else None
        if last and entry.top - last.bottom < _BLOCK_GAP * min(entry.height, last.height):
            blocks[-1].append(entry)
        else:
            blocks.append([entry])
    return [entry for block in blocks if block[0].top < bottom and block[-1].bottom > top for entry in block]


def _bands(entries: list[_Entry], gutter: float) -> Iterator[slice]:
    """The runs of entries that leave the gutter empty, cut where there is a wide gap between rows."""
    for crosses, group in groupby(range(len(entries)), lambda at: entries[at].left < gutter < entries[at].right):
        run = list(group)
        if crosses or len(run) < 3:
            continue
        cuts = [
            second
            for first, second in pairwise(run)
            if entries[second].top - entries[first].bottom > _BAND_GAP * entries[second].height
        ]
        yield from (slice(start, end) for start, end in pairwise([run[0], *cuts, run[-1] + 1]))


def _columns_at(entries: list[_Entry], band: slice, gutter: float) -> tuple[list[_Entry], list[_Entry]] | None:
    left = [entry for entry in entries[band] if entry.right <= gutter]
    right = [entry for entry in entries[band] if entry.right > gutter]
    if not (left and right):
        return None
    top, bottom = max(left[0].top, right[0].top), min(left[-1].bottom, right[-1].bottom)
    if bottom - top < 0.5 * min(left[0].height, right[0].height):
        return None
    left, right = _reaching(left, top, bottom), _reaching(right, top, bottom)
    if not (left and right) or len(left) + len(right) < 3:
        return None
    around = entries[max(band.start - 1, 0) : band.start] + entries[band.stop : band.stop + 1]
    beside_rows = any(len(entry.lines) > 1 and entry.left < gutter < entry.right for entry in around)
    return None if _is_table(left, right, beside_rows) else (left, right)


def _in_columns(entries: list[_Entry]) -> list[_Entry]:
    """Part `entries`, which are in the order of their rows, at the longest gutter; then part each piece."""
    starts = {
        entry.left - 0.01 * entry.height
        for before, after in pairwise(entries)
        for entry, other in ((before, after), (after, before))
        if other.right < entry.left and after.top < before.bottom + before.height
    }
    bands = [(band, gutter) for gutter in sorted(starts) for band in _bands(entries, gutter)]
    for band, gutter in sorted(bands, key=lambda found: found[0].start - found[0].stop):
        if columns := _columns_at(entries, band, gutter):
            inside = {*columns[0], *columns[1]}
            first = min(map(entries.index, inside))
            after = [entry for entry in entries[first:] if entry not in inside]
            return [entry for part in (entries[:first], *columns, after) for entry in _in_columns(part)]
    return entries


def read_in_columns(corners: np.ndarray, lines: Sequence[Sequence[int]], texts: Sequence[str]) -> list[int]:
    """Reorder lines so that each column is read to its end.

    Args:
        corners: (count, 4, 2), with the same unit on both axes.
        lines: for each line, its indices into `corners`, in the order of rows that `read_in_order` gives.
        texts: each line's text.

    Returns:
        The indices of `lines`, in reading order.
    """
    if not 3 <= len(lines) <= _MOST_LINES:
        return list(range(len(lines)))
    cells = [
        _Entry((index,), *place, words=len(text.split()), has_value=_is_value(text))
        for index, (place, text) in enumerate(zip(level_lines(corners, lines), texts, strict=True))
    ]
    return [line for entry in _in_columns(_entries(cells, texts)) for line in entry.lines]
