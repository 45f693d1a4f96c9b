"""From rows of a data set to a batch."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.errors import InputError
from ..core.scene_set import SceneSet
from ..utils.cache import LRUCache, scene_bytes
from .base import SceneLike, VQAProcessor

Row = Mapping[str, Any]


def first_answer(row: Row) -> str | None:
    """Return the answer to train on, from a row's `answers` or `answer`, or `None` if it has neither."""
    answers = row.get("answers", row.get("answer"))
    if answers is None or isinstance(answers, str):
        return answers
    return answers[0] if len(answers) else None


def picture_of(row: Row) -> Any:
    """Return a row's `image`. `datasets` gives an undecoded one as its bytes and its path."""
    image = row["image"]
    if isinstance(image, Mapping) and image.keys() == {"bytes", "path"}:
        return image["bytes"] or image["path"]
    return image


class VQACollator:
    """Turns rows into a model's input. Give it to `Trainer` or to a `DataLoader`.

    A row has a `question`, and for training `answers`, of which the first is the label, or one `answer`. Its scene is
    looked up in `scenes` by its `image_id`. Without `scenes`, it has its own `scene`, or an `image` to read.

    Args:
        processor: the model's.
        scenes: from `load_scenes`. For many pictures, extract them once into a store and give that: an `image` is read
            again in each process and each run.
        cache_bytes: the memory for the scenes that were read from an `image`, so that later epochs do not read them
            again. The default holds the text of about 20,000 photos. Each worker of a `DataLoader` has its own, which
            outlasts an epoch only with `persistent_workers`.

    Examples:
        >>> from viconsformer import ViConsFormerProcessor, VQACollator, starter_path
        >>> processor = ViConsFormerProcessor.from_pretrained(starter_path())
        >>> rows = [{"image": "examples/shop.jpg", "question": "Quán tên gì?", "answers": ["Ngân My"]}]
        >>> processor.decode(VQACollator(processor)(rows)["labels"][0])
        'ngân my</s>'
    """

    def __init__(
        self, processor: VQAProcessor, scenes: SceneSet | None = None, cache_bytes: int = 2_000_000_000
    ) -> None:
        self.processor = processor
        self.scenes = scenes
        self._memory = LRUCache(cache_bytes, size_of=scene_bytes)

    def scenes_of(self, rows: Sequence[Row]) -> list[SceneLike]:
        """Return the scene of each of `rows`."""
        if self.scenes is not None:
            return [self.scenes.find(row["image_id"], row.get("file_name", "")) for row in rows]
        unread = [row for row in rows if row.get("scene") is None]
        if not unread:
            return [row["scene"] for row in rows]
        from ..extractors.memory import read_once  # only pictures need Pillow

        if any(row.get("image") is None for row in unread):
            raise InputError("a row has no scene and no image. Add one of them, or give VQACollator the scenes.")
        read = iter(read_once([picture_of(row) for row in unread], self.processor.read, self._memory))
        return [next(read) if row.get("scene") is None else row["scene"] for row in rows]

    def __call__(self, rows: Sequence[Row]) -> dict[str, Any]:
        """Return the torch tensors of `rows`, with `labels` if all of them have an answer."""
        if "question" not in rows[0]:
            raise InputError("the rows have no question. With Trainer, set remove_unused_columns=False.")
        answers: Any = [first_answer(row) for row in rows]
        batch = self.processor(
            text=[row["question"] for row in rows],
            scenes=self.scenes_of(rows),
            answers=None if None in answers else answers,
            return_tensors="pt",
        )
        return dict(batch)
