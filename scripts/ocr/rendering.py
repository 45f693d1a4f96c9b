"""Drawing one line of text as the detector would cut it from a poor photo."""

import random

import cv2
import numpy as np
from fonts import is_cursive
from PIL import Image, ImageDraw, ImageFont

from viconsformer.core.text import strip_accents
from viconsformer.extractors.ocr.backbone import FRAME_WIDTH, LINE_HEIGHT

_CANVAS_HEIGHT, _BASELINE, _MARGIN = 150, 95, 40
_FINE_PRINT_SHARE = 0.55
_LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)


def _ink(text: str, font: ImageFont.FreeTypeFont, tracking: float, space: float) -> np.ndarray:
    pieces = list(text) if tracking else [part for word in text.split() for part in (word, " ")]
    widths = [font.getlength(piece) * (space if piece == " " else 1) + tracking for piece in pieces]
    canvas = Image.new("L", (int(sum(widths)) + 2 * _MARGIN, _CANVAS_HEIGHT))
    draw, left = ImageDraw.Draw(canvas), float(_MARGIN)
    for piece, width in zip(pieces, widths, strict=True):
        draw.text((left, _BASELINE), piece, 255, font, anchor="ls")
        left += width
    return np.array(canvas)


def _shifted(ink: np.ndarray, right: float, down: float, width: int) -> np.ndarray:
    return cv2.warpAffine(ink, np.array([[1, 0, right], [0, 1, down]], dtype=np.float32), (width, len(ink)))


def _add_clutter(
    ink: np.ndarray, box: tuple[int, ...], neighbour: np.ndarray, size: float, rng: random.Random
) -> np.ndarray:
    """Add the lines above and below, whose marks are not this line's, and rules."""
    _, top, _, height = box
    _, other_top, _, other_height = cv2.boundingRect(neighbour)
    for down in (top - other_top - other_height, top + height - other_top):
        if rng.random() < 0.65:
            gap = np.sign(down) * rng.uniform(-0.1, 0.3) * size
            ink = np.maximum(ink, _shifted(neighbour, rng.uniform(-30, 30), down + gap, ink.shape[1]))
    if rng.random() < 0.2:
        level = rng.choice([top - rng.randint(2, 9), top + height + rng.randint(0, 7)])
        cv2.line(ink, (0, level), (ink.shape[1], level), 255, rng.randint(1, 3))
    return ink


def _grid(ink: np.ndarray) -> np.ndarray:
    return np.indices(ink.shape, dtype=np.float32)


def _bend(ink: np.ndarray, size: float, rng: random.Random) -> np.ndarray:
    """Bow the line, as on arched signs and bottles."""
    rows, columns = _grid(ink)
    bow = (np.linspace(-1, 1, ink.shape[1], dtype=np.float32) ** 2 - 0.3) * rng.uniform(-0.6, 0.6) * size
    return cv2.remap(ink, columns, rows + bow, cv2.INTER_LINEAR)


def _wobble(ink: np.ndarray, size: float, rng: random.Random, noise: np.random.Generator) -> np.ndarray:
    """Distort the strokes and the baseline, as in hand lettering."""
    rows, columns = _grid(ink)
    grain = rng.choice([9, 18, 36])
    shifts = _clouds(ink.shape, grain, noise) * grain * size * rng.uniform(0.0015, 0.004)
    return cv2.remap(ink, columns + shifts[..., 0], rows + shifts[..., 1], cv2.INTER_LINEAR)


def _restyle_marks(ink: np.ndarray, size: float, rng: random.Random) -> np.ndarray:
    """Shrink, turn and move the marks. Display fonts that were adapted to Vietnamese often have odd ones."""
    _, labels, boxes, centres = cv2.connectedComponentsWithStats((ink > 40).astype(np.uint8))
    scale, closer, angle = rng.uniform(0.55, 1.2), rng.uniform(-0.06, 0.2) * size, rng.gauss(0, 10)
    ink = ink.copy()
    for label, (left, top, _, height, _) in enumerate(boxes[1:], 1):
        above, below = top + height < _BASELINE - 0.62 * size, top > _BASELINE
        if above or below:
            window = np.s_[:, max(left - 20, 0) : left + 45]
            mark = np.where(labels[window] == label, ink[window], 0)
            change = cv2.getRotationMatrix2D((centres[label, 0] - window[1].start, centres[label, 1]), angle, scale)
            change[:, 2] += rng.gauss(0, 0.06) * size, closer if above else -0.7 * closer
            ink[window] = np.maximum(ink[window] - mark, cv2.warpAffine(mark, change, mark.shape[::-1]))
    return ink


