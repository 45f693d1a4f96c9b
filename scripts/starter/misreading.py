"""The errors and line breaks of our OCR, imitated. An answer changes with the words that it is read from."""

import re
import string
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

import numpy as np

from viconsformer import Scene
from viconsformer.core.alignment import align
from viconsformer.core.text import ACCENTED_LETTERS, strip_accents

Asked = tuple[str, str, str]  # question, answer, type

_PUBLISHER = re.compile(r"nhà xuất bản|nxb\b", re.IGNORECASE)
_MARKED = defaultdict(list)
for _letter in ACCENTED_LETTERS + "adeiouyADEIOUY":
    _MARKED[strip_accents(_letter)].append(_letter)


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


def with_other_mark(word: str, rng: Random) -> str:
    places = [at for at, letter in enumerate(word) if strip_accents(letter) in _MARKED and letter not in "dD"]
    if not places:
        return word
    at = rng.choice([at for at in places if not word[at].isascii()] or places)
    plain = strip_accents(word[at])
    return word[:at] + (plain if rng.random() < 0.3 else rng.choice(_MARKED[plain])) + word[at + 1 :]


def _misspelt(word: str, rng: Random) -> str:
    chance, at = rng.random(), rng.randrange(len(word))
    if chance < 0.55:
        return with_other_mark(word, rng)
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
    return with_other_mark(text, rng) if rng.random() < 0.2 else text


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


def misread(scene: Scene, asked: list[Asked], rng: Random) -> tuple[Scene, list[Asked]]:
    spellings = [word.text for word in scene.words]
    paths = [align(answer.split(), spellings) for _, answer, _ in asked]
    severity = rng.choice((0, 0.5, 0.5, 1, 1, 2))
    size = np.array([scene.width, scene.height], dtype=float)
    lines = _rebroken(_clean_lines(scene), severity, rng)
    tallest = max((line.height for line in lines), default=1)
    logos = [rng.random() < (0.3 if _PUBLISHER.match(" ".join(line.words)) else 0.015) for line in lines]
    lines = [
        part for line, logo in zip(lines, logos, strict=True) for part in (_with_logo(line, rng) if logo else [line])
    ]
    lines += [_noise(size, rng) for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 4)))]

    read, texts, boxes = {}, [], []
    margin = rng.uniform(-0.05, 0.2)
    for line in lines:
        rate = severity * rng.choice((0.01, 0.03, 0.08, 0.3) if line.height < 0.4 * tallest else (0.02, 0.04, 0.1))
        text = ""
        for position, word in zip(line.positions, line.words, strict=True):
            if not word.strip("-–•|") and rng.random() < 0.15:
                continue
            word = _misspelt(word, rng) if rng.random() < rate else word
            # A lost space makes one word of two, such as "ĐT:0912".
            glued = bool(text) and rng.random() < (0.1 if text[-1] in ":.," else 0.15 * rate)
            text += ("" if glued or not text else " ") + word
            read[position] = word, glued
        taller = line.height * (margin + rng.gauss(0, 0.04))
        texts.append(text)
        boxes.append((line.corners + np.outer([-1, -1, 1, 1], [0, taller])).clip(0, size))

    changed = []
    for (question, answer, kind), path in zip(asked, paths, strict=True):
        kept = [position for position in path if position in read]
        if -1 in path or 0 < 2 * len(kept) < len(path):
            continue  # neither a clear answer nor clearly none
        label = _PUBLISHER.match(answer) if kind == "publisher" else None
        if label and any(
            read.get(at, ("",))[0].lower() != spellings[at].lower() for at in path[: len(label[0].split())]
        ):
            kept = [at for at in path[len(label[0].split()) :] if at in read]  # a garbled label is better left out
        words = [("" if read[at][1] and at - 1 in kept else " ") + read[at][0] for at in kept]
        changed.append((question, "".join(words).strip() if answer else "", kind))
    misread_scene = Scene(texts, np.round(boxes, 1), line_ids=range(len(texts)), width=scene.width, height=scene.height)
    return misread_scene, changed
