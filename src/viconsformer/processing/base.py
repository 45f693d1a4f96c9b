"""What the processors share: taking questions and scenes, and encoding regions."""

import warnings
from collections.abc import Container, Iterable, Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, Self

import numpy as np
from transformers import BatchFeature, ProcessorMixin, TokenizersBackend

from ..core.answer import Answer, Prediction
from ..core.errors import InputCutWarning, InputError
from ..core.needs import SceneNeeds
from ..core.pages import page_with
from ..core.question import question_words
from ..core.scene import Regions, Scene
from ..hub.pushing import push_saved, save_and_push
from ..utils.versions import CHECKPOINT_FORMAT, check_format
from .padding import TOKEN_TENSORS, Example, pad_examples, take_rows

SceneLike = Scene | Mapping[str, Any]

_LETTERS_IN_A_TOKEN = 4  # roughly


def is_one_picture(images: Any) -> bool:
    """Return whether `images` is one picture, and not a list of them."""
    if isinstance(images, np.ndarray):
        return images.ndim < 4 and images.dtype.kind not in "OU"
    return isinstance(images, str | bytes | bytearray | memoryview) or not isinstance(images, Iterable)


def _check_lengths(padding: bool | str, truncation: bool | str | None, max_length: int | None, count: int) -> None:
    if padding not in (True, False, "longest", "max_length", "do_not_pad"):
        raise InputError(f"padding is {padding!r}. Give True, False or 'max_length'.")
    if padding in (False, "do_not_pad") and count > 1:
        raise InputError("several examples make a batch only with padding. Give padding=True, or one example.")
    if padding == "max_length" and max_length is None:
        raise InputError("padding='max_length' needs a length. Give max_length.")
    if truncation not in (None, True, False, "longest_first", "only_first", "do_not_truncate"):
        raise InputError(f"truncation is {truncation!r}. Give True or False.")
    if max_length is not None and max_length < 2:
        raise InputError(f"max_length is {max_length}. Give 2 or more.")


def _features_kept(regions: Regions, kept: np.ndarray, width: int) -> np.ndarray:
    """These are large, so they are copied only if some are left out."""
    if regions.features is not None and len(kept) == len(regions):
        return regions.features[:, :width]
    return take_rows(regions.features, kept, width)


