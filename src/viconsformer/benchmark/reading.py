"""Timing the OCR against rapidocr as shipped, on the same pictures and threads."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from PIL import Image

from ..core.errors import InputError
from ..data.readers.pictures import list_pictures
from ..data.synthetic import KINDS, draw, make_up
from ..extractors.ocr import VietnameseOCR

Opener = Callable[[], Image.Image]
_MADE_UP_OF_EACH_KIND = 2


def stock_reader(threads: int) -> Callable[[Image.Image], list[str]]:
    """Return rapidocr with its default settings, as a function from a picture to its lines."""
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": threads, "Global.log_level": "error"})
    return lambda picture: list(getattr(engine(picture), "txts", None) or ())


def pictures_to_time(folders: Sequence[Path], tiny: bool = False) -> list[Opener]:
    """Return an opener for each picture in `folders`. Without folders, they are made-up signs, lists and covers."""
    for folder in folders:
        if not (folder.exists() and list_pictures(folder)):
            raise InputError(f"{folder}: no pictures there. Give --photos a folder that holds some.")
    if folders:
        return [page for folder in folders for picture in list_pictures(folder) for page in picture.pages()]
    rng = Random(0)
    kinds = ["shop"] if tiny else list(KINDS) * _MADE_UP_OF_EACH_KIND
    return [draw(make_up(kind, rng), rng).copy for kind in kinds]


def time_reading(openers: Sequence[Opener], rounds: int = 1, threads: int = 1) -> dict[str, Any]:
    """Let both sides read each picture in turn, on the CPU. Opening a picture is not timed.

    Args:
        openers: each gives one picture.
        rounds: how often to read them all.
        threads: the cores that each side may use.

    Returns:
        A row like those of `measuring.benchmark`. It counts pictures, where they count questions.
    """
    sides: list[Callable[[Image.Image], object]] = [VietnameseOCR(threads=threads), stock_reader(threads)]
    for read in sides:  # warm up
        read(openers[0]())
    ours, stock = seconds = [0.0] * rounds, [0.0] * rounds
    for turn in range(rounds):
        for index, opener in enumerate(openers):
            picture = opener()
            for side in (0, 1) if (turn + index) % 2 else (1, 0):
                start = perf_counter()
                sides[side](picture)
                seconds[side][turn] += (perf_counter() - start) / len(openers)
    ratios = [theirs / own for theirs, own in zip(stock, ours, strict=True)]
    return {
        "case": "reading",
        "precision": "int8",
        "ratio": median(ratios),
        "lowest_ratio": min(ratios),
        "highest_ratio": max(ratios),
        "ratio_to_padded": None,
        "per_second": 1 / median(ours),
        "stock_per_second": 1 / median(stock),
        "peak_mb": None,
        "stock_peak_mb": None,
        "device": "cpu",
        "threads": threads,
    }
