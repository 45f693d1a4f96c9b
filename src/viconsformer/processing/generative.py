"""The processor of models that read scene text and generate an answer."""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from transformers import TokenizersBackend

from ..core.alignment import align
from ..core.answer import Answer, Prediction
from ..core.question import question_words
from ..core.scene import Scene
from ..utils.versions import CHECKPOINT_FORMAT
from .base import VQAProcessor
from .layout import Layout
from .matches import Matches
from .padding import NO_ID, TOKEN_TENSORS, Example, pad_to_longest, take_rows
from .stand_in import placed_lines, words_of
from .subwords import WordTokenizer
from .tracing import trace_answer


class EncodedScene(NamedTuple):
    """A scene's subwords in reading order. Each field before `layout` has one item for each subword."""

    ids: list[int]
    word_ids: np.ndarray  # its word's index in `Scene.words`, which has the spelling
    boxes: np.ndarray  # its word's box, from 0 to 1
    sources: np.ndarray  # its text's index in `Scene.texts`, `scores` and `features`
    layout: Layout | None
    matches: Matches | None


class ViConsFormerProcessor(VQAProcessor):
    """Makes `input_ids`, which are the scene text, the question and the EOS token, and the tensors that go with them.

    Args:
        tokenizer: the backbone's.
        needs: the fields of `SceneNeeds`; a config's `scene_needs()` gives them.
        use_layout: describe each subword's typography, for a model with `use_layout`.
        lower_case: fold case for the model. Copied words get the picture's case back.
        max_scene_subwords: longer scene text is cut after a whole word.
        max_regions: of more regions or patches, the most confident are kept.
        format_version: of the checkpoint that it is loaded from.
        use_matches: describe how each subword stands to what the question quotes, for a model with `use_matches`.

    Examples:
        >>> from viconsformer import Scene, ViConsFormerProcessor, starter_path
        >>> processor = ViConsFormerProcessor.from_pretrained(starter_path())
        >>> scene = Scene(["Hoa Mai"], [[0.1, 0.3, 0.9, 0.5]])
        >>> inputs = processor(text="Quán tên gì?", scenes=scene, return_tensors="pt")
        >>> processor.decode(inputs["input_ids"][0])
        'hoa mai quán tên gì</s>'
    """

    model_input_names = ["input_ids", "attention_mask", "scene_word_ids", "scene_boxes"]  # noqa: RUF012

    def __init__(
        self,
        tokenizer: TokenizersBackend,
        needs: dict[str, Any] | None = None,
        use_layout: bool = False,
        lower_case: bool = True,
        max_scene_subwords: int = 1024,
        max_regions: int = 256,
        format_version: int = CHECKPOINT_FORMAT,
        use_matches: bool = False,
    ) -> None:
        super().__init__(tokenizer, needs or {}, max_regions, format_version)
        self.use_layout = use_layout
        self.use_matches = use_matches
        self.lower_case = lower_case
        self.max_scene_subwords = max_scene_subwords

    @cached_property
    def word_tokenizer(self) -> WordTokenizer:
        """The tokenizer, working one word at a time."""
        return WordTokenizer(self.tokenizer, self.lower_case)

    def count_tokens(self, texts: Sequence[str]) -> int:
        """Return how many subwords of `texts` are read. A misread word takes many more than its letters suggest."""
        subwords = sum(len(self.word_tokenizer.encode_word(word)) for text in texts for word in text.split())
        return min(subwords, self.max_scene_subwords)

    def words_cut(self, scene: Scene) -> int:
        """Return how many of the scene's last words are past `max_scene_subwords`."""
        word_ids = self.encode_scene(scene).word_ids
        words_kept = int(word_ids[-1]) + 1 if len(word_ids) else 0
        return len(scene.words) - words_kept

    def without_text_limit(self) -> Self:
        """Return a processor that cuts no scene text."""
        unlimited = self.replace(max_scene_subwords=sys.maxsize)
        unlimited.word_tokenizer = self.word_tokenizer  # with its cache
        return unlimited

    def encode_scene(self, scene: Scene) -> EncodedScene:
        """Return the subwords of `scene`. It is encoded once, however many questions it has, while it lives."""
        encodings = _ENCODED.get(scene.text_source) or _ENCODED.setdefault(scene.text_source, {})
        settings = (self.word_tokenizer, self.use_layout, self.use_matches, self.max_scene_subwords)
        if settings not in encodings:
            words = [self.word_tokenizer.encode_word(word.text) for word in scene.words]
            ends = list(accumulate(map(len, words)))
            words = words[: bisect_right(ends, self.max_scene_subwords)]
            word_ids = np.array([at for at, subwords in enumerate(words) for _ in subwords], dtype=np.int64)
            lines = placed_lines(scene)
            encodings[settings] = EncodedScene(
                ids=[index for subwords in words for index in subwords],
                word_ids=word_ids,
                boxes=np.array([word.box for word in words_of(lines)], dtype=np.float32).reshape(-1, 4)[word_ids],
                sources=np.array([word.source for word in scene.words], dtype=np.int64)[word_ids],
                layout=Layout(lines, scene.aspect, word_ids) if self.use_layout else None,
                matches=Matches(lines, scene.aspect, len(words)) if self.use_matches else None,
            )
        return encodings[settings]

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        """Return the text's tensors for one example. See `VQAProcessor.encode`."""
        encoded = self.encode_scene(scene)
        words = question_words(question, self.lower_case)
        subwords = [self.word_tokenizer.encode_word(word) for word in words]
        source = encoded.ids + [index for word in subwords for index in word]
        eos = self.word_tokenizer.eos_token_id
        example = {
            "input_ids": np.array([*source, eos], dtype=np.int64),
            "attention_mask": np.ones(len(source) + 1, dtype=np.int64),
            "scene_word_ids": encoded.word_ids,
            "scene_boxes": encoded.boxes,
        }
        if size := self.needs.get("scene_feature_size"):
            example["scene_features"] = take_rows(scene.features, encoded.sources, size)
        if encoded.layout is not None:
            example["scene_line_ids"] = encoded.layout.line_ids
            example["scene_layout"] = encoded.layout.given(words)
        if encoded.matches is not None:
            subword_counts = [*np.bincount(encoded.word_ids), *map(len, subwords), 1]
            example["match_features"] = encoded.matches.given(words).repeat(subword_counts, axis=0)
        if answer is not None:
            target = self.word_tokenizer.encode(answer)
            example["labels"] = example["target_ids"] = np.array([*target, eos], dtype=np.int64)
            example["copied"] = np.zeros(len(source) + 1, dtype=np.int64)
            example["copied"][[position for position in align(target, source) if position >= 0]] = 1
        return example

    def truncate(self, example: Example, max_length: int) -> Example:
        """Return `example` with at most `max_length` `input_ids`, less its last scene words or its question's end."""
        word_ids, length = example["scene_word_ids"], len(example["input_ids"])
        if length <= max_length:
            return example
        scene_length = max(0, len(word_ids) - (length - max_length))
        if scene_length:
            scene_length = int(np.searchsorted(word_ids, word_ids[scene_length]))  # back to the start of that word
        question = range(len(word_ids), length - 1)[: max_length - 1]
        kept = [*range(scene_length), *question, length - 1]
        tokens = {name: example[name][kept] for name in TOKEN_TENSORS if name in example}
        scene = {name: values[:scene_length] for name, values in example.items() if name.startswith("scene_")}
        return example | tokens | scene

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        """Return the (regions, subwords) ids of one picture's object `labels`, padded with -1."""
        encoded = [np.array(self.word_tokenizer.encode(label), dtype=np.int64) for label in labels]
        return pad_to_longest(encoded, NO_ID) if encoded else np.zeros((0, 1), dtype=np.int64)

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        """Turn one item of `model.predict` into an answer, with the spelling and boxes of `scene`."""
        encoded = self.encode_scene(scene)
        text, words = trace_answer(prediction, encoded.ids, encoded.word_ids.tolist(), scene.words, self.word_tokenizer)
        return Answer(text, prediction.score, scene.boxes_of(words), copied_words=len(words))


_ENCODED: WeakKeyDictionary[Scene, dict[tuple[WordTokenizer, bool, bool, int], EncodedScene]] = WeakKeyDictionary()
