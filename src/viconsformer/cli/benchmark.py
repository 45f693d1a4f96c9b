"""Time this package against stock transformers and rapidocr, with the same inputs and threads."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..benchmark.cases import CASES, CPU_BATCH_SIZE, GPU_BATCH_SIZE, Settings
from ..benchmark.formatting import HEADER, format_row
from ..utils.logging import get_logger
from .shared import positive, quieten_transformers

logger = get_logger(__name__)

_READING = "reading"  # the OCR's case
_ALL_CASES = (*CASES, _READING)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cases", nargs="+", choices=_ALL_CASES, metavar="CASE", help=f"some of: {', '.join(_ALL_CASES)}"
    )
    parser.add_argument("--rounds", type=positive, help=f"timed turns of each side (default: {Settings.rounds})")
    parser.add_argument("--device", help="cpu or cuda:N (default: a GPU if there is one)")
    parser.add_argument(
        "--precisions", nargs="+", choices=("float32", "bf16", "int8"), help="default: all that the device has"
    )
    parser.add_argument(
        "--batch_size", type=positive, help=f"ViConsFormer's (default: {CPU_BATCH_SIZE}, and {GPU_BATCH_SIZE} on a GPU)"
    )
    parser.add_argument("--regions", type=positive, help="give each picture this many, in place of real counts")
    parser.add_argument("--answer_tokens", type=positive, help="give each answer this many, in place of real lengths")
    parser.add_argument("--model", help=f"the trained model that drafts (default: {Settings.model})")
    parser.add_argument("--data", metavar="DIR", help="its dev questions and scenes (default: made-up signs)")
    parser.add_argument(
        "--photos",
        nargs="+",
        type=Path,
        metavar="DIR",
        help="the pictures that `reading` reads (default: made-up signs)",
    )
    parser.add_argument("--threads", type=positive, help="default: torch's own")
    parser.add_argument("--tiny", action="store_true", help="use tiny random models, to see that it runs")
    parser.add_argument("--no_memory", dest="memory", action="store_false", help="do not measure peak memory")
    parser.add_argument("--no_padded", dest="padded", action="store_false", help="do not time the authors' padding")
    parser.add_argument("--json", action="store_true")


def _chosen_cases(arguments: Namespace) -> tuple[str, ...]:
    if arguments.cases:
        return tuple(arguments.cases)
    if find_spec("rapidocr") is None:
        logger.warning(f"The case `{_READING}` is left out, since rapidocr is not installed.")
        return tuple(CASES)
    return _ALL_CASES


def _settings(arguments: Namespace, cases: tuple[str, ...]) -> Settings:
    import torch

    from ..devices import best_device, usable_device

    device = str(usable_device(arguments.device)) if arguments.device else best_device()
    batch_size = CPU_BATCH_SIZE if device == "cpu" else GPU_BATCH_SIZE
    defaults: dict[str, Any] = {"threads": torch.get_num_threads(), "batch_size": batch_size}
    given = {each.name: value for each in fields(Settings) if (value := vars(arguments).get(each.name)) is not None}
    given |= {"device": device, "cases": tuple(case for case in cases if case != _READING)}
    return Settings(**defaults | given)


def _rows(arguments: Namespace) -> Iterator[dict[str, Any]]:
    from ..benchmark.measuring import benchmark

    quieten_transformers()
    cases = _chosen_cases(arguments)
    settings = _settings(arguments, cases)
    if _READING not in cases:
        yield from benchmark(settings)
        return
    from ..benchmark.reading import pictures_to_time, time_reading

    pictures = pictures_to_time(arguments.photos or (), settings.tiny)  # a bad folder is refused before the slow part
    yield from benchmark(settings)
    yield time_reading(pictures, settings.rounds, settings.threads)


def run(arguments: Namespace) -> None:
    rows = _rows(arguments)
    if arguments.json:
        print(json.dumps(list(rows), indent=1))
        return
    print(HEADER)
    for row in rows:
        print(format_row(row), flush=True)
