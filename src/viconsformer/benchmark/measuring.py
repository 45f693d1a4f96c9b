"""Timing the sides of each case in turn."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import torch

from ..core.errors import InputError
from ..devices import has_native_bf16
from ..inference.checkpoints import load_checkpoint
from ..inference.precision import fastest_precision
from ..models.common.searching import covered_search, fast_search
from .cases import CASES, OURS, PADDED, SIDES, STOCK, Case, Settings
from .memory import peak_megabytes
from .running import Work, load_work
from .workloads import Batch, make_batches, save_random_model


def native_precisions(device: torch.device) -> list[str]:
    """Return the precisions that `device` has instructions for."""
    bf16 = ["bf16"] if has_native_bf16(device) else []
    return list(dict.fromkeys(["float32", *bf16, fastest_precision(device)]))


@torch.no_grad()
def _acceptance(model: Any, batches: list[Batch]) -> float:
    """The share of guessed tokens that greedy search kept."""
    search, drafters = covered_search(model.set_fast(True), {"num_beams": 1}), []
    if search is None:
        return 0.0
    for batch in batches:
        encoding = model.encode(model.fuse(**{name: values.to(model.device) for name, values in batch.items()}))
        of_batch = encoding.drafters()
        fast_search(model, encoding, search, of_batch)
        drafters += of_batch
    return sum(each.accepted for each in drafters) / max(1, sum(each.guessed for each in drafters))


def _time_rounds(
    work: Work, batches: list[Batch], settings: Settings
) -> tuple[dict[str, list[float]], dict[str, list[Any]]]:
    """For each side, the seconds of all the batches in each round, and its answers."""
    sides = SIDES if settings.padded else (STOCK, OURS)
    on_gpu = settings.device != "cpu"
    for batch in batches if on_gpu else batches[:1]:  # a GPU chooses its kernels for each new shape
        for side in sides:
            work(batch, side)

    seconds = {side: [0.0] * settings.rounds for side in sides}
    answers: dict[str, list[Any]] = {side: [] for side in sides}
    for turn in range(settings.rounds):
        for batch in batches:
            for side in reversed(sides) if turn % 2 else sides:
                work.take_side(side)
                start = perf_counter()
                answers[side] += work.run(batch)
                seconds[side][turn] += perf_counter() - start
    return seconds, answers


def _measure(folder: str, case: Case, precision: str, settings: Settings) -> dict[str, Any]:
    batches = make_batches(case, settings)
    memory = {side: peak_megabytes(folder, case, side, precision, settings) for side in (STOCK, OURS)}
    work = load_work(folder, case, precision, settings.device)
    seconds, answers = _time_rounds(work, batches, settings)

    def ratios_to(side: str) -> list[float]:
        return [theirs / own for theirs, own in zip(seconds[side], seconds[OURS], strict=True)]

    questions = sum(len(batch["input_ids"]) for batch in batches)
    row: dict[str, Any] = {
        "precision": precision,
        "ratio": median(ratios_to(STOCK)),
        "lowest_ratio": min(ratios_to(STOCK)),
        "highest_ratio": max(ratios_to(STOCK)),
        "ratio_to_padded": median(ratios_to(PADDED)) if settings.padded else None,
        "per_second": questions / median(seconds[OURS]),
        "stock_per_second": questions / median(seconds[STOCK]),
        "peak_mb": memory[OURS],
        "stock_peak_mb": memory[STOCK],
    }
    if not case.trains:
        row["same_answers"] = mean(ours == stock for ours, stock in zip(answers[OURS], answers[STOCK], strict=True))
    if case.model == "trained":
        row["acceptance"] = _acceptance(work.model, batches)
    return row


def benchmark(settings: Settings) -> Iterator[dict[str, Any]]:
    """Give a row for each case in each precision. Nothing trains in int8."""
    torch.set_num_threads(settings.threads)
    native = native_precisions(torch.device(settings.device))
    if "int8" in settings.precisions and "int8" not in native:
        raise InputError("int8 needs an x86 CPU. Leave it out of --precisions, or add --device cpu.")
    with TemporaryDirectory() as scratch:
        folders = {}
        for name in dict.fromkeys(CASES[case].model for case in settings.cases):
            if name == "trained":
                make_batches(CASES["one-drafts"], settings)  # bad data is refused before the slow part
                folders[name] = load_checkpoint(settings.model)[0].name_or_path
            else:
                folders[name] = str(Path(scratch, name))
                save_random_model(name, settings.tiny, Path(folders[name]), settings.device)
        for name in settings.cases:
            case = CASES[name]
            for precision in settings.precisions or native:
                if not (case.trains and precision == "int8"):
                    row = _measure(folders[case.model], case, precision, settings)
                    yield {"case": name, **row, "device": settings.device, "threads": settings.threads}
