"""Grouping texts into lines, and lines into the order in which people read them."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

_WIDEST_SPACE = 1.2  # between two words of a line, in text heights
_STEEPEST_TILT = 0.6  # rise over run; anything steeper is decoration or an upright caption


class _Span(NamedTuple):
    """A text as its midline, from (left, left_y) to (right, right_y), and its height."""

    left: float
    left_y: float
    right: float
    right_y: float
    height: float


def _spans(corners: np.ndarray) -> list[_Span]:
    return [
        _Span((ax + dx) / 2, (ay + dy) / 2, (bx + cx) / 2, (by + cy) / 2, max((dy - ay + cy - by) / 2, 1e-6))
        for (ax, ay), (bx, by), (cx, cy), (dx, dy) in corners.tolist()
    ]


def _misfit(before: _Span, after: _Span) -> float:
    """How badly `after` continues the line that ends in `before`. From 1 up, it does not."""
    height = max(before.height, after.height)
    if min(before.height, after.height) < 0.45 * height:
        return 1.0
    gap = after.left - before.right
    if gap < -0.5 * min(before.right - before.left, after.right - after.left):
        return 1.0
    return max(abs(after.left_y - before.right_y) / (0.55 * height), gap / (_WIDEST_SPACE * height))


def _chain_words(spans: list[_Span], words: list[int]) -> list[list[int]]:
    """Follow each line from word to word, which keeps tilted lines apart where sorting by height mixes them."""
    lines: list[list[int]] = []
    within_reach: list[list[int]] = []
    for index in sorted(words, key=spans.__getitem__):
        span = spans[index]
        within_reach = [line for line in within_reach if span.left - spans[line[-1]].right < 3 * spans[line[-1]].height]
        best = min(within_reach, key=lambda line: _misfit(spans[line[-1]], span), default=None)
        if best is not None and _misfit(spans[best[-1]], span) < 1:
            best.append(index)
        else:
            lines.append([index])
            within_reach.append(lines[-1])
    return lines


def _joined(spans: list[_Span]) -> _Span:
    return _Span(*spans[0][:2], *spans[-1][2:4], sum(span.height for span in spans) / len(spans))


def _levels(lines: list[_Span]) -> list[float]:
    """How far down each line is, once the picture's tilt is undone."""
    slopes = [(line.right_y - line.left_y) / (line.right - line.left) for line in lines if line.right > line.left]
    tilt = median([slope for slope in slopes if abs(slope) < _STEEPEST_TILT] or [0.0])
    return [(line.left_y + line.right_y - tilt * (line.left + line.right)) / 2 for line in lines]


def level_lines(corners: np.ndarray, lines: Sequence[Sequence[int]]) -> list[tuple[float, float, float, float]]:
    """Give the left end, right end, level and height of each line, which is a list of indices into `corners`."""
    spans = _spans(corners)
    joined = [_joined([spans[index] for index in line]) for line in lines]
    return [(line.left, line.right, level, line.height) for line, level in zip(joined, _levels(joined), strict=True)]


def _order_lines(lines: list[_Span]) -> list[int]:
    """Top to bottom, and left to right among lines that stand side by side."""
    levels = _levels(lines)

    def beside(first: int, second: int) -> bool:
        a, b = lines[first], lines[second]
        shared_width = min(a.right, b.right) - max(a.left, b.left)
        apart = shared_width < 0.5 * min(a.right - a.left, b.right - b.left)
        return apart and abs(levels[first] - levels[second]) < 0.5 * max(a.height, b.height)

    rows: list[list[int]] = []
    for index in sorted(range(len(lines)), key=lambda index: (levels[index], lines[index])):
        if rows and all(beside(other, index) for other in rows[-1]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lines.__getitem__)]


def read_in_order(
    corners: np.ndarray, word_counts: Sequence[int], line_ids: Sequence[int] | None = None
) -> list[tuple[list[int], float]]:
    """Give each line, row by row, as the indices of its texts and its height.

    `corners` (count, 4, 2) has the same unit on both axes. Without `line_ids`, a text of several words is a line,
    and single words are joined to their neighbours. Only texts without words are left out.
    `columns.read_in_columns` then reorders the lines of blocks that stand side by side.
    """
    spans = _spans(corners)
    if line_ids is None:
        lines = [[index] for index, count in enumerate(word_counts) if count > 1]
        lines += _chain_words(spans, [index for index, count in enumerate(word_counts) if count == 1])
    else:
        members: dict[int, list[int]] = {}
        for index, count in enumerate(word_counts):
            if count:
                members.setdefault(line_ids[index], []).append(index)
        lines = list(members.values())
    line_spans = [_joined([spans[index] for index in line]) for line in lines]
    return [(lines[index], line_spans[index].height) for index in _order_lines(line_spans)]
