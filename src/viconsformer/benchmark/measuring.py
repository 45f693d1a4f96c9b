"""Timing the sides of each case in turn."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import torch

from ..devices import has_native_bf16
from ..inference.checkpoints import load_checkpoint
from ..inference.precision import fastest_precision
from ..models.common.searching import covered_search, fast_search
from .cases import BASELINE, CASES, Case, Settings, Side
from .memory import peak_megabytes
from .running import load_side, make_work
from .workloads import Batch, make_batches, save_random_model


def _precisions(case: Case, device: torch.device) -> dict[str, str]:
    in_training = "bf16" if has_native_bf16(device) else "float32"
    return {"float32": "float32", "fastest": in_training if case.trains else fastest_precision(device)}


@torch.no_grad()
def _acceptance(model: Any, batches: list[Batch]) -> float:
    """The share of guessed tokens that greedy search kept."""
    search, drafters = covered_search(model, {"num_beams": 1}), []
    if search is None:
        return 0.0
    for batch in batches:
        encoding = model.encode(model.fuse(**{name: values.to(model.device) for name, values in batch.items()}))
        drafters += encoding.drafters()
        fast_search(model, encoding, search, drafters[-1:])
    return sum(each.accepted for each in drafters) / max(1, sum(each.guessed for each in drafters))


def _measure(folder: str, case: Case, settings: Settings) -> Iterator[dict[str, Any]]:
    device, batches = settings.device, make_batches(case, settings)
    precisions = _precisions(case, torch.device(device))
    sides = [BASELINE, *(Side(name, each) for each in dict.fromkeys(precisions.values()) for name in ("stock", "ours"))]
    memory = {side: peak_megabytes(folder, case, side, settings) for side in sides if side.name != "stock"}
    models = {side: load_side(folder, case, side, device) for side in sides}
    works = {side: make_work(models[side], case, side, device) for side in sides}
    seconds = {side: [0.0] * (1 + settings.rounds) for side in sides}
    answers: dict[Side, list[Any]] = {}
    for turn in range(1 + settings.rounds):
        answers = {side: [] for side in sides}
        for batch in batches if turn else batches[:1]:  # the first turn warms up
            for side in sides if turn % 2 else reversed(sides):
                start = perf_counter()
                answers[side] += works[side](batch)
                if device != "cpu":
                    torch.accelerator.synchronize()
                seconds[side][turn] += (perf_counter() - start) / len(batches)

    for mode, precision in precisions.items():
        ours = Side("ours", precision)
        to_baseline, to_stock = (
            [theirs / own for theirs, own in zip(seconds[side][1:], seconds[ours][1:], strict=True)]
            for side in (BASELINE, Side("stock", precision))
        )
        row: dict[str, Any] = {
            "mode": mode,
            "precision": precision,
            "ratio": median(to_baseline),
            "lowest_ratio": min(to_baseline),
            "highest_ratio": max(to_baseline),
            "ratio_to_stock": median(to_stock),
            "seconds": median(seconds[ours][1:]),
            "baseline_seconds": median(seconds[BASELINE][1:]),
            "peak_mb": memory[ours],
            "baseline_peak_mb": memory[BASELINE],
        }
        if not case.trains:
            row["same_answers"] = mean(a == b for a, b in zip(answers[ours], answers[BASELINE], strict=True))
        if case.model == "trained":
            row["acceptance"] = _acceptance(models[ours], batches)
        yield row


def benchmark(settings: Settings) -> Iterator[dict[str, Any]]:
    """Give two rows for each case: in float32, and in the fastest mode of the device."""
    torch.set_num_threads(settings.threads)
    with TemporaryDirectory() as scratch:
        folders = {}
        for name in dict.fromkeys(CASES[case].model for case in settings.cases):
            if name == "trained":
                make_batches(CASES["one-drafts"], settings)  # bad data is refused before the slow part
                folders[name] = load_checkpoint(settings.model)[0].name_or_path
            else:
                folders[name] = str(Path(scratch, name))
                save_random_model(name, settings.tiny, Path(folders[name]))
        for name in settings.cases:
            for row in _measure(folders[CASES[name].model], CASES[name], settings):
                yield {"case": name, **row, "device": settings.device, "threads": settings.threads}
