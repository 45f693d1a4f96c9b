"""This process's share of the machine's cores and memory, within any limits of a container."""

from pathlib import Path

from .ranks import local_world_size

_MEMORY_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def usable_cores() -> int:
    """Return the cores that this process may keep busy."""
    from joblib import cpu_count

    return max(1, cpu_count() // local_world_size())


def usable_memory() -> int:
    """Return the bytes of memory that this process may still fill."""
    import psutil

    stated = [path.read_text(encoding="ascii").strip() for path in _MEMORY_LIMITS if path.is_file()]
    limits = [int(limit) for limit in stated if limit.isdigit()]  # a container without one says "max"
    return int(min([psutil.virtual_memory().available, *limits])) // local_world_size()
