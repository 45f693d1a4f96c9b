"""Telling ink from paper in a cut-out line, to find its letters without the networks."""

import cv2
import numpy as np

from .backbone import LINE_HEIGHT

Run = tuple[int, int]  # the first index of a run, and the index after its last

_WAIST = slice(LINE_HEIGHT // 3, LINE_HEIGHT // 2 + 2)  # the rows that every letter crosses, and no dot does
_WIDEST_SPACE = round(0.7 * LINE_HEIGHT)
_MARGIN = 3


def find_ink(image: np.ndarray, paper: np.ndarray, known: slice = slice(None)) -> np.ndarray:
    """Mark with 1 what differs from the `paper`'s colour as much as the letters in the `known` rows do."""
    difference = np.abs(image - paper).max(axis=2).astype(np.uint8)
    threshold, _ = cv2.threshold(difference[known], 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    return (difference > threshold).astype(np.uint8)


def runs_of(marked: np.ndarray) -> list[Run]:
    """The runs of true values."""
    borders = np.flatnonzero(np.diff(marked, prepend=False, append=False)).tolist()
    return list(zip(borders[::2], borders[1::2], strict=True))


def lettered_parts(line: np.ndarray) -> list[tuple[float, float]]:
    """Where an RGB line has letters and no dot leader, as fractions of its length."""
    ink = find_ink(line, paper=np.median(line, axis=(0, 1)))
    parts: list[list[int]] = []
    for start, end in runs_of(ink[_WAIST].max(axis=0) > 0):
        if parts and start - parts[-1][1] < _WIDEST_SPACE:
            parts[-1][1] = end
        else:
            parts.append([start, end])
    return [((start - _MARGIN) / line.shape[1], (end + _MARGIN) / line.shape[1]) for start, end in parts]
