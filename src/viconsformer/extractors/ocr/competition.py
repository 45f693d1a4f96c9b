"""Choosing among readings of the same place, and which further boxes are worth the time to read."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from .recogniser import Reading
from .strips import Strip, overlaps

SURE = 0.93  # confidence of a line

_SAME_PLACE, _SAME_BOX = 0.45, 0.75  # shares of the smaller and of the larger area
_PIECE_COST = 0.15  # of evidence, so that a whole line beats its pieces when they read equally well
_SURE_SHARE = 0.7  # of what was seen, that a sure line keeps however odd its words are


def _strength(reading: Reading) -> float:
    least = _SURE_SHARE * reading.seen if reading.confidence > SURE and reading.characters > 1 else 0.0
    return max(max(reading.evidence, least) - _PIECE_COST, 0.0)


def compete(readings: list[Reading], challengers: Iterable[Reading]) -> list[Reading]:
    """Let each challenger replace the lines in its place if it reads better than all of them together."""
    for challenger in sorted(challengers, key=lambda reading: -_strength(reading)):
        shared = overlaps(challenger.strip, [reading.strip for reading in readings]).max(axis=1) > _SAME_PLACE
        if _strength(challenger) > sum(map(_strength, compress(readings, shared))):
            readings = [challenger, *compress(readings, ~shared)]
    return readings


def affordable(strips: list[Strip], frames: int) -> list[bool]:
    """Which of `strips`, taken in order, fit in a budget of frames. It bounds the time that a crowded photo takes."""
    chosen = []
    for strip in strips:
        chosen.append(strip.natural_frames() <= frames)
        frames -= chosen[-1] * strip.natural_frames()
    return chosen


def worth_reading(strips: list[Strip], readings: list[Reading], frames: int, joins: bool = True) -> list[Strip]:
    """The strips that are no repeat of a line and no part of a sure one, those in the most doubtful places first.

    Without `joins`, a strip that lies mostly on several sure lines is left out too.
    """
    known = [reading.strip for reading in readings]
    confidences = np.array([reading.confidence for reading in readings])
    ranked = []
    for strip in strips:
        own, other = overlaps(strip, known).T
        repeats = ((own > _SAME_BOX) & ((other > _SAME_BOX) | (confidences > SURE))).any()
        if not repeats and (joins or own @ (confidences > SURE) < 0.3):
            ranked.append((own @ confidences, strip))
    strips = [strip for _, strip in sorted(ranked, key=lambda entry: entry[0])]
    return list(compress(strips, affordable(strips, frames)))
