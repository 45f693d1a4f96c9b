"""What the processors share: taking questions and scenes, regions, and padding."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, Self

import numpy as np
from transformers import BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from ..core.answer import Answer, Prediction
from ..core.errors import InputCutWarning, InputError
from ..core.needs import SceneNeeds
from ..core.question import question_words
from ..core.scene import Regions, Scene
from ..hub.pushing import push_saved, save_and_push
from ..utils.versions import CHECKPOINT_FORMAT, check_format

IGNORED = -100  # the label that transformers leaves out of a loss

Example = dict[str, np.ndarray]
SceneLike = Scene | Mapping[str, Any]


def is_one_picture(images: Any) -> bool:
    if isinstance(images, np.ndarray):
        return images.ndim < 4 and images.dtype.kind not in "OU"
    return isinstance(images, str | bytes | bytearray | memoryview) or not isinstance(images, Iterable)


def pad_to_longest(arrays: Sequence[np.ndarray], value: int = 0) -> np.ndarray:
    """Stack arrays of different shapes. Every axis keeps one place, so that an empty part still runs its layers."""
    shape = [max(1, *sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
    batch = np.full((len(arrays), *shape), value, dtype=arrays[0].dtype)
    for row, array in enumerate(arrays):
        place: tuple[Any, ...] = row, *map(slice, array.shape)
        batch[place] = array
    return batch


class VQAProcessor(ProcessorMixin):
    """A subclass encodes one example, and turns its model's predictions into answers."""

    tokenizer: PreTrainedTokenizerFast

    def __init__(
        self, tokenizer: PreTrainedTokenizerFast, needs: dict[str, Any], max_regions: int, format_version: int
    ) -> None:
        check_format("checkpoint", format_version, CHECKPOINT_FORMAT)
        super().__init__(tokenizer)
        self.needs, self.max_regions, self.format_version = needs, max_regions, format_version

    @property
    def scene_needs(self) -> SceneNeeds:
        return SceneNeeds(**self.needs)

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> Any:
        return save_and_push(super().save_pretrained, save_directory, options)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload this processor. A new repository is private unless `private=False`."""
        return push_saved(self.save_pretrained, repo_id, **options)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        return type(self)(**{name: getattr(self, name) for name in signature(type(self)).parameters} | changes)

    def __call__(
        self,
        text: str | Sequence[str],
        scenes: SceneLike | Sequence[SceneLike] | None = None,
        answers: str | Sequence[str] | None = None,
        images: Any = None,
        return_tensors: str | None = None,
        padding: bool | str = True,
    ) -> BatchFeature:
        """Make a model's input.

        Args:
            text: one question or several.
            scenes: a `Scene`, or a record of a scenes file, for each question; or one for all of them.
            answers: the right answers, to get `labels`.
            images: in place of `scenes`, pictures as paths, bytes, PIL images or arrays. See `read`.
            return_tensors: `"pt"` for torch tensors; NumPy arrays otherwise.
            padding: a batch is always padded to its longest example.
        """
        if padding not in (True, "longest"):
            raise InputError(f"padding={padding!r} is not offered. A batch is padded to its longest example.")
        if (images is None) == (scenes is None):
            raise InputError("give either images or scenes. Scene() stands for a picture in which nothing was found.")
        questions, found = self.pair(text, self.read(images) if scenes is None else scenes)
        targets = [answers] if isinstance(answers, str) else [None] * len(questions) if answers is None else answers
        if len(targets) != len(questions):
            raise InputError(f"{len(questions)} questions but {len(targets)} answers. Give one for each.")
        needs = self.scene_needs
        return self.pad(
            [self.example(*each, needs) for each in zip(questions, found, targets, strict=True)], return_tensors
        )

    def example(self, question: str, scene: Scene, answer: str | None, needs: SceneNeeds) -> Example:
        needs.check(scene)
        for part, count in self.cuts(scene, needs).items():
            if count:
                message = f"{count} {part} of a picture are past the processor's limit, and are left out."
                warnings.warn(message, InputCutWarning, stacklevel=1)
        return self.encode(question, scene, answer) | self._encode_regions(scene, needs)

    def pad(self, examples: Sequence[Example], return_tensors: str | None) -> BatchFeature:
        fills = {"input_ids": self.tokenizer.pad_token_id, "labels": IGNORED}
        batch = {
            name: pad_to_longest([example[name] for example in examples], fills.get(name, -name.endswith("_ids")))
            for name in examples[0]
        }
        return BatchFeature(batch, tensor_type=return_tensors)

    def read(self, images: Any, device: str = "cpu") -> list[Scene]:
        """Run this model's extractors on one picture or several. A picture that was just read is not read again."""
        from ..extractors.reader import extractors_for, shared_reader

        reader = shared_reader(tuple(extractors_for(self.scene_needs).items()), device)
        return reader([images] if is_one_picture(images) else list(images))

    def pair(self, text: str | Sequence[str], scenes: SceneLike | Sequence[SceneLike]) -> tuple[list[str], list[Scene]]:
        """One scene for each question."""
        questions: list[Any] = [text] if isinstance(text, str) or not isinstance(text, Iterable) else list(text)
        given: list[Any] = [scenes] if isinstance(scenes, Scene | Mapping | str) else list(scenes)
        found = [scene if isinstance(scene, Scene) else Scene.from_dict(scene) for scene in given]
        if not questions or len(found) not in (1, len(questions)):
            raise InputError(f"{len(questions)} questions but {len(found)} scenes. Give one scene, or one for each.")
        return questions, found * (len(questions) // len(found))

    def regions_kept(self, regions: Regions) -> np.ndarray:
        if len(regions) > self.max_regions and regions.scores is not None:
            return np.argsort(-regions.scores, kind="stable")[: self.max_regions]
        return np.arange(min(len(regions), self.max_regions))

    def cuts(self, scene: Scene, needs: SceneNeeds) -> dict[str, int]:
        """How much of a scene is left out."""
        regions = len(needs.regions_of(scene)) if needs.regions else 0
        return {"words": self.words_cut(scene), "regions": max(0, regions - self.max_regions)}

    def _encode_regions(self, scene: Scene, needs: SceneNeeds) -> Example:
        if not needs.regions:
            return {}
        regions = needs.regions_of(scene)
        kept = self.regions_kept(regions)
        example = {"region_mask": np.ones(len(kept), dtype=np.int64)}
        if needs.region_feature_size:
            example["region_features"] = take_rows(regions.features, kept, needs.region_feature_size)
        if needs.use_region_boxes:
            example["region_boxes"] = take_rows(regions.boxes, kept, 4)
        if needs.use_region_labels:
            labels = regions.labels or ()
            example["region_name_ids"] = self.encode_region_labels([labels[index] for index in kept])
        return example

    def length(self, question: str, scene: Scene) -> int:
        """About how many positions an example takes, to batch it with others of its size."""
        needs = self.scene_needs
        regions = min(len(needs.regions_of(scene)), self.max_regions) if needs.regions else 0
        return regions + len(question) // 4

    def check_question(self, question: str) -> None:
        question_words(question)

    def words_cut(self, scene: Scene) -> int:
        """How many of the scene's last words are past the model's limit."""
        return 0

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        raise NotImplementedError

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        raise NotImplementedError

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        """Turn one item of `model.predict` into an answer."""
        raise NotImplementedError


def take_rows(values: np.ndarray | None, rows: np.ndarray, width: int) -> np.ndarray:
    return np.zeros((0, width), dtype=np.float32) if values is None else values[rows, :width]
