"""The typography of a scene as numbers. Checkpoints depend on their order and meaning."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..core.scene import Line
from ..core.text import normalize, strip_accents
from .stand_in import words_of

LAYOUT_SIZE = 48


@lru_cache(maxsize=100_000)
def bare(word: str) -> str:
    """Return the letters and digits of `word`, without diacritics or case, to match it however it is typed."""
    return "".join(filter(str.isalnum, strip_accents(normalize(word))))


@lru_cache(maxsize=100_000)
def _shape(word: str) -> tuple[bool, ...]:
    digits = sum(map(str.isdigit, word))
    return word.isupper(), word.istitle(), word.islower(), digits > 0, digits > 2, not word.isascii()


def _line_features(lines: Sequence[Line], aspect: float, shapes: np.ndarray) -> np.ndarray:
    x0, y0, x1, y1 = np.array([line.box for line in lines]).T
    heights = np.array([line.height for line in lines]) + 1e-3
    middles, centres = (y0 + y1) / 2, (x0 + x1) / 2
    ranks = np.arange(len(heights))
    tallest = heights.argmax()
    areas = heights * (x1 - x0) + 1e-6
    own = [
        *(4 * edge - 2 for edge in (x0, y0, x1, y1)),
        8 * np.abs(centres - 0.5) - 1,
        4 * (x1 - x0) - 2,
        np.log(heights) + 3,
        3 * heights / heights.max() - 1.5,
        3 * areas / areas.max() - 1.5,
        3 / (1 + (heights[None] > heights[:, None]).sum(axis=1)) - 1,
        3 / (1 + ranks) - 1,
        3 / (len(ranks) - ranks) - 1,
        np.arcsinh((middles - middles[tallest]) / heights[tallest]),
        np.arcsinh((centres - centres[tallest]) * aspect / heights[tallest]),
        np.log([len(line.words) for line in lines]) - 1,
    ]
    # How each line stands to the one before it; shifted by one, the same numbers describe the one after.
    unit = np.minimum(heights[1:], heights[:-1])
    pairs = np.zeros((len(ranks) + 1, 5))
    pairs[1:-1] = np.array(
        [
            2 * np.log(heights[1:] / heights[:-1]),
            2 * np.exp(-4 * np.abs(np.log(heights[1:] / heights[:-1]))),
            3 * np.exp(-np.abs(np.diff(middles)) / (heights[1:] + heights[:-1])),
            2 * np.exp(-np.abs(np.diff(centres)) * aspect / unit),
            2 * np.exp(-np.minimum(np.abs(np.diff(x0)), np.abs(np.diff(x1))) * aspect / unit),
        ]
    ).T
    return np.concatenate([np.array(own).T, pairs[:-1], pairs[1:], 2 * shapes], axis=1)


class Layout:
    """A row of `LAYOUT_SIZE` numbers for each subword. Only the last few depend on the question.

    Args:
        lines: of one page, with their boxes.
        aspect: the page's width over its height.
        word_ids: for each subword, its word's index in `Scene.words`.
    """

    def __init__(self, lines: tuple[Line, ...], aspect: float, word_ids: np.ndarray) -> None:
        words = words_of(lines)
        self.word_ids = word_ids
        self.keys = [bare(word.text) for word in words]
        self.line_of_word = np.array([word.line for word in words], dtype=np.int64)
        self.line_ids = self.line_of_word[word_ids]
        self.lengths = np.bincount(self.line_of_word)
        self.rows = np.zeros((len(word_ids), LAYOUT_SIZE), dtype=np.float32)
        if len(word_ids):
            shapes = np.array([_shape(word.text) for word in words], dtype=np.float32)
            line_shapes = np.add.reduceat(shapes, self.lengths.cumsum() - self.lengths) / self.lengths[:, None]
            edges = [np.concatenate([[True], ids[1:] != ids[:-1], [True]]) for ids in (word_ids, self.line_ids)]
            self.rows[:, :31] = _line_features(lines, aspect, line_shapes)[self.line_ids]
            self.rows[:, 31:37] = 2 * shapes[word_ids]
            self.rows[:, 37:41] = 2 * np.array([part for edge in edges for part in (edge[:-1], edge[1:])]).T

    def given(self, question_words: Sequence[str]) -> np.ndarray:
        """Return the rows, with how far the question names the word, its neighbours, and the lines around it."""
        asked = set(map(bare, question_words)) - {""}
        if asked.isdisjoint(self.keys):
            return self.rows
        named = np.array([False, *(key in asked for key in self.keys), False], dtype=np.float32)
        counts = np.bincount(self.line_of_word, named[1:-1])
        shares = np.concatenate([[0], counts / self.lengths, [0]])
        rows = self.rows.copy()
        rows[:, 41:44] = 2 * named[self.word_ids[:, None] + (0, 1, 2)]
        rows[:, 44:47] = 3 * shares[self.line_ids[:, None] + (0, 1, 2)]
        rows[:, 47] = 2 * (counts / max(counts.max(), 1))[self.line_ids]
        return rows
