"""Reading many pictures in worker processes. Threads would not do, since a tenth of the OCR holds Python's lock."""

import os
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from itertools import batched
from pathlib import Path
from typing import Any

import psutil
from joblib import Parallel, delayed, parallel_config

from ..core.errors import InputError
from ..core.scene import Scene
from ..core.scene_set import join_scenes
from ..extractors.documents import DocumentReader, PageLister
from ..utils.machine import usable_cores, usable_memory
from .readers.pictures import PictureFile

Result = Scene | InputError

_LEAST_PICTURES, _LEAST_PICTURES_EACH = 32, 4  # with fewer, starting the workers takes longer than they save
_BYTES_OF_A_WORKER = {"text": 600_000_000, "regions": 1_200_000_000, "grid": 2_000_000_000}
_IDLE_SECONDS = 10  # then the workers give their memory back, for the training that may follow
_PICTURES_AT_ONCE = 16


def count_workers(pictures: int, parts: Sequence[str]) -> int:
    """Return how many processes should read these `parts` of so many `pictures`, given the cores and the memory."""
    if pictures < _LEAST_PICTURES or not parts:
        return 1
    fitting = usable_memory() // sum(_BYTES_OF_A_WORKER[part] for part in parts)
    return max(1, min(usable_cores(), fitting, pictures // _LEAST_PICTURES_EACH))


def _exit_after(parent_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


def _start_worker(parent_id: int, folder: Path) -> None:
    os.chdir(folder)
    # A parent that is killed cannot stop its workers, and they would keep their memory.
    threading.Thread(target=_exit_after, args=[parent_id], daemon=True).start()


@cache
def _workers_reader(extractors: tuple[tuple[str, str], ...], cores: int) -> DocumentReader:
    if any(part != "text" for part, _ in extractors):
        from transformers.utils import logging

        logging.disable_progress_bar()
    return DocumentReader(dict(extractors), "cpu", cores)


def _read_in_worker(extractors: tuple[tuple[str, str], ...], cores: int, pages: PageLister | InputError) -> Result:
    return pages if isinstance(pages, InputError) else _workers_reader(extractors, cores).read_each([pages])[0]


def _to_send(picture: PictureFile) -> PageLister | InputError:
    try:
        return picture.detached()
    except InputError as error:
        return error


def _read_in_workers(pictures: Sequence[PictureFile], extractors: Mapping[str, str], workers: int) -> Iterator[Result]:
    cores = max(1, usable_cores() // workers)
    tasks = (delayed(_read_in_worker)(tuple(extractors.items()), cores, _to_send(picture)) for picture in pictures)
    settings: dict[str, Any] = {"inner_max_num_threads": cores, "idle_worker_timeout": _IDLE_SECONDS}
    # joblib uses idle workers again unless these arguments differ, and a picture's path may be relative to the folder.
    settings |= {"initializer": _start_worker, "initargs": (os.getpid(), Path.cwd())}
    with parallel_config("loky", **settings):
        parallel = Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)
    try:
        yield from parallel(tasks)
    except BrokenExecutor as error:
        raise InputError(
            f"one of {workers} processes that read pictures was killed, as happens when memory runs out. "
            "What was read is kept. Go on with `viconsformer extract` and fewer --workers."
        ) from error


def _read_here(pictures: Sequence[PictureFile], reader: DocumentReader) -> Iterator[Result]:
    for batch in batched(pictures, max(_PICTURES_AT_ONCE, 2 * usable_cores())):
        yield from reader.read_each([picture.pages for picture in batch])


def _joined(*parts: Result) -> Result:
    faults = [part for part in parts if isinstance(part, InputError)]
    return faults[0] if faults else join_scenes([part for part in parts if isinstance(part, Scene)])


def read_pictures(
    pictures: Sequence[PictureFile], reader: DocumentReader, workers: int | None = None
) -> Iterator[Result]:
    """Read pictures as `reader` does. Extractors on a GPU and the user's own OCR stay here; others go to workers.

    Args:
        pictures: photos or documents.
        reader: has the extractors, and knows their devices.
        workers: how many processes; by default, as `count_workers` says. With 1, this process uses threads.

    Returns:
        Each picture's scene, or the reason why it cannot be read, in order.
    """
    page_reader = reader.page_reader
    on_cpu = {part: page_reader.extractors[part] for part, device in page_reader.devices().items() if device == "cpu"}
    on_gpu = {part: name for part, name in page_reader.extractors.items() if part not in on_cpu}
    workers = min(workers or count_workers(len(pictures), list(on_cpu)), len(pictures))
    if workers <= 1 or not on_cpu:
        return _read_here(pictures, reader)
    from_workers = _read_in_workers(pictures, on_cpu, workers)
    if not on_gpu:
        return from_workers
    here = DocumentReader(on_gpu, page_reader.device, ocr=page_reader.ocr)
    return map(_joined, from_workers, _read_here(pictures, here))