def _print_in_dots(ink: np.ndarray, size: float, rng: random.Random) -> np.ndarray:
    """Coarse dots, as from a till's thermal or dot-matrix printer, some of whose pins are dead."""
    across, down = rng.uniform(9, 22) / size, rng.uniform(11, 22) / size
    coverage = cv2.resize(ink, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    dots = (coverage > rng.uniform(60, 130)).astype(np.float32)
    if rng.random() < 0.4:
        for column in rng.sample(range(dots.shape[1]), dots.shape[1] // rng.randint(10, 40)):
            dots[:, column] *= 0.6 * rng.random()
    if rng.random() < 0.3:
        dots = np.kron(dots, np.outer([1, 1, rng.uniform(0.2, 0.7)], [1, 1, rng.uniform(0.2, 1)]))
    else:
        dots = dots.repeat(3, axis=0).repeat(3, axis=1)
    return cv2.resize(255 * dots, ink.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.uint8)


def _cut(ink: np.ndarray, box: tuple[float, ...], letters: int, size: float, rng: random.Random) -> np.ndarray:
    """Cut a tilted, sheared box around the text."""
    left, top, right, bottom = box
    left, right = left - rng.uniform(0, 0.5) * size, right + rng.uniform(0, 0.5) * size
    corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], dtype=np.float32)
    corners[:, 1] += [rng.gauss(0, 0.05) * size for _ in range(4)]
    if rng.random() < 0.3:
        corners[:, 0] += np.array([-1, -1, 1, 1]) * rng.gauss(0.03, 0.09) * (bottom - top)
    stretch = rng.uniform(0.55, 1.3) if rng.random() < 0.6 else 1
    natural = (right - left) / (bottom - top) * LINE_HEIGHT * stretch / FRAME_WIDTH
    width = max(round(natural), round(1.3 * letters) + 1, 3) * FRAME_WIDTH
    target = np.array([[0, 0], [width, 0], [width, LINE_HEIGHT], [0, LINE_HEIGHT]], dtype=np.float32)
    return cv2.warpPerspective(ink, cv2.getPerspectiveTransform(corners, target), (width, LINE_HEIGHT))


def _colour(rng: random.Random) -> np.ndarray:
    if rng.random() < 0.4:
        return np.float32(rng.choice([rng.uniform(0, 60), rng.uniform(200, 255)])).repeat(3)
    return np.array([255 * rng.betavariate(0.7, 0.7) for _ in range(3)], dtype=np.float32)


def _contrasting(colour: np.ndarray, least: float, rng: random.Random) -> np.ndarray:
    while abs(((other := _colour(rng)) - colour) @ _LUMA) < least:
        pass
    return other


def _clouds(shape: tuple[int, ...], grain: int, noise: np.random.Generator) -> np.ndarray:
    coarse = noise.standard_normal((shape[0] // grain + 2, shape[1] // grain + 2, 3), dtype=np.float32)
    coarse = 0.6 * coarse + 0.8 * coarse[..., :1]
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def _paint(ink: np.ndarray, rng: random.Random, noise: np.random.Generator) -> np.ndarray:
    paper = _colour(rng)
    pen = _contrasting(paper, rng.uniform(40, 120), rng)
    contrast = abs((pen - paper) @ _LUMA)
    picture = paper + _clouds(ink.shape, rng.choice([3, 8, 20, 60]), noise) * contrast * 0.25 * rng.random() ** 2
    if rng.random() < 0.2:  # shapes of a picture behind the text
        for _ in range(rng.randint(1, 6)):
            ends = [(rng.randrange(ink.shape[1]), rng.randrange(-20, 70)) for _ in range(2)]
            tint = paper + (_colour(rng) - paper) * rng.uniform(0.1, 0.5)
            cv2.line(picture, ends[0], ends[1], tint.tolist(), rng.choice([1, 2, 4, 15]))
    layers = []
    if rng.random() < 0.15:
        shadow = _shifted(ink, rng.uniform(-3, 3), rng.uniform(-1, 3), ink.shape[1])
        layers.append((cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.3, 2)), _contrasting(pen, 60, rng)))
    if rng.random() < 0.2:
        outline = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (rng.choice([3, 5, 7]),) * 2))
        layers.append((outline, _contrasting(pen, 80, rng)))
        if rng.random() < 0.15 and abs((layers[-1][1] - paper) @ _LUMA) > 60:
            pen = paper  # hollow letters
    if rng.random() < 0.25:
        pen = pen + _clouds(ink.shape, rng.choice([3, 25]), noise) * contrast * 0.18
    for mask, colour in [*layers, (ink, pen)]:
        picture += (colour - picture) * (mask[..., None] / np.float32(255))
    return picture


