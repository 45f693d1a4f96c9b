"""How likely a word is after another: it settles marks that the picture leaves in doubt."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from math import log
from pathlib import Path

import numpy as np

from ...core.text import normalize, strip_accents
from .alphabet import ALPHABET

_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdđghklmnprstvx])?"
    "(?:(?:[aăâeêioôơuư]|iê|yê|oa|oă|oe|oo|uâ|uê|uô|uy|uyê|ươ|y)(?:ch|ng|nh|[cmnpt])?"
    "|a[iouy]|â[uy]|eo|êu|i[au]|[iy]êu|o[aă]?[iy]|o[ae]o|[ôơuư]i|u[aơ]|uây|uôi|uy[au]|ư[au]|ươ[iu])"
)
_BARE = str.maketrans({character: strip_accents(character) for character in ALPHABET})

_USUAL_WORD = -8.0
# Log-probabilities of words outside the lexicon. They are mild, so that clearly printed names stay as they are.
_UNSEEN_SYLLABLE = -13.0
_UNSEEN_WORD, _UNSEEN_LETTER, _UNSEEN_MARK = -10.0, -1.0, -4.0


def is_syllable(word: str) -> bool:
    """Whether a lower-case word is spelt like a Vietnamese syllable."""
    toneless, tones = _TONE.subn("", unicodedata.normalize("NFD", word))
    return tones <= 1 and _SYLLABLE.fullmatch(unicodedata.normalize("NFC", toneless)) is not None


def _unseen(word: str) -> float:
    if is_syllable(word):
        return _UNSEEN_SYLLABLE
    return _UNSEEN_WORD + _UNSEEN_LETTER * len(word) + _UNSEEN_MARK * sum(not letter.isascii() for letter in word)


class LanguageModel:
    """An interpolated bigram model over lower-case words. The empty word is "no word before"."""

    def __init__(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            self._unigram, self._backoff = arrays["unigram"].tolist(), arrays["backoff"].tolist()
            first, second = arrays["pairs"].astype(np.int64)
            self._bigram = dict(zip((first * len(words) + second).tolist(), arrays["bigram"].tolist(), strict=True))
        self._ids = {word: index for index, word in enumerate(words)}
        self._best_ending: dict[str, float] = {}
        for probability, word in sorted(zip(self._unigram[1:], words[1:], strict=True)):
            bare, score = word.translate(_BARE), log(max(probability, 1e-9))
            self._best_ending.update((bare[:end], score) for end in range(1, len(bare) + 1))
        self.score = lru_cache(maxsize=1 << 15)(self._score)

    def _score(self, previous: str, word: str) -> float:
        """The log-probability of `word` after `previous`."""
        index, before = self._ids.get(normalize(word)), self._ids.get(normalize(previous), 0)
        if index is None:
            return _unseen(word)
        seen = self._bigram.get(before * len(self._ids) + index, 0.0)
        return max(log(seen + self._backoff[before] * self._unigram[index] + 1e-12), _unseen(word))

    def fluency(self, text: str) -> float:
        """Above 0 where the words of `text` are likelier than usual, and below where they are odd."""
        words = re.findall(r"[^\W\d_]+", text.lower())
        return sum(self.score(*pair) - _USUAL_WORD for pair in pairwise(["", *words]))

    def outlook(self, start: str) -> float:
        """A hopeful guess at the log-probability of a word that begins with `start`."""
        return self._best_ending.get(start.translate(_BARE), _UNSEEN_WORD + _UNSEEN_LETTER * len(start))
