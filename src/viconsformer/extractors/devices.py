"""This process's share of the machine, found without joining a process group."""

import os

from ..utils.ranks import local_rank, local_world_size


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, cores // local_world_size())


def torch_has(gpu: str) -> bool:
    """Return whether torch can use `gpu`, which is "cuda" or "cuda:N"."""
    import torch

    return int(gpu.partition(":")[2] or 0) < torch.cuda.device_count()


def best_device() -> str:
    import torch

    count = torch.cuda.device_count()
    return f"cuda:{local_rank() % count}" if count else "cpu"
