"""How likely a word is after another: it settles marks that the picture leaves in doubt."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np

from ...core.text import normalize

_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdđghklmnprstvx])?"
    "(?:(?:[aăâeêioôơuư]|iê|yê|oa|oă|oe|oo|uâ|uê|uô|uy|uyê|ươ|y)(?:ch|ng|nh|[cmnpt])?"
    "|a[iouy]|â[uy]|eo|êu|i[au]|[iy]êu|o[aă]?[iy]|o[ae]o|[ôơuư]i|u[aơ]|uây|uôi|uy[au]|ư[au]|ươ[iu])"
)

_USUAL_WORD = -8.0
# Log-probabilities of words outside the lexicon. They are mild, so that clearly printed names stay as they are.
_UNSEEN_SYLLABLE = -13.0
_UNSEEN_WORD, _UNSEEN_LETTER, _UNSEEN_MARK = -10.0, -1.0, -4.0


def is_syllable(word: str) -> bool:
    """Whether a lower-case word is spelt like a Vietnamese syllable."""
    toneless, tones = _TONE.subn("", unicodedata.normalize("NFD", word))
    return tones <= 1 and _SYLLABLE.fullmatch(unicodedata.normalize("NFC", toneless)) is not None


@lru_cache(maxsize=1 << 15)
def _unseen(word: str) -> float:
    if is_syllable(word):
        return _UNSEEN_SYLLABLE
    return _UNSEEN_WORD + _UNSEEN_LETTER * len(word) + _UNSEEN_MARK * sum(not letter.isascii() for letter in word)


def _best_by_prefix(scored_words: Iterable[tuple[float, str]]) -> dict[str, float]:
    """For each beginning of a word, the best score among the words that begin so."""
    return {word[:end]: score for score, word in sorted(scored_words) for end in range(1, len(word) + 1)}


class LanguageModel:
    """An interpolated bigram model over lower-case words. The empty word is "no word before"."""

    def __init__(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as arrays:
            self._words = arrays["words"].tobytes().decode().split("\n")
            self._unigram, self._backoff = arrays["unigram"].tolist(), arrays["backoff"].tolist()
            # The pairs are sorted by their first word, so each word's followers are one slice.
            self._starts = [0, *arrays["follower_counts"].cumsum().tolist()]
            self._follower_ids, self._bigram = arrays["followers"], arrays["bigram"]
        self._ids = {word: index for index, word in enumerate(self._words)}
        self._unigram_outlook = _best_by_prefix(zip(self._unigram, self._words, strict=True))
        self._id = lru_cache(maxsize=1 << 15)(self._find)
        self._followers = lru_cache(maxsize=1 << 11)(self._read_followers)
        self.score = lru_cache(maxsize=1 << 15)(self._score)
        self.outlook = lru_cache(maxsize=1 << 17)(self._outlook)

    def _find(self, word: str) -> int:
        """The word's place in the lexicon, or 0."""
        return self._ids.get(normalize(word), 0)

    def _read_followers(self, index: int) -> tuple[dict[int, float], dict[str, float]]:
        """The log-probabilities of the words seen after a word: by their ids, and the best by their beginnings."""
        pairs = slice(self._starts[index], self._starts[index + 1])
        scores = dict(zip(self._follower_ids[pairs].tolist(), self._bigram[pairs].tolist(), strict=True))
        return scores, _best_by_prefix((score, self._words[follower]) for follower, score in scores.items())

    def _score(self, previous: str, word: str) -> float:
        """The log-probability of `word` after `previous`."""
        index, before = self._id(word), self._id(previous)
        if not index:
            return _unseen(word)
        return max(self._followers(before)[0].get(index, self._backoff[before] + self._unigram[index]), _unseen(word))

    def _outlook(self, previous: str, start: str) -> float:
        """A hopeful guess at the log-probability of a word that begins with `start`, after `previous`."""
        before = self._id(previous)
        return max(
            self._followers(before)[1].get(start, -inf),
            self._backoff[before] + self._unigram_outlook.get(start, -inf),
            _unseen(start),
        )

    def knows(self, word: str) -> bool:
        """Whether a lower-case word is in the lexicon."""
        return word.isalpha() and self._id(word) > 0

    def fluency(self, text: str) -> float:
        """Above 0 where the words of `text` are likelier than usual, and below where they are odd."""
        words = re.findall(r"[^\W\d_]+", text.lower())
        gains = ((self.score(previous, word) - _USUAL_WORD, word) for previous, word in pairwise(["", *words]))
        # Any speck reads as a letter, so a word of one letter proves nothing.
        return sum(gain if len(word) > 1 else min(gain, 0) for gain, word in gains)
