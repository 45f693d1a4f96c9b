"""The processor of models that pick one of a fixed set of answers."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from transformers import TokenizersBackend

from ..core.answer import Answer, Prediction
from ..core.question import question_words
from ..core.scene import Scene
from ..core.text import LONGEST_WORD, normalize, syllables
from ..utils.versions import CHECKPOINT_FORMAT
from .base import VQAProcessor
from .padding import IGNORED, Example, pad_to_longest
from .subwords import WordTokenizer
from .token_vectors import open_token_vectors
from .tokenizers import UNKNOWN, whole_word_tokenizer


def split_question(question: str, compounds: Container[str] = ()) -> list[str]:
    """Return the syllables and punctuation of `question`. Those that make one of `compounds`, as `con_mèo`, are one."""
    parts = syllables(" ".join(question_words(question)))
    words, start = [], 0
    while start < len(parts):
        longest_first = range(min(start + LONGEST_WORD, len(parts)), start + 1, -1)
        end = next((end for end in longest_first if "_".join(parts[start:end]) in compounds), start + 1)
        words.append("_".join(parts[start:end]))
        start = end
    return words


def _followed_by_new(known: list[str], texts: Iterable[str]) -> list[str]:
    return known + sorted(set(map(normalize, texts)).difference(known))


class PATProcessor(VQAProcessor):
    """Makes the question's ids, the regions' tensors, and the answer's class.

    Args:
        tokenizer: one id for each word, or the tokenizer of a pretrained encoder.
        answers: the classes, in the order of the model's `id2label`.
        region_labels: the object labels that the model knows. Any other is read as "unknown".
        needs: the fields of `SceneNeeds`; a config's `scene_needs()` gives them.
        max_regions: of more regions or patches, the most confident are kept.
        token_vectors: a Hub encoder that stays frozen, or an `.npz` file of each question's (tokens, width) array.
        use_subwords: `tokenizer` is a pretrained encoder's.
        format_version: of the checkpoint that it is loaded from.

    Examples:
        >>> from viconsformer import PATProcessor, Regions, Scene, starter_path
        >>> processor = PATProcessor.from_pretrained(starter_path("starter-pat"))
        >>> scene = Scene(regions=Regions(["cat"], [[0.1, 0.2, 0.6, 0.9]]))
        >>> sorted(processor(text="Đây là con gì?", scenes=scene))
        ['attention_mask', 'input_ids', 'region_boxes', 'region_mask', 'region_name_ids']
    """

    model_input_names = ["input_ids", "attention_mask", "region_mask"]  # noqa: RUF012

    def __init__(
        self,
        tokenizer: TokenizersBackend,
        answers: Sequence[str] = (),
        region_labels: Sequence[str] = (),
        needs: dict[str, Any] | None = None,
        max_regions: int = 256,
        token_vectors: str | None = None,
        use_subwords: bool = False,
        format_version: int = CHECKPOINT_FORMAT,
    ) -> None:
        super().__init__(tokenizer, needs or {}, max_regions, format_version)
        self.answers = list(answers)
        self.region_labels = list(region_labels)
        self.token_vectors = token_vectors
        self.use_subwords = use_subwords

    @property
    def token_vector_size(self) -> int:
        """The width of the vectors that `token_vectors` gives."""
        return open_token_vectors(self.token_vectors).size

    @cached_property
    def _word_tokenizer(self) -> WordTokenizer:
        return WordTokenizer(self.tokenizer, lower_case=True)

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return self.tokenizer.get_vocab()

    @cached_property
    def _answer_ids(self) -> dict[str, int]:
        return {answer: index for index, answer in enumerate(self.answers)}

    @cached_property
    def _label_ids(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.region_labels, start=1)}

    def with_vocabulary_of(
        self,
        questions: Iterable[str],
        answers: Iterable[str],
        region_labels: Iterable[str] = (),
        compounds: Container[str] | None = None,
        answer_words: bool = False,
    ) -> Self:
        """Add a training split's words, answers and labels. Known entries keep their ids.

        Args:
            questions: of the split.
            answers: of the split.
            region_labels: of the split's objects.
            compounds: words of several syllables, such as `con_mèo`, that get one id. By default, the known ones.
            answer_words: give the answers' words ids too.

        Returns:
            A new processor.
        """
        classes = _followed_by_new(self.answers, answers)
        tokenizer = self.tokenizer
        if not self.use_subwords:
            known = self._word_ids
            words = {word for question in questions for word in split_question(question, compounds or known)}
            if answer_words:
                words.update(word for answer in classes for word in syllables(answer))
            tokenizer = whole_word_tokenizer(sorted(known, key=known.__getitem__) + sorted(words))
        labels = _followed_by_new(self.region_labels, region_labels)
        return self.replace(tokenizer=tokenizer, answers=classes, region_labels=labels)

    def check_question(self, question: str) -> None:
        """Raise an `InputError` if this processor cannot encode `question`."""
        super().check_question(question)
        if self.token_vectors:
            open_token_vectors(self.token_vectors).check(question)

    def words(self, question: str) -> list[str]:
        """Return the text of each of the `input_ids` of `question`."""
        if self.use_subwords:
            return [self._word_tokenizer.decode_word([index]) for index in self._question_ids(question)]
        return split_question(question, self._word_ids)

    def encode_answers(self) -> np.ndarray:
        """Return the (answers, longest) word ids of each answer, padded with 0."""
        if self.use_subwords:
            encoded = [self._word_tokenizer.encode(answer) for answer in self.answers]
        else:
            encoded = [[self._word_ids.get(word, 0) for word in syllables(answer)] for answer in self.answers]
        return pad_to_longest([np.array(ids, dtype=np.int64) for ids in encoded])

    def _question_ids(self, question: str) -> list[int]:
        if self.use_subwords:
            subwords = self._word_tokenizer.encode(" ".join(question_words(question)))
            return [*subwords, self._word_tokenizer.eos_token_id]
        unknown = self._word_ids[UNKNOWN]
        return [self._word_ids.get(word, unknown) for word in self.words(question)]

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        """Return the question's tensors and the label for one example. See `VQAProcessor.encode`."""
        example = {}
        if self.token_vectors:
            example["token_vectors"] = open_token_vectors(self.token_vectors)(question)
            ids = np.full(len(example["token_vectors"]), self._word_ids[UNKNOWN], dtype=np.int64)
        else:
            ids = np.array(self._question_ids(question), dtype=np.int64)
        example |= {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        if answer is not None:
            example["labels"] = np.array(self._answer_ids.get(normalize(answer), IGNORED), dtype=np.int64)
        return example

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        """Return one id for each of a picture's object `labels`, with 0 for an unknown one."""
        known = self._label_ids
        return np.array([known.get(label) or known.get(normalize(label), 0) for label in labels], dtype=np.int64)

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        """Turn one item of `model.predict` into the answer of its class."""
        return Answer(self.answers[prediction.ids[0]], prediction.score)
