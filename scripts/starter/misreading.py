"""The errors and line breaks of our OCR, imitated. An answer changes with the words that it is read from."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from asked_picture import AskedPicture

from viconsformer import Scene
from viconsformer.core.alignment import align
from viconsformer.core.text import ACCENTED_LETTERS, strip_accents
from viconsformer.data.synthetic import Asked
from viconsformer.processing.layout import bare

_PUBLISHER = re.compile(r"nhà xuất bản|nxb\b", re.IGNORECASE)
_VARIANTS = defaultdict(list)
for _letter in ACCENTED_LETTERS + "adeiouyADEIOUY":
    _VARIANTS[strip_accents(_letter)].append(_letter)


@dataclass
class _Line:
    corners: np.ndarray  # (4, 2), in pixels
    words: list[str]
    positions: list[int] = field(default_factory=list)  # of its words in the clean scene; -1 for noise

    def part(self, start: int, end: int) -> "_Line":
        edges = np.cumsum([0, *(len(word) + 1 for word in self.words)])
        left, right = edges[start] / (edges[-1] - 1), (edges[end] - 1) / (edges[-1] - 1)
        a, b, c, d = self.corners
        corners = np.array([a + (b - a) * left, a + (b - a) * right, d + (c - d) * right, d + (c - d) * left])
        return _Line(corners, self.words[start:end], self.positions[start:end])

    @property
    def height(self) -> float:
        return float(self.corners[3, 1] - self.corners[0, 1] + self.corners[2, 1] - self.corners[1, 1]) / 2


def with_other_diacritic(word: str, rng: Random) -> str:
    """Return `word` with a wrong diacritic, or none, on one of its vowels."""
    places = [at for at, letter in enumerate(word) if strip_accents(letter) in _VARIANTS and letter not in "dD"]
    if not places:
        return word
    at = rng.choice([at for at in places if not word[at].isascii()] or places)
    plain = strip_accents(word[at])
    return word[:at] + (plain if rng.random() < 0.3 else rng.choice(_VARIANTS[plain])) + word[at + 1 :]


def _letters(text: str) -> str:
    return bare(text).strip(string.digits)  # less a row's number


def misspelt(word: str, rng: Random) -> str:
    """Return `word` with one error of the kinds that an OCR makes."""
    chance, at = rng.random(), rng.randrange(len(word))
    if chance < 0.55:
        return with_other_diacritic(word, rng)
    if chance < 0.65:
        return word.swapcase() if len(word) < 3 else word[:at] + word[at:].swapcase()
    letters = (
        string.digits if word[at].isdigit() else string.ascii_uppercase if word.isupper() else string.ascii_lowercase
    )
    return word[:at] + (rng.choice(letters) if chance < 0.85 or len(word) == 1 else "") + word[at + 1 :]


def _scribble(rng: Random) -> str:
    """What ornaments, logos and far-away print are read as."""
    letters = rng.choice((string.ascii_uppercase, string.ascii_lowercase, string.digits, "AEINOHTCG", "()\"'.-=VM"))
    text = "".join(rng.choices(letters, k=rng.choice((1, 1, 2, 2, 2, 3, 3, 4, 6))))
    return with_other_diacritic(text, rng) if rng.random() < 0.2 else text


def _with_logo(line: _Line, rng: Random) -> list[_Line]:
    """A logo beside a line is read as a word of it, or as a line of its own."""
    beside = line.corners[[0, 0, 3, 3]] - np.outer([2, 0.4, 0.4, 2], [line.height, 0])
    text = line.words[-1] if rng.random() < 0.15 else _scribble(rng)
    if rng.random() < 0.4:
        return [_Line(np.add(beside, (0, rng.uniform(-1, 1) * line.height)), [text], [-1]), line]
    corners = np.array([beside[0], *line.corners[1:3], beside[3]])
    return [_Line(corners, [text, *line.words], [-1, *line.positions])]


def _noise(size: np.ndarray, rng: Random) -> _Line:
    text = _scribble(rng)
    height = size[1] * rng.choice((0.015, 0.02, 0.03, 0.05, 0.1)) * rng.uniform(0.7, 1.3)
    sides = np.minimum([0.7 * height * len(text), height], size)
    origin = (size - sides) * (rng.random(), rng.random())
    return _Line(origin + sides * np.array([[0, 0], [1, 0], [1, 1], [0, 1]]), [text], [-1])


def _clean_lines(scene: Scene) -> list[_Line]:
    lines: dict[int, _Line] = {}
    for position, word in enumerate(scene.words):
        line = lines.setdefault(word.source, _Line(scene.corners[word.source] * (scene.width, scene.height), []))
        line.words.append(word.text)
        line.positions.append(position)
    return list(lines.values())


def _rebroken(lines: list[_Line], severity: float, rng: Random) -> list[_Line]:
    """The detector misses small lines, joins neighbours on a row, and breaks lines at wide spaces."""
    result: list[_Line] = []
    tallest = max(line.height for line in lines)
    for line in lines:
        if rng.random() < severity * (0.05 if line.height < 0.4 * tallest else 0.01):
            continue
        last = result[-1] if result else None
        gap = line.corners[0] - last.corners[1] if last else (np.inf, np.inf)
        if last and 0 < gap[0] < 1.5 * line.height and abs(gap[1]) < 0.3 * line.height and rng.random() < 0.4:
            corners = np.array([last.corners[0], *line.corners[1:3], last.corners[3]])
            result[-1] = _Line(corners, last.words + line.words, last.positions + line.positions)
        elif 1 < len(line.words) < 6 and rng.random() < 0.02:
            result += [line.part(at, at + 1) for at in range(len(line.words))]
        elif len(line.words) > 1 and rng.random() < (0.1 if line.height > 0.7 * tallest else 0.04):
            cut = rng.randrange(1, len(line.words))
            result += [line.part(0, cut), line.part(cut, len(line.words))]
        else:
            result.append(line)
    return result


class _Reading(NamedTuple):
    """What became of one word."""

    text: str
    is_glued: bool  # to the word before it


def _with_logos_and_noise(lines: list[_Line], size: np.ndarray, rng: Random) -> list[_Line]:
    result = []
    for line in lines:
        logo_share = 0.3 if _PUBLISHER.match(" ".join(line.words)) else 0.015
        result += _with_logo(line, rng) if rng.random() < logo_share else [line]
    return result + [_noise(size, rng) for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 4)))]


def _read_line(line: _Line, error_rate: float, plain: bool, rng: Random) -> tuple[str, dict[int, _Reading]]:
    """The line's text, and the readings of its words by their positions in the clean scene."""
    text, readings = "", {}
    for position, word in zip(line.positions, line.words, strict=True):
        is_leader = word.startswith("...")
        if (is_leader or not word.strip("-–•|")) and rng.random() < (0.4 if is_leader else 0.15):
            continue
        if plain:
            word = strip_accents(word)
        if rng.random() < error_rate:
            word = misspelt(word, rng)
        # A lost space makes one word of two, such as "ĐT:0912" or "gà.....45.000".
        if is_leader or text.endswith("..."):
            glue_share = 0.5
        else:
            glue_share = 0.1 if text.endswith((":", ".", ",")) else 0.15 * error_rate
        is_glued = bool(text) and rng.random() < glue_share
        text += word if is_glued or not text else f" {word}"
        readings[position] = _Reading(word, is_glued)
    return text, readings


