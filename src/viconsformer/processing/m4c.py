"""M4C's processor: whole words, each of which an answer takes from a vocabulary or from the picture."""

import string
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from transformers import TokenizersBackend

from ..core.alignment import align
from ..core.answer import Answer, Prediction
from ..core.question import question_words
from ..core.scene import Scene
from ..core.text import normalize, strip_accents
from ..utils.versions import CHECKPOINT_FORMAT
from .base import VQAProcessor
from .padding import IGNORED, Example, take_rows
from .stand_in import placed_lines, words_of
from .tokenizers import SPECIAL_TOKENS, whole_word_tokenizer

_LETTERS = string.ascii_lowercase + string.digits
_PARTS = [(part, parts) for parts in (2, 3, 4, 5) for part in range(parts)]
PHOC_SIZE = len(_PARTS) * len(_LETTERS)


@lru_cache(maxsize=50_000)
def phoc(word: str) -> np.ndarray:
    """Return which letters lie at least half inside each half, third, quarter and fifth of `word`, less diacritics."""
    letters = [_LETTERS.index(letter) for letter in strip_accents(word) if letter in _LETTERS]
    bits, count = np.zeros((len(_PARTS), len(_LETTERS)), dtype=bool), len(letters)
    for at, letter in enumerate(letters):
        for row, (part, parts) in enumerate(_PARTS):
            # In units of 1 / (count x parts), so that exactly half is not lost to rounding.
            bits[row, letter] |= (
                2 * (min((at + 1) * parts, (part + 1) * count) - max(at * parts, part * count)) >= parts
            )
    return bits.ravel()


def m4c_vocabulary(texts: Iterable[str], answers: Iterable[str], most: int) -> tuple[TokenizersBackend, int]:
    """Choose M4C's words: the commonest of the answers, then those that other text repeats.

    Args:
        texts: the training questions and scene text.
        answers: the training answers.
        most: how many of the answers' words to keep.

    Returns:
        The tokenizer, and how many of its first ids an answer may use.
    """
    written, read = (Counter(word for text in part for word in normalize(text).split()) for part in (answers, texts))
    first = dict.fromkeys([*SPECIAL_TOKENS, *(word for word, _ in written.most_common(most))])
    return whole_word_tokenizer([*first, *sorted(word for word, count in read.items() if count > 1)]), len(first)


class M4CProcessor(VQAProcessor):
    """A label below `answer_vocab_size` is a word of the vocabulary. The labels from there on are the scene's words.

    Args:
        tokenizer: from `m4c_vocabulary`.
        answer_vocab_size: how many of its first ids an answer may use.
        needs: the fields of `SceneNeeds`; a config's `scene_needs()` gives them.
        max_scene_words: further words are left out.
        max_regions: of more regions, the most confident are kept.
        format_version: of the checkpoint that it is loaded from.
    """

    model_input_names = ["input_ids", "attention_mask", "scene_ids", "scene_phoc", "scene_boxes"]  # noqa: RUF012

    def __init__(
        self,
        tokenizer: TokenizersBackend,
        answer_vocab_size: int = len(SPECIAL_TOKENS),
        needs: dict[str, Any] | None = None,
        max_scene_words: int = 512,
        max_regions: int = 100,
        format_version: int = CHECKPOINT_FORMAT,
    ) -> None:
        super().__init__(tokenizer, needs or {}, max_regions, format_version)
        self.answer_vocab_size, self.max_scene_words = answer_vocab_size, max_scene_words

    @cached_property
    def _vocabulary(self) -> dict[str, int]:
        return {word: index for word, index in self.tokenizer.get_vocab().items() if word not in SPECIAL_TOKENS}

    def _ids(self, words: list[str]) -> np.ndarray:
        unknown = self.tokenizer.unk_token_id
        return np.array([self._vocabulary.get(word, unknown) for word in words], dtype=np.int64)

    def words_cut(self, scene: Scene) -> int:
        """Return how many of the scene's last words are past `max_scene_words`."""
        return max(0, len(scene.words) - self.max_scene_words)

    def without_text_limit(self) -> Self:
        """Return a processor that cuts no scene text."""
        return self.replace(max_scene_words=sys.maxsize)

    def _targets(self, answer: list[str], spellings: list[str]) -> Example:
        size, end = self.answer_vocab_size, self.tokenizer.eos_token_id
        own = [index if (index := self._vocabulary.get(word, size)) < size else -1 for word in answer]
        path = [size + at if at >= 0 else index for at, index in zip(align(answer, spellings), own, strict=True)]
        if -1 in path:  # a word that cannot be reached
            return {"labels": np.array([IGNORED]), "start_ids": np.array([-1])}
        starts = [*own[:1], *(size + at for at, word in enumerate(spellings) if [word] == answer[:1])]
        return {"labels": np.array([*path, end]), "start_ids": np.array(starts or [end])}

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        """Return the text's tensors for one example. See `VQAProcessor.encode`."""
        words = words_of(placed_lines(scene))[: self.max_scene_words]
        spellings, ids = [normalize(word.text) for word in words], self._ids(question_words(question))
        example = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "scene_ids": self._ids(spellings),
            "scene_phoc": np.array(list(map(phoc, spellings)), dtype=bool).reshape(-1, PHOC_SIZE),
            "scene_boxes": np.array([word.box for word in words], dtype=np.float32).reshape(-1, 4),
        }
        if size := self.needs.get("scene_feature_size"):
            example["scene_features"] = take_rows(scene.features, np.array([word.source for word in words], int), size)
        return example if answer is None else example | self._targets(normalize(answer).split(), spellings)

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        """Turn one item of `model.predict` into an answer, with the spelling and boxes of `scene`."""
        size = self.answer_vocab_size
        spellings = [
            self.tokenizer.convert_ids_to_tokens(index) if index < size else scene.words[index - size].text
            for index in prediction.ids
        ]
        copied = [scene.words[index - size] for index in prediction.ids if index >= size]
        return Answer(" ".join(spellings), prediction.score, scene.boxes_of(copied), copied_words=len(copied))
