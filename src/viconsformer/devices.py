"""The one place that finds out which devices torch can use, and chooses among them."""

import os
import warnings
from functools import cache
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import get_max_memory, parse_flag_from_env

from .core.errors import InputError
from .utils.logging import get_logger
from .utils.machine import usable_cores, usable_memory
from .utils.ranks import local_rank, world_size

logger = get_logger(__name__)

GPU_REMEDY = "Install a build of torch that suits the GPU and its driver (https://pytorch.org/get-started)"


def _own_gpu() -> str:
    return f"cuda:{local_rank() % torch.cuda.device_count()}"


def _try_kernel(device: str) -> None:
    torch.ones(1, device=device).add(1).item()


@cache
def gpu_fault() -> str | None:
    """Return why torch cannot use the GPU that this machine has, or `None` if it can, or if there is none."""
    if not torch.cuda.device_count():  # this also counts GPUs that torch cannot use
        return None
    if not torch.cuda.is_available():
        return f"CUDA {torch.version.cuda} does not start, as happens when the driver is older"
    try:
        _try_kernel(_own_gpu())  # a build of torch has no kernels for the older GPUs
    except RuntimeError as error:
        if "out of memory" in str(error):  # the GPU works, and other programs have filled it
            raise
        return str(error).strip().partition("\n")[0]
    return None


def gpu_type() -> str | None:
    """Return the type of the GPUs that torch can use, such as "cuda" or "mps", or `None` if there are none."""
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return None if accelerator is None or gpu_fault() else accelerator.type


def torch_has(gpu: str) -> bool:
    """Return whether torch can use `gpu`, which is "cuda" or "cuda:N"."""
    return gpu_type() == "cuda" and int(gpu.partition(":")[2] or 0) < torch.cuda.device_count()


@cache
def _announce_fault(fault: str) -> None:
    logger.warning(f"Running on the CPU, since torch cannot use this machine's GPU: {fault}. {GPU_REMEDY}.")


def best_device() -> str:
    """Return this process's CUDA GPU, or else "cpu". If there is a GPU that torch cannot use, it says so once."""
    if fault := gpu_fault():
        _announce_fault(fault)
    return _own_gpu() if gpu_type() == "cuda" else "cpu"


def usable_device(device: Any) -> torch.device:
    """Return the device that a user asked for or, with a warning, the CPU if torch cannot use that one.

    Args:
        device: a `torch.device`, its name, or a GPU's number, where a negative one means the CPU.
    """
    if isinstance(device, int):
        device = "cpu" if device < 0 else f"{gpu_type() or 'cuda'}:{device}"
    try:
        wanted = torch.device(device)
    except (RuntimeError, TypeError):
        raise InputError(f"the device is {device!r}. Give 'cpu', 'cuda', 'mps' or a GPU's number.") from None
    if wanted.type == "cpu":
        return wanted
    if wanted.type != gpu_type():
        warnings.warn(f"torch cannot use {wanted} here, so the model runs on the CPU. {GPU_REMEDY}.", stacklevel=3)
        return torch.device("cpu")
    if (wanted.index or 0) >= (count := torch.accelerator.device_count()):
        raise InputError(f"there is no {wanted}. Give a number below {count}.")
    return wanted


def memory_of_one_gpu(max_memory: dict[int | str, Any] | None) -> dict[int | str, Any] | None:
    """Narrow the `max_memory` of `from_pretrained`, so that an automatic `device_map` uses one GPU.

    Our models add up the outputs of many layers, which works only if those are on the same GPU.

    Args:
        max_memory: as the caller gave it. By default, it is what each device has free.

    Returns:
        The same limits, for the CPU and for the first GPU that has at least half as much room as any.
    """
    if gpu_fault():
        return {best_device(): (max_memory or {}).get("cpu", usable_memory())}
    room = get_max_memory(max_memory and dict(max_memory))
    gpus = {device: size for device, size in room.items() if isinstance(device, int)}
    if len(gpus) < 2:
        return max_memory
    chosen = min(device for device, size in gpus.items() if 2 * size >= max(gpus.values()))
    return {device: size for device, size in room.items() if device == chosen or device not in gpus}


def free_memory(device: torch.device) -> int:
    """Return the bytes that this process may still fill on `device`."""
    return torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else usable_memory()


def has_native_bf16(device: torch.device) -> bool:
    """Return whether `device` has instructions for bf16. A T4 and most CPUs only emulate it, slowly."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    # These checks are private to torch. Without them, float32 is the safe choice.
    checks = (getattr(torch.cpu, name, None) for name in ("_is_amx_tile_supported", "_is_avx512_bf16_supported"))
    return device.type == "cpu" and any(check() for check in checks if check)


def _undo_launchers_single_thread() -> None:
    """Without GPUs, `accelerate launch` starts one process whatever it is asked for, and gives it one thread."""
    is_launched_alone = "ACCELERATE_USE_CPU" in os.environ and world_size() == 1  # only that launcher sets the name
    if is_launched_alone and torch.get_num_threads() == 1 and (cores := usable_cores()) > 1:
        torch.set_num_threads(cores)
        logger.info(
            f"On a CPU, `accelerate launch` starts one process, so it uses all {cores} cores. "
            "For several processes, run `torchrun --nproc_per_node 2 -m viconsformer` in its place."
        )


def process_state(use_cpu: bool = False, **group_options: Any) -> PartialState:
    """Find this process's place under a launcher, and its device. The first call joins the other processes.

    Args:
        use_cpu: leave any GPU alone.
        group_options: `timeout` and `backend`, for the process group.

    Returns:
        accelerate's state.
    """
    if not use_cpu and (fault := gpu_fault()):
        _announce_fault(fault)
    on_cpu = use_cpu or parse_flag_from_env("ACCELERATE_USE_CPU") or gpu_type() is None
    state = PartialState(cpu=on_cpu, **group_options)
    if state.device.type == "cpu" and state.num_processes == 1:
        _undo_launchers_single_thread()
    return state