def _paint_receipt(ink: np.ndarray, rng: random.Random, noise: np.random.Generator) -> np.ndarray:
    """Fading print on creased, unevenly lit paper."""
    fading = _clouds(ink.shape, rng.choice([4, 12, 50]), noise)[..., 0] * rng.uniform(0, 0.22)
    darkness = ink / np.float32(255) * (rng.uniform(0.35, 0.9) + fading).clip(0.12, 1)
    light = 1 + _clouds(ink.shape, 40, noise)[..., 0] * rng.uniform(0, 0.07)
    for _ in range(rng.choice([0, 0, 1, 2])):
        crease = np.zeros(ink.shape, np.float32)
        ends = [(rng.randrange(ink.shape[1]), row) for row in (-5, LINE_HEIGHT + 5)]
        cv2.line(crease, ends[0], ends[1], rng.uniform(-0.3, 0.2), rng.randint(1, 4))
        light += cv2.GaussianBlur(crease, (0, 0), 1.2)
    paper = rng.uniform(130, 245) + noise.normal(0, 7, 3).astype(np.float32)
    return (light * (1 - darkness))[..., None] * paper


def photograph(picture: np.ndarray, rng: random.Random, noise: np.random.Generator, scale: float) -> np.ndarray:
    """Blur, shrink by `scale`, sharpen and compress a line of floats, as cameras and web sites do."""
    size = picture.shape[1::-1]
    if scale > 0.22 and rng.random() < 0.45:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.8), sigmaY=rng.uniform(0.3, 1.6))
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.2:
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1)) * rng.uniform(0.3, 1.2)
    picture += noise.standard_normal(picture.shape, dtype=np.float32) * 14 * scale * rng.random() ** 2
    picture = picture.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.75:
        encoded = cv2.imencode(
            ".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40 if scale > 0.25 else 70, 95)]
        )[1]
        picture = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)


def render_line(
    text: str, neighbour: str, font: ImageFont.FreeTypeFont, rng: random.Random, receipt: bool = False
) -> np.ndarray:
    """An RGB line (LINE_HEIGHT, width, 3) that says `text`, perhaps with slivers of `neighbour` above and below."""
    noise = np.random.default_rng(rng.getrandbits(32))
    size = -font.getbbox("H", anchor="ls")[1]
    tracking = rng.uniform(-0.1, rng.choice([0.1, 0.3, 1.0])) * size if rng.random() < 0.25 and not receipt else 0
    ink = _ink(text, font, tracking, rng.uniform(0.65, 1.4) + 3 * max(tracking, 0) / size)
    if receipt and rng.random() < 0.7:
        ink = _print_in_dots(ink, size, rng)
    if not receipt and rng.random() < 0.25:
        ink = _restyle_marks(ink, size, rng)
    if rng.random() < 0.15:
        ink = cv2.dilate(ink, np.ones((rng.randint(1, 2), rng.randint(2, 3)), dtype=np.uint8))
    if not receipt and rng.random() < 0.25:
        ink = _wobble(ink, size, rng, noise)
    bent = rng.random() < 0.08
    if bent:
        ink = _bend(ink, size, rng)
    box = left, top, width, height = cv2.boundingRect(ink)
    bottom = max(top + height, _BASELINE)
    if not bent and rng.random() < 0.4:
        # The detector often follows the letters and pays no heed to their marks.
        top = int(top + _BASELINE + font.getbbox(strip_accents(text), anchor="ls")[1]) // 2
    if rng.random() < 0.55:
        ink = _add_clutter(ink, tuple(box), _ink(neighbour, font, 0, 1), size, rng)
    fine = not receipt and not is_cursive(font) and rng.random() < _FINE_PRINT_SHARE
    loose = 0.7 if rng.random() < (0.6 if fine else 0.25) else 0.35  # the detector boxes blurred lines loosely
    top = min(top, bottom - 0.7 * size) - rng.uniform(-0.04, loose) * size
    bottom += rng.uniform(-0.02, loose) * size
    ink = _cut(ink, (left, top, left + width, bottom), len(text), size, rng)
    if receipt:
        return photograph(_paint_receipt(ink, rng, noise), rng, noise, scale=rng.uniform(0.28, 0.7))
    capitals = rng.uniform(4, 8) if fine else rng.uniform(8, 26)  # their height in the photo, in pixels
    scale = min(capitals / size * (bottom - top) / LINE_HEIGHT, 1)
    return photograph(_paint(ink, rng, noise), rng, noise, scale)
