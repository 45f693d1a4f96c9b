"""The processor of models that read scene text and write an answer."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from transformers import PreTrainedTokenizerFast

from ..core.alignment import align
from ..core.answer import Answer, Prediction
from ..core.question import question_words
from ..core.scene import Scene
from ..utils.versions import CHECKPOINT_FORMAT
from .base import Example, VQAProcessor, pad_to_longest, take_rows
from .layout import Layout
from .subwords import Speller
from .tracing import trace_answer


class EncodedScene(NamedTuple):
    """A scene's subwords in reading order. Each knows its word in `Scene.words`, and so its spelling and box."""

    ids: list[int]
    word_ids: np.ndarray
    boxes: np.ndarray
    sources: np.ndarray  # rows of `Scene.features`
    layout: Layout | None


class ViConsFormerProcessor(VQAProcessor):
    """Makes `input_ids`, which are the scene text, the question and the closing token, and what goes with them.

    Args:
        tokenizer: the backbone's.
        needs: the fields of `SceneNeeds`; a config's `scene_needs()` gives them.
        use_layout: describe each subword's typography, for a model with `use_layout`.
        lower_case: fold case for the model. Copied words get the picture's case back.
        max_scene_subwords: longer scene text is cut after a whole word.
        max_regions: of more regions, the most confident are kept.
    """

    model_input_names = ["input_ids", "attention_mask", "scene_word_ids", "scene_boxes"]  # noqa: RUF012

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerFast,
        needs: dict[str, Any] | None = None,
        use_layout: bool = False,
        lower_case: bool = True,
        max_scene_subwords: int = 1024,
        max_regions: int = 256,
        format_version: int = CHECKPOINT_FORMAT,
    ) -> None:
        super().__init__(tokenizer, needs or {}, max_regions, format_version)
        self.use_layout, self.lower_case, self.max_scene_subwords = use_layout, lower_case, max_scene_subwords

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.tokenizer, self.lower_case)

    def _spellings_kept(self, scene: Scene) -> list[list[int]]:
        spellings = [self.speller.word(word.text) for word in scene.words]
        return spellings[: bisect_right(list(accumulate(map(len, spellings))), self.max_scene_subwords)]

    def words_cut(self, scene: Scene) -> int:
        word_ids = self.encode_scene(scene).word_ids
        return len(scene.words) - (int(word_ids[-1]) + 1 if len(word_ids) else 0)

    def encode_scene(self, scene: Scene) -> EncodedScene:
        """A scene is encoded once, however many questions it has, for as long as it lives."""
        encoded = _ENCODED.get(scene) or _ENCODED.setdefault(scene, {})
        key = (self.speller, self.use_layout, self.max_scene_subwords)
        if key not in encoded:
            spellings = self._spellings_kept(scene)
            word_ids = np.array([at for at, spelling in enumerate(spellings) for _ in spelling], dtype=np.int64)
            encoded[key] = EncodedScene(
                ids=[index for spelling in spellings for index in spelling],
                word_ids=word_ids,
                boxes=np.array([word.box for word in scene.words], dtype=np.float32).reshape(-1, 4)[word_ids],
                sources=np.array([word.source for word in scene.words], dtype=np.int64)[word_ids],
                layout=Layout(scene, word_ids) if self.use_layout else None,
            )
        return encoded[key]

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        encoded = self.encode_scene(scene)
        words = question_words(question, self.lower_case)
        source = encoded.ids + [index for word in words for index in self.speller.word(word)]
        end = self.speller.end_id
        example = {
            "input_ids": np.array([*source, end], dtype=np.int64),
            "attention_mask": np.ones(len(source) + 1, dtype=np.int64),
            "scene_word_ids": encoded.word_ids,
            "scene_boxes": encoded.boxes,
        }
        if size := self.needs.get("scene_feature_size"):
            example["scene_features"] = take_rows(scene.features, encoded.sources, size)
        if encoded.layout is not None:
            example |= {"scene_line_ids": encoded.layout.line_ids, "scene_layout": encoded.layout.given(words)}
        if answer is not None:
            target = self.speller.text(answer)
            example["labels"] = np.array([*target, end], dtype=np.int64)
            example["copied"] = np.zeros(len(source) + 1, dtype=np.int64)
            example["copied"][[position for position in align(target, source) if position >= 0]] = 1
        return example

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        spellings = [np.array(self.speller.text(label), dtype=np.int64) for label in labels]
        return pad_to_longest(spellings, -1) if spellings else np.zeros((0, 1), dtype=np.int64)

    def length(self, question: str, scene: Scene) -> int:
        return super().length(question, scene) + sum(map(len, scene.texts)) // 4

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        encoded = self.encode_scene(scene)
        text, words = trace_answer(prediction, encoded.ids, encoded.word_ids.tolist(), scene.words, self.speller)
        return Answer(text, prediction.score, scene.boxes_of(words))


_ENCODED: WeakKeyDictionary[Scene, dict[tuple[Speller, bool, int], EncodedScene]] = WeakKeyDictionary()
