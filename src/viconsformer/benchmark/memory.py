"""The peak memory of loading a model and running a case."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import torch
from transformers.utils import logging

from .cases import Case, Settings
from .running import load_work
from .workloads import make_batches


def _peak_bytes(folder: str, case: Case, side: str, precision: str, settings: Settings) -> int:
    import resource

    logging.disable_progress_bar()
    torch.set_num_threads(settings.threads)
    batch = max(make_batches(case, settings), key=lambda batch: batch["input_ids"].numel())
    work = load_work(folder, case, precision, settings.device)
    for _ in range(1 + case.trains):  # the optimiser's state is there from the second step
        work(batch, side)
    if settings.device.startswith("cuda"):
        return torch.cuda.max_memory_allocated(settings.device)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def peak_megabytes(folder: str, case: Case, side: str, precision: str, settings: Settings) -> int | None:
    """Of a process that does nothing else, libraries included; on a GPU, of its memory."""
    if not settings.memory or "forkserver" not in multiprocessing.get_all_start_methods():
        return None
    # A child of this process would inherit its peak. The server imports the libraries once, and stays small.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with ProcessPoolExecutor(1, context) as pool:
        return round(pool.submit(_peak_bytes, folder, case, side, precision, settings).result() / 1e6)