def _answer_as_read(asked: Asked, spellings: list[str], readings: dict[int, _Reading]) -> str | None:
    """`None` if what was read holds neither a clear answer nor clearly none."""
    words = asked.answer.split()
    path = align(words, spellings)
    kept = [position for position in path if position in readings]
    if -1 in path or 0 < 2 * len(kept) < len(path):
        return None

    def as_read(positions: Sequence[int]) -> str:
        text = ""
        for position in positions:
            if reading := readings.get(position):
                text += reading.text if reading.is_glued and position - 1 in positions else f" {reading.text}"
        return text.strip()

    # A price often stands in several rows, and the answer's text does not say which is meant.
    places = [range(at, at + len(words)) for at in range(len(spellings)) if spellings[at : at + len(words)] == words]
    if len(places) > 1:
        ((usual, count),) = Counter(map(as_read, places)).most_common(1)
        return usual if count >= 0.75 * len(places) else None
    if asked.type == "publisher" and (label := _PUBLISHER.match(asked.answer)):
        label_length = len(label[0].split())
        if as_read(path[:label_length]).lower() != " ".join(words[:label_length]).lower():
            return as_read(path[label_length:])  # a garbled label is better left out
    return as_read(path)


def misread(picture: AskedPicture, rng: Random, without_diacritics: bool = False) -> AskedPicture:
    """Read a picture as the OCR might.

    Args:
        picture: a scene of whole, clean lines, and answers that are whole words of it.
        rng: the source of randomness.
        without_diacritics: whether the picture is printed without them.

    Returns:
        The scene as it was read, and the questions that still have a clear answer, or clearly none.
    """
    scene = picture.scene
    severity = rng.choice((0, 0.5, 0.5, 1, 1, 2))
    size = np.array([scene.width, scene.height], dtype=float)
    clean_lines = _clean_lines(scene)
    lines = _rebroken(clean_lines, severity, rng)
    tallest = max((line.height for line in lines), default=1)

    readings: dict[int, _Reading] = {}
    texts, boxes = [], []
    margin = rng.uniform(-0.05, 0.2)
    for line in _with_logos_and_noise(lines, size, rng):
        error_rates = (0.01, 0.03, 0.08, 0.3) if line.height < 0.4 * tallest else (0.02, 0.04, 0.1)
        text, line_readings = _read_line(line, severity * rng.choice(error_rates), without_diacritics, rng)
        readings |= line_readings
        texts.append(text)
        taller = line.height * (margin + rng.gauss(0, 0.04))
        boxes.append((line.corners + np.outer([-1, -1, 1, 1], [0, taller])).clip(0, size))

    spellings = [word.text for word in scene.words]
    missed_lines = [line for line in clean_lines if readings.keys().isdisjoint(line.positions)]
    missed_names = [name for line in missed_lines if len(name := _letters(" ".join(line.words))) > 2]
    kept = []
    for asked in picture.asked:
        if not asked.answer:
            kept.append(asked)
            continue
        # The price of a dish whose line was missed would teach the model to answer near misses.
        quotes_missed_line = any(name in _letters(asked.question) for name in missed_names)
        answer = _answer_as_read(asked, spellings, readings)
        if answer is not None and not quotes_missed_line:
            kept.append(asked._replace(answer=answer))
    read = Scene(texts, np.round(boxes, 1), line_ids=range(len(texts)), width=scene.width, height=scene.height)
    return AskedPicture(read, kept)
