"""This process's place under `accelerate launch`, which is known before torch is loaded."""

import os


def rank() -> int:
    """Return this process's index among those of all machines; 0 for a single process."""
    return max(0, int(os.environ.get("RANK", 0)))


def world_size() -> int:
    """Return the number of processes on all machines."""
    return int(os.environ.get("WORLD_SIZE", 1))


def local_rank() -> int:
    """Return this process's index among those of its own machine."""
    return max(0, int(os.environ.get("LOCAL_RANK", 0)))


def local_world_size() -> int:
    """Return the number of processes on this machine."""
    return int(os.environ.get("LOCAL_WORLD_SIZE", 1))


def is_main_process() -> bool:
    """Return whether this is the one process that writes results and uploads."""
    return rank() == 0
