"""How each word stands to what the question quotes, as numbers. Checkpoints depend on their order and meaning."""

from collections.abc import Sequence
from math import exp

import numpy as np

from ..core.scene import Line
from .quotes import Quote, QuoteFinder, is_function_word
from .stand_in import words_of

MATCH_SIZE = 33
_WHOLE, _SPELLING, _PLACE, _QUESTION = slice(0, 7), slice(7, 10), slice(10, 25), slice(25, 33)
_IS_QUESTION = _QUESTION.start
_STEEPEST_TILT = 0.6  # rise over run


def _spelling(best_similarities: np.ndarray) -> np.ndarray:
    """Whether a word's best match is exact, has the same letters, or is at least alike."""
    return best_similarities[:, None] >= (0.99, 0.85, 0.01)


def _tilt(lines: Sequence[Line], aspect: float) -> float:
    slopes = []
    for line in lines:
        first, last = line.words[0].box, line.words[-1].box
        run = (last[0] + last[2] - first[0] - first[2]) * aspect
        rise = last[1] + last[3] - first[1] - first[3]
        if abs(rise) < _STEEPEST_TILT * run:
            slopes.append(rise / run)
    return float(np.median(slopes or [0.0]))


def _only_best(closeness: np.ndarray) -> np.ndarray:
    return (closeness == closeness.max()) & (closeness > 0.02)


class Matches:
    """A row of `MATCH_SIZE` numbers for each word of a scene and of a question about it.

    An encoder needs far more examples to work these out by itself: which price is on the row of the dish that the
    question names, and whether the question names that dish or one that is a word away from it.

    Args:
        lines: of one page, with their boxes.
        aspect: the page's width over its height.
        word_count: how many of the first words the model reads.
    """

    def __init__(self, lines: tuple[Line, ...], aspect: float, word_count: int) -> None:
        words = words_of(lines)[:word_count]
        self.finder = QuoteFinder(words)
        self.line_ids = np.array([word.line for word in words], dtype=np.int64)
        self.is_figure = np.array([key[:1].isdigit() for key in self.finder.keys], dtype=bool)
        x0, y0, x1, y1 = np.array([word.box for word in words]).reshape(-1, 4).T
        self.left, self.right = x0 * aspect, x1 * aspect
        self.levels = (y0 + y1 - _tilt(lines, aspect) * (self.left + self.right)) / 2
        self.heights = np.array([lines[word.line].height for word in words]) + 1e-3

    def given(self, question_words: Sequence[str]) -> np.ndarray:
        """Return the rows of the scene's words, of the `question_words`, and of the EOS token."""
        count = len(self.line_ids)
        rows = np.zeros((count + len(question_words) + 1, MATCH_SIZE), dtype=np.float32)
        rows[count:, _IS_QUESTION] = 1
        if not count or not question_words:
            return 2 * rows
        scene, question = rows[:count], rows[count:-1]
        similarities = self.finder.similarities(question_words)
        scene[:, _SPELLING] = _spelling(similarities.max(axis=0))
        question[:, _SPELLING] = _spelling(similarities.max(axis=1))
        if quotes := self.finder.quotes(question_words, similarities):
            best = quotes[0]
            places = [self._places(quote) * exp(2 * (quote.score - best.score)) for quote in quotes]
            scene[:, _PLACE] = np.max(places, axis=0)
            question[:, _QUESTION], left_out = self._question_rows(question_words, similarities, best)
            rows[:, _WHOLE] = (
                min(best.score, 6) / 3,
                min(len(best.scene_words), 6) / 3,
                self.finder.starts_phrase[best.scene_words[0]],
                self.finder.ends_phrase[best.scene_words[-1]],
                exp(2 * (quotes[1].score - best.score)) if len(quotes) > 1 else 0,
                min(left_out, 2),
                similarities[best.question_words, best.scene_words].min() < 0.85,
            )
        return 2 * rows

    def _places(self, quote: Quote) -> np.ndarray:
        """Where each word of the scene is, as seen from a quote."""
        first, last = quote.scene_words[0], quote.scene_words[-1]
        order = np.arange(len(self.line_ids))
        in_line = self.line_ids == self.line_ids[last]
        left, right = self.left[first : last + 1].min(), self.right[first : last + 1].max()
        down = 2 * (self.levels - self.levels[last]) / (self.heights + self.heights[last])  # in text heights
        in_row = np.exp(-2 * down**2)
        is_right = (self.left > self.left[last]) & ((order > last) | ~in_line)
        is_left = (self.right < self.right[first]) & ((order < first) | ~in_line)
        in_column = (self.left < right) & (self.right > left) & ~in_line
        nearness = np.exp(-2 * np.abs(self.left - self.right[last]))
        later_figures = self.is_figure & (order > last)
        after, before = order > last, order < first
        return np.array(
            [
                np.isin(order, quote.scene_words),
                in_line & after,
                in_line & before,
                in_row * is_right,
                in_row * is_left,
                _only_best(in_row * is_right * self.is_figure * nearness),
                later_figures & (later_figures.cumsum() == 1),
                in_column * (down > 0.5) * np.exp(-np.abs(down - 1) / 2),
                in_column * (down < -0.5) * np.exp(-np.abs(down + 1) / 2),
                in_column * (down > 0.5),
                np.exp(-2 * (down - 1.3) ** 2),
                after * np.exp(-np.abs(order - last - 1) / 2),
                after * np.exp(-np.abs(order - last - 1) / 10),
                before * np.exp(-np.abs(first - order - 1) / 2),
                before * np.exp(-np.abs(first - order - 1) / 10),
            ]
        ).T

    def _question_rows(self, words: Sequence[str], similarities: np.ndarray, quote: Quote) -> tuple[np.ndarray, int]:
        """How each word of the question stands to its best quote, and how many at the quote's edges it leaves out."""
        order = np.arange(len(words))
        lines_away = np.abs(self.line_ids[:, None] - self.line_ids[quote.scene_words]).min(axis=1)
        is_quoted = np.isin(order, quote.question_words)
        in_line, nearby = (similarities[:, lines_away <= reach].any(axis=1) for reach in (0, 2))
        is_telling = np.array([not is_function_word(word) for word in words])
        touches_quote = (order >= quote.question_words[0] - 1) & (order <= quote.question_words[-1] + 1)
        left_out = touches_quote & is_telling & ~in_line
        absent = is_telling & ~similarities.any(axis=1)
        columns = [np.ones(len(words)), is_quoted, in_line, nearby, is_telling, left_out, left_out & ~nearby, absent]
        return np.array(columns).T, int(left_out.sum())
