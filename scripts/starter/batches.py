"""An endless stream of training batches, made by worker processes, so that no example is stored or seen twice."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from mixture import Mixture
from torch.utils.data import DataLoader, Dataset, IterableDataset

from viconsformer import ViConsFormerProcessor, VQACollator

Batch = dict[str, Any]
BATCHES_IN_A_POOL = 25
_MOST_POOLS = 10**6


class Pools(Dataset[list[Batch]]):
    """Each item is a few batches, sorted among themselves by length. It depends on the seed and its number alone."""

    def __init__(self, mixture: Mixture, processor: ViConsFormerProcessor, batch_size: int, seed: int) -> None:
        self._mixture = mixture
        self._processor = processor
        self._batch_size = batch_size
        self._seed = seed

    def __getitem__(self, number: int) -> list[Batch]:
        rng = Random(f"{self._seed}/{number}")
        size = BATCHES_IN_A_POOL * self._batch_size
        rows: list[dict[str, Any]] = []
        while len(rows) < size:
            scene, asked = self._mixture.picture(rng)
            rows += [{"question": question, "scene": scene, "answer": answer} for question, answer, _ in asked]
        rows = sorted(rows[:size], key=lambda row: len(self._processor.encode_scene(row["scene"]).ids))
        collate = VQACollator(self._processor)
        batches = [collate(rows[start : start + self._batch_size]) for start in range(0, size, self._batch_size)]
        return rng.sample(batches, len(batches))


class Batches(IterableDataset[Batch]):
    """The batches of `pools`, from `first_step` on. They are the same for any number of `workers`."""

    def __init__(self, pools: Pools, first_step: int, workers: int, pin_memory: bool = False) -> None:
        self._pools = pools
        self._first_step = first_step
        self._workers = workers
        self._pin_memory = pin_memory

    def __iter__(self) -> Iterator[Batch]:
        first_pool, done = divmod(self._first_step, BATCHES_IN_A_POOL)
        loader = DataLoader(
            self._pools,
            batch_size=None,
            sampler=range(first_pool, _MOST_POOLS),
            num_workers=self._workers,
            multiprocessing_context="fork" if self._workers else None,  # they inherit the loaded data sets
            pin_memory=self._pin_memory,
        )
        return islice(chain.from_iterable(loader), done, None)