class VQAProcessor(ProcessorMixin):
    """The base of all processors. A subclass encodes one example, and turns its model's predictions into answers.

    Args:
        tokenizer: the model's.
        needs: the fields of `SceneNeeds`.
        max_regions: of more regions or patches, the most confident are kept.
        format_version: of the checkpoint that it is loaded from.
    """

    tokenizer: TokenizersBackend

    def __init__(
        self, tokenizer: TokenizersBackend, needs: dict[str, Any], max_regions: int, format_version: int
    ) -> None:
        check_format("checkpoint", format_version, CHECKPOINT_FORMAT)
        super().__init__(tokenizer)
        self.needs = needs
        self.max_regions = max_regions
        self.format_version = CHECKPOINT_FORMAT

    @property
    def scene_needs(self) -> SceneNeeds:
        """The parts of a scene that the model reads."""
        return SceneNeeds(**self.needs)

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> Any:
        """Save this processor and its tokenizer in `save_directory`. `options` are those of transformers."""
        return save_and_push(super().save_pretrained, save_directory, options)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload this processor to `repo_id`. A new repository is private unless `private=False`."""
        return push_saved(self.save_pretrained, repo_id, **options)

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some of the constructor's arguments changed."""
        arguments = {name: getattr(self, name) for name in signature(type(self)).parameters}
        return type(self)(**arguments | changes)

    def __call__(
        self,
        text: str | Sequence[str],
        scenes: SceneLike | Sequence[SceneLike] | None = None,
        answers: str | Sequence[str] | None = None,
        images: Any = None,
        return_tensors: str | None = None,
        padding: bool | str = True,
        *,
        text_target: str | Sequence[str] | None = None,
        truncation: bool | str | None = None,
        max_length: int | None = None,
        pad_to_multiple_of: int | None = None,
    ) -> BatchFeature:
        """Make a model's input.

        Args:
            text: one question or several.
            scenes: a `Scene`, or a record of a scenes file, for each question; or one for all of them.
            answers: the right answers, to get `labels`.
            images: in place of `scenes`, pictures as paths, bytes, PIL images or arrays. See `read`.
            return_tensors: `"pt"` for torch tensors; NumPy arrays otherwise.
            padding: `True` pads to the batch's longest example, and `"max_length"` to `max_length`.
            text_target: the name that tokenizers give to `answers`.
            truncation: by default, and with `True`, scene text is cut at the processor's own limit and at
                `max_length`. With `False`, nothing is cut.
            max_length: the most `input_ids`. The end of the scene text is cut first, and the question last.
            pad_to_multiple_of: round the length of every sequence up to a multiple of this.

        Returns:
            The tensors that the model's `forward` documents.
        """
        if (images is None) == (scenes is None):
            raise InputError("give either images or scenes. Scene() stands for a picture in which nothing was found.")
        if answers is not None and text_target is not None:
            raise InputError("answers and text_target are the same thing. Give one of them.")
        questions, found = self.pair(text, self.read(images) if scenes is None else scenes)
        _check_lengths(padding, truncation, max_length, len(questions))
        given = text_target if answers is None else answers
        targets: Sequence[str | None] = [None] * len(questions)
        if given is not None:
            targets = [given] if isinstance(given, str) else given
        if len(targets) != len(questions):
            raise InputError(f"{len(questions)} questions but {len(targets)} answers. Give one for each.")

        truncates = truncation not in (False, "do_not_truncate")
        encoder = self if truncates else self.without_text_limit()
        needs = self.scene_needs
        examples = [encoder.example(*each, needs) for each in zip(questions, found, targets, strict=True)]
        if truncates and max_length is not None:
            examples = [self.truncate(example, max_length) for example in examples]
        length = max_length if padding == "max_length" else None
        return self.pad(examples, return_tensors, length=length or 0, multiple_of=pad_to_multiple_of or 1)

    def example(self, question: str, scene: Scene, answer: str | None, needs: SceneNeeds) -> Example:
        """Return the unpadded tensors of one `question` about `scene`, with labels if there is an `answer`."""
        if scene.later_pages:
            if answer is None:
                raise InputError(
                    f"this document has {len(scene.pages)} pages, and a model reads one at a time. "
                    "Give one of scene.pages, or call answer() or the pipeline, which choose the page."
                )
            scene = page_with(answer, scene)
        needs.check(scene)
        for part, count in self.cuts(scene, needs).items():
            if count:
                message = f"{count} {part} of a picture are past the processor's limit, and are left out."
                warnings.warn(message, InputCutWarning, stacklevel=1)
        example = self.encode(question, scene, answer)
        if needs.regions:
            example |= self._encode_regions(needs.regions_of(scene), needs)
        if needs.patch_feature_size:
            example |= self._encode_patches(scene.grid, needs)
        return example

    def pad(
        self, examples: Sequence[Example], return_tensors: str | None, length: int = 0, multiple_of: int = 1
    ) -> BatchFeature:
        """Stack `examples` into a batch. `length` is the least for `input_ids`; `multiple_of` rounds lengths up."""
        batch = pad_examples(examples, self.tokenizer.pad_token_id, length, multiple_of)
        return BatchFeature(batch, tensor_type=return_tensors)

    def read(self, images: Any, device: str = "cpu", leave_out: Container[str] = ()) -> list[Scene]:
        """Run this model's extractors. A picture that was just read is not read again.

        Args:
            images: one picture or several, as paths, bytes, PIL images or arrays. Each may be a PDF or a TIFF.
            device: where the extractors run.
            leave_out: any of `text`, `regions` and `grid` that the caller has already.

        Returns:
            A scene for each picture. That of a document has all its `pages`.
        """
        # The OCR's libraries are slow to import, and training from a store does not need them.
        from ..extractors.documents import shared_reader
        from ..extractors.reader import extractors_for

        reader = shared_reader(tuple(extractors_for(self.scene_needs, leave_out).items()), device)
        return reader([images] if is_one_picture(images) else list(images))

    def pair(self, text: str | Sequence[str], scenes: SceneLike | Sequence[SceneLike]) -> tuple[list[str], list[Scene]]:
        """Return the questions of `text` and one `Scene` for each, from one scene for all or one for each."""
        questions: list[Any] = [text] if isinstance(text, str) or not isinstance(text, Iterable) else list(text)
        given: list[Any] = [scenes] if isinstance(scenes, Scene | Mapping | str) else list(scenes)
        found = [scene if isinstance(scene, Scene) else Scene.from_dict(scene) for scene in given]
        if not questions or len(found) not in (1, len(questions)):
            raise InputError(f"{len(questions)} questions but {len(found)} scenes. Give one scene, or one for each.")
        return questions, found * (len(questions) // len(found))

    def regions_kept(self, regions: Regions) -> np.ndarray:
        """Return the indices of the `regions` that the model gets: at most `max_regions`, the most confident."""
        if len(regions) > self.max_regions and regions.scores is not None:
            return np.argsort(-regions.scores, kind="stable")[: self.max_regions]
        return np.arange(min(len(regions), self.max_regions))

    def _region_counts(self, scene: Scene, needs: SceneNeeds) -> tuple[int, int]:
        regions = len(needs.regions_of(scene)) if needs.regions else 0
        patches = len(scene.grid) if needs.use_patches else 0
        return regions, patches

    def cuts(self, scene: Scene, needs: SceneNeeds) -> dict[str, int]:
        """Return how many `words` and `regions` of a scene are past the limits, and are left out."""
        regions_cut = sum(max(0, count - self.max_regions) for count in self._region_counts(scene, needs))
        return {"words": self.words_cut(scene), "regions": regions_cut}

    def _encode_regions(self, regions: Regions, needs: SceneNeeds) -> Example:
        kept = self.regions_kept(regions)
        example = {"region_mask": np.ones(len(kept), dtype=np.int64)}
        if needs.region_feature_size:
            example["region_features"] = _features_kept(regions, kept, needs.region_feature_size)
        if needs.use_region_boxes:
            example["region_boxes"] = take_rows(regions.boxes, kept, 4)
        if needs.use_region_labels:
            labels = regions.labels or ()
            example["region_name_ids"] = self.encode_region_labels([labels[index] for index in kept])
        return example

    def _encode_patches(self, grid: Regions, needs: SceneNeeds) -> Example:
        kept = self.regions_kept(grid)
        return {
            "patch_mask": np.ones(len(kept), dtype=np.int64),
            "patch_features": _features_kept(grid, kept, needs.patch_feature_size),
            "patch_boxes": take_rows(grid.boxes, kept, 4),
        }

    def length(self, question: str, scene: Scene) -> int:
        """Return about how many positions an example takes, to batch it with others of its size."""
        needs = self.scene_needs

        def page_length(page: Scene) -> int:
            regions = sum(min(count, self.max_regions) for count in self._region_counts(page, needs))
            return regions + (self.count_tokens(page.texts) if needs.text else 0)

        return max(map(page_length, scene.pages)) + self.count_tokens([question])

    def count_tokens(self, texts: Sequence[str]) -> int:
        """Return about how many tokens `texts` take, without putting them in reading order."""
        return sum(map(len, texts)) // _LETTERS_IN_A_TOKEN

    def check_question(self, question: str) -> None:
        """Raise an `InputError` if this processor cannot encode `question`."""
        question_words(question)

    def words_cut(self, scene: Scene) -> int:
        """Return how many of the scene's last words are past the model's limit."""
        return 0

    def without_text_limit(self) -> Self:
        """Return a processor that cuts no scene text."""
        return self

    def truncate(self, example: Example, max_length: int) -> Example:
        """Return `example` with at most `max_length` `input_ids`."""
        return example | {name: example[name][:max_length] for name in TOKEN_TENSORS if name in example}

    def encode(self, question: str, scene: Scene, answer: str | None) -> Example:
        """Encode the text of one example. Override this to give a model a new input.

        Args:
            question: as it was typed.
            scene: one page.
            answer: the right answer, or `None` if no labels are wanted.

        Returns:
            NumPy arrays by the names under which the model takes them. They are padded afterwards.
        """
        raise NotImplementedError

    def encode_region_labels(self, labels: Sequence[str]) -> np.ndarray:
        """Return the `region_name_ids` of one picture's object `labels`."""
        raise NotImplementedError

    def to_answer(self, prediction: Prediction, scene: Scene) -> Answer:
        """Turn one item of `model.predict` into an answer about `scene`."""
        raise NotImplementedError
