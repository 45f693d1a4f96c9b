"""The processor of models that pick one of a fixed set of answers."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from transformers import PreTrainedTokenizerFast

from ..core.answer import Answer, Prediction
from ..core.question import question_words
from ..core.scene import Scene
from ..core.text import LONGEST_WORD, normalize, syllables
from ..utils.versions import CHECKPOINT_FORMAT
from .base import IGNORED, Example, VQAProcessor, pad_to_longest
from .token_vectors import open_token_vectors
from .tokenizers import UNKNOWN, word_tokenizer


def split_question(question: str, compounds: Container[str] = ()) -> list[str]:
    """Syllables and marks. Syllables that make one of `compounds`, such as `con_mèo`, are joined."""
    parts = syllables(" ".join(question_words(question)))
    words, start = [], 0
    while start < len(parts):
        ends = range(min(start + LONGEST_WORD, len(parts)), start + 1, -1)
        end = next((end for end in ends if "_".join(parts[start:end]) in compounds), start + 1)
        words.append("_".join(parts[start:end]))
        start = end
    return words


def _joined(known: list[str], texts: Iterable[str]) -> list[str]:
    return known + sorted(set(map(normalize, texts)).difference(known))


class PATProcessor(VQAProcessor):
    """Makes the question's word ids, the regions, and the answer's class.

    Args:
        tokenizer: one id for each word.
        answers: the classes, in the order of the model's `id2label`.
        region_labels: the object labels that the model knows. Any other is read as "unknown".
        needs: the fields of `SceneNeeds`; a config's `scene_needs()` gives them.
        max_regions: of more regions, the most confident are kept.
        token_vectors: a Hub encoder, or an `.npz` file of each question's (tokens, width) array, such as ELMo's.
    """

    model_input_names = ["input_ids", "attention_mask", "region_mask"]  # noqa: RUF012

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerFast,
        answers: Sequence[str] = (),
        region_labels: Sequence[str] = (),
        needs: dict[str, Any] | None = None,
        max_regions: int = 256,
        token_vectors: str | None = None,
        format_version: int = CHECKPOINT_FORMAT,
    ) -> None:
        super().__init__(tokenizer, needs or {}, max_regions, format_version)
        self.answers, self.region_labels = list(answers), list(region_labels)
        self.token_vectors = token_vectors

    @property
    def token_vector_size(self) -> int:
        return open_token_vectors(self.token_vectors).size

    def extended(
        self,
        questions: Iterable[str],
        answers: Iterable[str],
        region_labels: Iterable[str] = (),
        compounds: Container[str] | None = None,
        answer_words: bool = False,
    ) -> "PATProcessor":
        """A copy whose vocabularies also hold those of a training split. Known entries keep their ids."""
        known = self._ids["words"]
        words = {word for question in questions for word in split_question(question, compounds or known)}
        classes = _joined(self.answers, answers)
        words.update(*map(syllables, classes if answer_words else ()))
        return self.replace(
            tokenizer=word_tokenizer(sorted(known, key=known.__getitem__) + sorted(words)),
            answers=classes,
            region_labels=_joined(self.region_labels, region_labels),
        )

    @cached_property
    def _ids(self) -> dict[str, dict[str, int]]:
        return {
            "words": self.tokenizer.get_vocab(),
            "answers": {answer: index for index, answer in enumerate(self.answers)},
            "labels": {label: index for index, label in enumerate(self.region_labels, start=1)},
        }

    def check_question(self, question: str) -> None:
        super().check_question(question)
        if self.token_vectors:
            open_token_vectors(self.token_vectors).check(question)

    def words(self, question: str) -> list[str]:
        return split_question(question, self._ids["words"])

    def spell_answers(self) -> np.ndarray:
        """(answers, longest): the word ids of each answer, padded with 0."""
        known = self._ids["words"]
        return pad_to_longest(
            [np.array([known.get(word, 0) for word in syllables(answer)], dtype=np.int64) for answer in self.answers]
        )

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        vocabulary = self._ids["words"]
        unknown = vocabulary[UNKNOWN]
        ids = np.array([vocabulary.get(word, unknown) for word in self.words(question)], dtype=np.int64)
        example = {}
        if self.token_vectors:
            example["token_vectors"] = open_token_vectors(self.token_vectors)(question)
            ids = np.full(len(example["token_vectors"]), unknown, dtype=np.int64)
        example |= {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        if answer is not None:
            example["labels"] = np.array(self._ids["answers"].get(normalize(answer), IGNORED), dtype=np.int64)
        return example

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        known = self._ids["labels"]
        return np.array([known.get(label) or known.get(normalize(label), 0) for label in labels], dtype=np.int64)

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        return Answer(self.answers[prediction.ids[0]], prediction.score)
