"""The training examples of each epoch."""

from collections.abc import Sequence
from random import Random
from typing import Any

from torch.utils.data import Dataset

from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.augmentation import Augmenter

_BATCHES_SORTED_TOGETHER = 16


class EpochExamples(Dataset[dict[str, Any]]):
    """Shuffles and augments by seed, epoch and example alone, and is read in sequence.

    Each run of `batch_size` items is one update. So updates are the same on any number of devices and workers,
    and after resuming. The last one is filled up with other examples of the epoch.
    """

    def __init__(
        self,
        questions: Sequence[Question],
        scenes: SceneSet,
        batch_size: int,
        seed: int,
        lengths: Sequence[int] | None = None,
        augmenter: Augmenter | None = None,
    ) -> None:
        self.questions, self.scenes, self.augmenter = questions, scenes, augmenter
        self.batch_size, self.seed, self.lengths = batch_size, seed, lengths
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        rng, size = Random(f"{self.seed}/{epoch}"), self.batch_size
        order = rng.sample(range(len(self.questions)), len(self.questions))
        order += rng.choices(order, k=-len(order) % size)
        if self.lengths is not None:
            # Without the noise, all questions on one picture would meet in one batch.
            keys = [length * rng.uniform(0.9, 1.1) for length in self.lengths]
            pool = size * _BATCHES_SORTED_TOGETHER
            pools = (sorted(order[start : start + pool], key=keys.__getitem__) for start in range(0, len(order), pool))
            batches = [part[start : start + size] for part in pools for start in range(0, len(part), size)]
            order = [index for batch in rng.sample(batches, len(batches)) for index in batch]
        self.epoch, self.order = epoch, order

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, position: int) -> dict[str, Any]:
        index = self.order[position]
        question = self.questions[index]
        seed = f"{self.seed}/{self.epoch}/{index}"
        if self.augmenter is None:
            scene, answer = self.scenes.find(question.image_id, question.file_name), question.answers[0]
        else:
            scene, answer = self.augmenter(question, Random(seed))
        return {"question": question.question, "scene": scene, "answers": [answer], "seed": seed}
