"""Drawing a synthetic scene, so that the picture and the scene agree."""

import colorsys
import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from .fields import LabelledScene

# Pillow is imported on first use, since training needs the scenes only.
if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

Colour = tuple[int, ...]

_FONTS = sorted((Path(__file__).parent / "fonts").glob("*.ttf"))
_BOARDS = ((196, 24, 30), (16, 62, 150), (250, 214, 30), (246, 244, 238), (12, 104, 58), (28, 28, 32), (240, 226, 190))
_ENAMEL, _PAPER = ((14, 70, 160), (10, 104, 66)), ((250, 250, 247), (238, 236, 228))
_BOARDS_BY_KIND = {"street": _ENAMEL, "road": _ENAMEL, "parcel": _PAPER, "receipt": _PAPER}
_INDOOR_KINDS = ("cover", "parcel", "book", "card", "label", "menu", "receipt")
_LIGHT_INKS = ((255, 255, 255), (255, 255, 255), (255, 232, 70), (250, 240, 210))
_DARK_INKS = ((18, 18, 20), (176, 14, 20), (14, 42, 130), (10, 78, 42))
_OVERSAMPLING = 1.5


def _random_colour(rng: random.Random, saturation: float, value: float) -> Colour:
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(rng.random(), saturation, value))


def _backdrop(size: tuple[int, int], outdoors: bool, rng: random.Random) -> "Image":
    """House fronts with windows and shutters under a sky, or a plain table top."""
    from PIL import Image, ImageDraw

    if not outdoors:
        return Image.new("RGB", size, _random_colour(rng, rng.uniform(0, 0.3), rng.uniform(0.5, 1)))
    width, height = size
    picture = Image.new("RGB", size, (rng.randint(160, 205), rng.randint(200, 220), 236))
    pen = ImageDraw.Draw(picture)
    left, ground = 0, round(height * rng.uniform(0.85, 0.95))
    while left < width:
        front, roof = round(width * rng.uniform(0.25, 0.6)), round(height * rng.uniform(-0.2, 0.2))
        door = round(height * rng.uniform(0.5, 0.65))
        pen.rectangle((left, roof, left + front, ground), _random_colour(rng, 0.15, rng.uniform(0.6, 0.92)), "gray")
        for x in (left + 0.14 * front, left + 0.58 * front):
            window = (x, roof + 0.12 * height, x + 0.28 * front, roof + 0.28 * height)
            pen.rectangle(window, _random_colour(rng, 0.25, 0.3), "silver", 4)
        pen.rectangle((left + 0.08 * front, door, left + 0.92 * front, ground), _random_colour(rng, 0.15, 0.5))
        for y in range(door, ground, 14):
            pen.line((left + 0.08 * front, y, left + 0.92 * front, y), "dimgray")
        left += front
    pen.rectangle((0, ground, width, height), _random_colour(rng, 0.05, 0.45))
    return picture


@lru_cache(maxsize=256)
def _font(path: Path, size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(path, size)


def _perspective(quad: np.ndarray, width: float, height: float) -> list[float]:
    """Pillow's eight coefficients, which take each corner of `quad` to that of a rectangle."""
    targets = ((0, 0), (width, 0), (width, height), (0, height))
    equations = []
    for (x, y), (u, v) in zip(quad.tolist(), targets, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.linalg.solve(np.array(equations), np.ravel(targets)).tolist()


def _draw_line(picture: "Image", text: str, quad: np.ndarray, font_path: Path, ink: Colour) -> None:
    from PIL import Image, ImageDraw

    sides = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1)  # the top one and the left one
    length, height = (sides * _OVERSAMPLING + 1).astype(int).tolist()
    font = _font(font_path, max(16, height // 8 * 8))
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    # Leave room for diacritics that this line lacks, or its letters would be taller than its neighbours'.
    top, bottom = min(top, -round(0.92 * font.size)), max(bottom, round(0.18 * font.size))
    mask = Image.new("L", (max(1, right - left), bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    mask = mask.resize((length, height), Image.Resampling.LANCZOS)

    x, y = quad.min(axis=0).astype(int).tolist()
    size = tuple(np.ceil(quad.max(axis=0) - (x, y)).astype(int).tolist())
    coefficients = _perspective(quad - (x, y), length, height)
    slanted = mask.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BICUBIC)
    picture.paste(ink, (x, y), slanted)


def _weather(picture: "Image", rng: random.Random) -> "Image":
    """Uneven light, a soft lens and grain."""
    from PIL import Image, ImageChops, ImageFilter

    light = Image.frombytes("L", (4, 3), bytes(rng.randint(215, 255) for _ in range(12)))
    grain = Image.frombytes("L", picture.size, rng.randbytes(picture.width * picture.height))
    picture = ImageChops.multiply(picture, light.resize(picture.size, Image.Resampling.BICUBIC).convert("RGB"))
    picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.2, 0.6)))
    return Image.blend(picture, grain.convert("RGB"), rng.uniform(0, 0.04))


def draw(synthetic: LabelledScene, rng: random.Random, fonts: Sequence[Path] | None = None) -> "Image":
    """Draw a scene, with each line in its box.

    Args:
        synthetic: from `make_up`.
        rng: the source of randomness.
        fonts: files with every Vietnamese letter; by default, Be Vietnam Pro.

    Returns:
        An RGB picture of the scene's size.
    """
    from PIL import ImageDraw, ImageStat

    scene = synthetic.scene
    size = int(scene.width or 0), int(scene.height or 0)
    picture = _backdrop(size, outdoors=synthetic.kind not in _INDOOR_KINDS, rng=rng)
    for index, outline in enumerate(synthetic.boards):
        any_colour = (*_BOARDS, _random_colour(rng, 0.7, 0.4), _random_colour(rng, 0.2, 0.97))
        is_subject = index == 0
        colour = rng.choice(_BOARDS_BY_KIND.get(synthetic.kind, any_colour) if is_subject else any_colour)
        border = rng.choice((None, "white", "gray"))
        ImageDraw.Draw(picture).polygon(outline.ravel().tolist(), fill=colour, outline=border, width=3)

    # Lines of one size share a font and an ink, as the lines of one paragraph do.
    looks: dict[int, tuple[Path, int]] = {}
    for text, quad in zip(scene.texts, scene.corners * size, strict=True):
        size_class = round(3 * np.log2(np.linalg.norm(quad[3] - quad[0])))
        font, ink = looks.setdefault(size_class, (rng.choice(fonts or _FONTS), rng.randrange(len(_DARK_INKS))))
        x, y = quad.mean(axis=0).astype(int).tolist()
        is_light = ImageStat.Stat(picture.crop((x, y, x + 1, y + 1)).convert("L")).mean[0] > 140
        inks = _DARK_INKS if is_light else _LIGHT_INKS
        _draw_line(picture, text, quad, font, inks[0 if synthetic.kind in _BOARDS_BY_KIND else ink])
    return _weather(picture, rng)
