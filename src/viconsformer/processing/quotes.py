"""Finding the runs of a scene's words that a question quotes, such as a dish's name. Checkpoints depend on this."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from ..core.scene import Word
from ..core.text import normalize
from .layout import bare

# Any question may have these, so they say little about where its answer is.
_FUNCTION_WORDS = re.compile(
    "ạ|ai|bao|bán|bn|cái|cho|có|của|đâu|đây|đó|được|gì|giá|hết|hỏi|không|là|mấy|mình|món|một|nào|này|nhỉ|nhiêu|ở|phần|"
    "thế|thì|tiền|tôi|trong|vậy|với|"
    "co|duoc|gi|gia|khong|la|mon|nao|nay|nhieu|o|tien|voi|"  # not cua, dau or toi, which are also things to eat
    "a|cost|does|for|how|is|much|of|price|that|the|this|what|which"
)
_FUNCTION_WORD_WEIGHT = 0.35
_THOUSANDS = re.compile(r"(\d+?)(?:000|k)(?:d|vnd)?")
_UNIT_OF_PRICE = re.compile(r"(?<=[0kđ])/\d*[^\W\d].*", re.IGNORECASE)
_SAME_LETTERS = 0.9  # the similarity of two words that differ only in diacritics, punctuation or a price's ending
_LEAST_SIMILARITY, _SHORTEST_MISSPELT = 0.74, 4
_STEPS = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3))  # from one matched pair to the next: in the question, in the scene
_RUN_BONUS, _SKIP_COST, _WHOLE_PHRASE_BONUS = 0.3, 0.35, 0.3
_MOST_QUOTES = 3


class Quote(NamedTuple):
    """Words that the question and the scene share, in the same order."""

    question_words: list[int]
    scene_words: list[int]
    score: float


@lru_cache(maxsize=100_000)
def _key(word: str) -> str:
    """The letters of a word, or 45 for each of 45k, 45.000đ, 45k/ly and 45."""
    letters = bare(_UNIT_OF_PRICE.sub("", word))
    price = _THOUSANDS.fullmatch(letters)
    return price[1] if price else letters


def is_function_word(word: str) -> bool:
    """Return whether `word` is punctuation, or one of the words that any question may have."""
    return bool(_FUNCTION_WORDS.fullmatch(normalize(word).strip(","))) or not bare(word)


class QuoteFinder:
    """Compares questions with one scene.

    Args:
        words: the scene's, in reading order.
    """

    def __init__(self, words: Sequence[Word]) -> None:
        self.spellings = np.array([normalize(word.text).strip(".,:;()") for word in words], dtype=object)
        self.keys = [_key(word.text) for word in words]
        self.may_be_misspelt = np.array([key.isalpha() and len(key) >= _SHORTEST_MISSPELT - 1 for key in self.keys])
        # A phrase ends with its line, or at a figure: "cơm gà" is whole in "cơm gà 30k", and not in "cơm gà xé".
        is_name = np.array([key.isalpha() for key in self.keys], dtype=bool)
        joined = is_name[:-1] & is_name[1:] & (np.diff([word.line for word in words]) == 0)
        self.starts_phrase = ~np.concatenate([[False], joined])
        self.ends_phrase = ~np.concatenate([joined, [False]])

    def similarities(self, question_words: Sequence[str]) -> np.ndarray:
        """Return (question words, scene words): 1 for the same word, less for another spelling, and otherwise 0."""
        keys = [_key(word) for word in question_words]
        alike = cdist(keys, self.keys, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_SIMILARITY)
        may_be_misspelt = np.array([key.isalpha() and len(key) >= _SHORTEST_MISSPELT for key in keys])
        misspelt = 0.7 * alike * (may_be_misspelt[:, None] & self.may_be_misspelt)
        same_letters = (alike == 1) & np.array([bool(key) for key in keys])[:, None]
        same_word = np.array([normalize(word) for word in question_words], dtype=object)[:, None] == self.spellings
        return np.where(same_letters, np.where(same_word, 1, _SAME_LETTERS), misspelt)

    def quotes(self, question_words: Sequence[str], similarities: np.ndarray) -> list[Quote]:
        """Find the best few quotes by local alignment (Smith and Waterman), with words in the place of letters.

        Args:
            question_words: as they were typed.
            similarities: theirs with the scene's words.

        Returns:
            Quotes that share no word of the scene, from the best down.
        """
        occurrences = np.maximum((similarities > 0).sum(axis=1), 1)
        weights = np.array([_FUNCTION_WORD_WEIGHT if is_function_word(word) else 1 for word in question_words])
        gains = similarities * (weights / (1 + 0.2 * np.log(occurrences)))[:, None]
        scores, steps = self._align(gains)
        scores += _WHOLE_PHRASE_BONUS * self.ends_phrase * weights[:, None]

        quotes: list[Quote] = []
        while len(quotes) < _MOST_QUOTES and scores.max() > 0:
            asked, read = divmod(int(scores.argmax()), scores.shape[1])
            quote = Quote([asked], [read], float(scores[asked, read]))
            while (step := steps[asked, read]) >= 0:
                asked, read = asked - _STEPS[step][0], read - _STEPS[step][1]
                quote.question_words.insert(0, asked)
                quote.scene_words.insert(0, read)
            scores[:, quote.scene_words] = -np.inf
            if all(set(quote.scene_words).isdisjoint(other.scene_words) for other in quotes):
                quotes.append(quote)
        return quotes

    def _align(self, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each pair of words, the score of the best run that ends there, and its last step, or -1 at its start."""
        scores, steps = np.full(gains.shape, -np.inf), np.full(gains.shape, -1)
        for asked in np.flatnonzero(gains.any(axis=1)):
            before = np.full((1 + len(_STEPS), gains.shape[1]), -np.inf)
            before[0] = _WHOLE_PHRASE_BONUS * self.starts_phrase * gains[asked]
            for option, (in_question, in_scene) in enumerate(_STEPS, start=1):
                if asked >= in_question:
                    bonus = _RUN_BONUS - _SKIP_COST * (in_question + in_scene - 2)
                    before[option, in_scene:] = scores[asked - in_question, :-in_scene] + bonus
            scores[asked] = np.where(gains[asked] > 0, gains[asked] + before.max(axis=0), -np.inf)
            steps[asked] = before.argmax(axis=0) - 1
        return scores, steps
