"""From rows of a data set to a batch."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.errors import InputError
from ..core.scene_set import SceneSet
from .base import VQAProcessor


class VQACollator:
    """Turn rows of `load_questions` into a model's input. Give it to `Trainer` or to a `DataLoader`.

    A row's scene is its own `scene`, or else is looked up in `scenes`. Its first answer is the label.
    """

    def __init__(self, processor: VQAProcessor, scenes: SceneSet | None = None) -> None:
        self.processor, self.scenes = processor, scenes

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        if "question" not in rows[0]:
            raise InputError("the rows have no question. With Trainer, set remove_unused_columns=False.")
        scenes = [
            row["scene"] if self.scenes is None else self.scenes.find(row["image_id"], row.get("file_name", ""))
            for row in rows
        ]
        answers = [row["answers"][0] for row in rows] if all(row.get("answers") for row in rows) else None
        text = [row["question"] for row in rows]
        return dict(self.processor(text=text, scenes=scenes, answers=answers, return_tensors="pt"))
