"""All the checks, in order. Each imports what it needs, so that a missing package skips it alone."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import torch

from ..benchmark.cases import CPU_BATCH_SIZE, GPU_BATCH_SIZE, Settings
from ..benchmark.formatting import HEADER, format_row
from ..core.text import normalize
from ..devices import best_device, free_memory, has_native_bf16
from .environment import check_device
from .results import CannotCheckError, Result, expect, run_check

if TYPE_CHECKING:
    from .training import TrainingChecks

_LEAST_WORDS_READ = 0.6
_TIMED_CASES = ("one-drafts", "batch-drafts", "batch-greedy", "batch-beams", "training")
_BYTES_TO_TIME = {"cpu": 6 * 10**9, "cuda": 9 * 10**9}


class _Checks:
    def __init__(self, device: str, scratch: Path, use_cpu: bool) -> None:
        self._device, self._scratch, self._use_cpu = device, scratch, use_cpu

    @cached_property
    def _training(self) -> "TrainingChecks":
        from .training import TrainingChecks

        return TrainingChecks(self._device, self._scratch)

    def device(self) -> str:
        if self._use_cpu:
            raise CannotCheckError("--use_cpu leaves any GPU alone")
        return check_device(self._device)

    def fast_paths(self) -> str:
        from .arithmetic import check_fast_paths

        return check_fast_paths(self._device, self._scratch)

    def bf16(self) -> str:
        from .arithmetic import check_bf16

        return check_bf16(self._device, self._scratch)

    def learning(self) -> str:
        return self._training.learning()

    def resume(self) -> str:
        return self._training.resume()

    def processes(self) -> str:
        return self._training.processes()

    def ocr(self) -> str:
        if find_spec("rapidocr") is None:
            raise CannotCheckError("it needs rapidocr")
        from ..data.synthetic import draw, make_up
        from ..extractors.engines import OCR_NAME
        from ..extractors.reader import SceneReader

        rng, reader = Random(0), SceneReader({"text": OCR_NAME}, self._device)
        sign = make_up("shop", rng)
        (scene,) = reader.read_each([draw(sign, rng).copy])
        if isinstance(scene, Exception):
            raise scene
        drawn, read = (set(normalize(" ".join(each.texts)).split()) for each in (sign.scene, scene))
        share = len(drawn & read) / len(drawn)
        return expect(share >= _LEAST_WORDS_READ, f"{reader.describe()} read {share:.0%} of a sign's words")

    def speed(self) -> str:
        from ..benchmark.measuring import benchmark

        device = torch.device(self._device)
        if free_memory(device) < (needed := _BYTES_TO_TIME[device.type]):
            raise CannotCheckError(f"a model of ViT5-base's size needs {needed // 10**9} GB of free memory")
        on_cpu = device.type == "cpu"
        settings = Settings(
            cases=_TIMED_CASES,
            precisions=("bf16" if has_native_bf16(device) else "float32",),
            rounds=1 if on_cpu else 3,
            batch_size=CPU_BATCH_SIZE if on_cpu else GPU_BATCH_SIZE,
            device=self._device,
            threads=torch.get_num_threads(),
            memory=False,
            padded=False,
        )
        title = f"questions in batches of {settings.batch_size}: drafts with the starter, the rest at ViT5-base's size"
        return "\n".join([title, HEADER, *map(format_row, benchmark(settings))])


def run_checks(names: Sequence[str], use_cpu: bool = False) -> Iterator[Result]:
    """Run the checks of these `names`, on any GPU unless `use_cpu`, and give each result as it comes."""
    with TemporaryDirectory() as scratch:
        checks = _Checks("cpu" if use_cpu else best_device(), Path(scratch), use_cpu)
        for name in names:
            yield run_check(name, getattr(checks, name))
