"""The training examples of each epoch."""

from collections.abc import Sequence
from random import Random
from typing import Any

from torch.utils.data import Dataset

from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.augmentation import Augmenter

_BATCHES_SORTED_TOGETHER = 16


def _draw(weights: Sequence[float], rng: Random) -> list[int]:
    """The indices of one epoch's examples. Every epoch has as many, and a fraction takes another share in each."""
    drawn = []
    for weight in sorted(set(weights)):
        indices = [index for index, own in enumerate(weights) if own == weight]
        times, rest = divmod(max(1, round(weight * len(indices))), len(indices))
        drawn += indices * times + rng.sample(indices, rest)
    return drawn


class EpochExamples(Dataset[dict[str, Any]]):
    """Shuffles and augments by seed, epoch and example alone, and is read in sequence.

    Each run of `batch_size` items is one update. So updates are the same on any number of devices and workers,
    and after resuming. The last one is filled up with other examples of the epoch.

    Args:
        questions: the training split.
        scenes: their scenes.
        batch_size: examples in one update, over all devices.
        seed: the run's.
        lengths: of each question's example. With them, examples of like length share a batch.
        augmenter: changes each example as it is read.
        pages: for each example, the index of the one page that it shows. By default it has them all.
        weights: how many times each example is in an epoch, on average. By default, once.
    """

    def __init__(
        self,
        questions: Sequence[Question],
        scenes: SceneSet,
        batch_size: int,
        seed: int,
        lengths: Sequence[int] | None = None,
        augmenter: Augmenter | None = None,
        pages: Sequence[int] | None = None,
        weights: Sequence[float] | None = None,
    ) -> None:
        self.questions = questions
        self.scenes = scenes
        self.batch_size = batch_size
        self.seed = seed
        self.lengths = lengths
        self.augmenter = augmenter
        self.pages = pages
        self.weights = weights
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        """Put the examples in an epoch's order. `Trainer`'s data loader calls this.

        Args:
            epoch: from 0.
        """
        rng = Random(f"{self.seed}/{epoch}")
        drawn = range(len(self.questions)) if self.weights is None else _draw(self.weights, rng)
        order = rng.sample(drawn, len(drawn))
        order += rng.choices(order, k=-len(order) % self.batch_size)
        self.epoch = epoch
        self.order = order if self.lengths is None else self._group_by_length(order, self.lengths, rng)

    def _group_by_length(self, order: list[int], lengths: Sequence[int], rng: Random) -> list[int]:
        # Without the noise, all questions on one picture would meet in one batch.
        noisy_lengths = [length * rng.uniform(0.9, 1.1) for length in lengths]
        pool_size = self.batch_size * _BATCHES_SORTED_TOGETHER
        batches = []
        for pool_start in range(0, len(order), pool_size):
            pool = sorted(order[pool_start : pool_start + pool_size], key=noisy_lengths.__getitem__)
            batches += [pool[start : start + self.batch_size] for start in range(0, len(pool), self.batch_size)]
        return [index for batch in rng.sample(batches, len(batches)) for index in batch]

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, position: int) -> dict[str, Any]:
        index = self.order[position]
        question = self.questions[index]
        seed = f"{self.seed}/{self.epoch}/{index}"
        if self.weights is not None:
            seed += f"/{position}"  # so that the copies of an example are augmented differently
        if self.augmenter is None:
            scene, answer = self.scenes.find(*question.picture), question.answers[0]
        else:
            scene, answer = self.augmenter(question, Random(seed))
        if self.pages is not None:
            scene = scene.pages[self.pages[index]]
        return {"question": question.question, "scene": scene, "answers": [answer], "seed": seed}
