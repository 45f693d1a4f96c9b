"""Time this package against stock transformers and rapidocr, with the same inputs and threads."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..benchmark.cases import CASES, Settings
from .shared import positive, quieten_transformers

_READING = "reading"  # the OCR's case
_ALL_CASES = (*CASES, _READING)
_LINE = "{:14} {:8} {:10} {:>20} {:>9} {:>9} {:>14}  {}"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cases", nargs="+", choices=_ALL_CASES, metavar="CASE", help=f"some of: {', '.join(_ALL_CASES)}"
    )
    parser.add_argument("--rounds", type=positive, help=f"timed turns of each side (default: {Settings.rounds})")
    parser.add_argument("--batch_size", type=positive, help=f"ViConsFormer's (default: {Settings.batch_size})")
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
    parser.add_argument("--json", action="store_true")


def _format(row: dict[str, Any]) -> str:
    shares = [f"{name.replace('_', ' ')} {row[name]:.0%}" for name in ("same_answers", "acceptance") if name in row]
    return _LINE.format(
        *(row[name] for name in ("case", "mode", "precision")),
        f"{row['ratio']:.2f}x ({row['lowest_ratio']:.2f}-{row['highest_ratio']:.2f})",
        f"{row['ratio_to_stock']:.2f}x",
        f"{row['seconds']:.3f}",
        f"{row['peak_mb']} / {row['baseline_peak_mb']}" if row["peak_mb"] else "",
        ", ".join(shares),
    )


def _rows(arguments: Namespace) -> Iterator[dict[str, Any]]:
    import torch

    from ..benchmark.measuring import benchmark
    from ..benchmark.reading import pictures_to_time, time_reading
    from ..devices import best_device

    quieten_transformers()
    given = {each.name: value for each in fields(Settings) if (value := vars(arguments).get(each.name)) is not None}
    defaults: dict[str, Any] = {"device": best_device(), "threads": torch.get_num_threads()}
    cases = arguments.cases or _ALL_CASES
    given["cases"] = tuple(case for case in cases if case != _READING)
    settings = Settings(**defaults | given)
    # A bad folder is refused before the slow part.
    pictures = pictures_to_time(arguments.photos or (), settings.tiny) if _READING in cases else []
    yield from benchmark(settings)
    if pictures:
        yield time_reading(pictures, settings.rounds, settings.threads)


def run(arguments: Namespace) -> None:
    rows = _rows(arguments)
    if arguments.json:
        print(json.dumps(list(rows), indent=1))
        return
    print(_LINE.format("case", "mode", "precision", "to baseline (range)", "to stock", "seconds", "MB / baseline", ""))
    for row in rows:
        print(_format(row), flush=True)
