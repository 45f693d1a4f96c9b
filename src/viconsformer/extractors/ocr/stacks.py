"""Letters stacked in a column, as on narrow signs. They are set side by side, so that they read like any line."""

from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from PIL import Image

from .backbone import FRAME_WIDTH, LINE_HEIGHT
from .ink import Run, find_ink, runs_of
from .strips import Strip, flatten

_FEWEST_LETTERS = 3
_LEAST_RATIO = 1.7  # of a column's height to its width
_REACH = 4  # widths beyond each end of a column, since the detector often misses a letter that stands alone
_MARK_HEIGHT = 0.5  # ink that is lower than this share of the tallest letter is a mark
_WORD_GAP = 1.35  # times the least distance between two letters


def columns_of(pieces: list[Strip]) -> list[Strip]:
    """A strip, running downwards, around each column of level pieces. A tall piece is a column by itself."""
    columns: list[list[float]] = []
    boxes = [[*piece.points.min(axis=0), *piece.points.max(axis=0)] for piece in pieces]
    for left, top, right, bottom in sorted(boxes, key=lambda box: box[1]):
        for column in columns:
            narrow, wide = sorted([right - left, column[2] - column[0]])
            in_line = abs(left + right - column[0] - column[2]) / 2 < 0.3 * wide
            if in_line and narrow > 0.3 * wide and top - column[3] < 1.5 * wide:
                column[:] = min(left, column[0]), column[1], max(right, column[2]), max(bottom, column[3])
                break
        else:
            columns.append([left, top, right, bottom])
    return [
        Strip(top=np.array([[right, top], [right, bottom]]), bottom=np.array([[left, top], [left, bottom]]))
        for left, top, right, bottom in columns
        if bottom - top > _LEAST_RATIO * (right - left)
    ]


def _letters(ink: np.ndarray, runs: list[Run], known: slice) -> list[Run]:
    """The runs that are letters: those in the `known` rows, and any like them that carry the column on."""
    inside = [(top, bottom) for top, bottom in runs if known.start < (top + bottom) / 2 < known.stop]
    tallest = max((bottom - top for top, bottom in inside), default=0)
    if not 0 < tallest < 1.5 * LINE_HEIGHT:
        return []
    large = [(top, bottom) for top, bottom in runs if bottom - top > _MARK_HEIGHT * tallest]

    def carries_on(top: int, bottom: int, gap: int) -> bool:
        stands_alone = not ink[top:bottom, [0, -1]].any()
        return stands_alone and bottom - top < 1.5 * tallest and 0 < gap < 2 * tallest

    letters = [run for run in large if run in inside]
    for top, bottom in large:
        if carries_on(top, bottom, gap=top - letters[-1][1]):
            letters.append((top, bottom))
    for top, bottom in reversed(large):
        if carries_on(top, bottom, gap=letters[0][0] - bottom):
            letters.insert(0, (top, bottom))
    return letters


def _side_by_side(
    column: np.ndarray, paper: np.ndarray, ink: np.ndarray, runs: list[Run], letters: list[Run]
) -> np.ndarray:
    """Set each letter, with its marks, on one baseline."""
    size = round(median(bottom - top for top, bottom in letters))
    pitch = min(lower[1] - upper[1] for upper, lower in pairwise(letters))
    # A mark belongs to the nearer letter, so two letters part in the widest gap between them.
    gaps = [(lower[0] - upper[1], lower[0]) for upper, lower in pairwise(runs)]
    cuts = [max(gap for gap in gaps if upper[1] < gap[1] <= lower[0]) for upper, lower in pairwise(letters)]
    borders = [0, *(end - width // 2 for width, end in cuts), len(column)]

    above, below, cells = round(1.55 * size), round(0.35 * size), []
    for index, (_, baseline) in enumerate(letters):
        top, bottom = max(borders[index], baseline - above), min(borders[index + 1], baseline + below)
        left, _, width, _ = cv2.boundingRect(ink[top:bottom])
        starts_word = index == 0 or baseline - letters[index - 1][1] > _WORD_GAP * pitch
        space = round(0.5 * size) if starts_word else max(round(0.08 * size), 1)
        letter = column[top:bottom, max(left - 1, 0) : left + width + 1]
        cell = np.full((above + below, space + letter.shape[1], 3), paper, dtype=np.uint8)
        cell[top - baseline + above : bottom - baseline + above, space:] = letter
        cells.append(cell)
    return np.concatenate([*cells, np.full((above + below, size // 2, 3), paper, dtype=np.uint8)], axis=1)


def unstacked(picture: Image.Image, strip: Strip) -> tuple[np.ndarray, Strip] | None:
    """The letters of a column from `columns_of` as an RGB line, and the strip that they fill. None if it has none."""
    band = strip.lengthened(_REACH).widened(0.1, 0.1)
    column = np.rot90(flatten(picture, band, band.natural_frames()), -1)
    reach = round(len(column) * (1 - strip.length / band.length) / 2)
    known = slice(reach, len(column) - reach)
    paper = np.median(column[known, [0, 1, -2, -1]], axis=(0, 1))
    ink = find_ink(column, paper, known)
    runs = runs_of(ink.sum(axis=1) > 1)
    letters = _letters(ink, runs, known)
    if len(letters) < _FEWEST_LETTERS:
        return None
    line = _side_by_side(column, paper, ink, runs, letters)
    frames = max(round(line.shape[1] / len(line) * LINE_HEIGHT / FRAME_WIDTH), 2 * len(letters))
    filled = band.part(letters[0][0] / len(column), letters[-1][1] / len(column)).lengthened(0.2).widened(-0.08, -0.08)
    return cv2.resize(line, (frames * FRAME_WIDTH, LINE_HEIGHT), interpolation=cv2.INTER_CUBIC), filled
