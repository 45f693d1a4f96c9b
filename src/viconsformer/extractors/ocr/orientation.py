"""Which way up a picture is, from the directions in which its lines were read."""

from collections import defaultdict

import numpy as np
from PIL import Image

from ...core.geometry import Orientation
from .recogniser import Reading
from .strips import Strip

_TURNS = {90: Image.Transpose.ROTATE_90, 180: Image.Transpose.ROTATE_180, 270: Image.Transpose.ROTATE_270}
_FEWEST_CHARACTERS = 3  # fewer often read as well one way up as another
_LEAST_VOTES = 1.0  # about three sure characters


def orientation_of(strip: Strip) -> Orientation:
    """What would make this line upright."""
    top_left, top_right, _, bottom_left = strip.corners()
    (along_x, along_y), (down_x, down_y) = top_right - top_left, bottom_left - top_left
    quarter_turns = round(float(np.arctan2(-down_x, down_y)) / (np.pi / 2))
    return Orientation(rotation=90 * (quarter_turns % 4), mirrored=bool(along_x * down_y < along_y * down_x))


def vote(readings: list[Reading], majority: float) -> Orientation:
    """The orientation of at least this share of the text that was read well, or else upright."""
    votes: dict[Orientation, float] = defaultdict(float)
    for reading in readings:
        if reading.characters >= _FEWEST_CHARACTERS:
            votes[orientation_of(reading.strip)] += max(reading.seen, 0)
    needed = max(majority * sum(votes.values()), _LEAST_VOTES)
    return next((orientation for orientation, count in votes.items() if count >= needed), Orientation())


def made_upright(picture: Image.Image, orientation: Orientation) -> Image.Image:
    """Undo the turn and the mirroring that `orientation` describes."""
    if orientation.rotation:
        picture = picture.transpose(_TURNS[orientation.rotation])
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if orientation.mirrored else picture
