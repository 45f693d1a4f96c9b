"""What the hardware offers."""

import warnings
from typing import Any

import torch
from accelerate import PartialState

from ..core.errors import InputError


def process_state(use_cpu: bool = False) -> PartialState:
    """Return this process's place under `accelerate launch`, and its device. CPU processes join only if told to."""
    return PartialState(cpu=use_cpu or not torch.accelerator.is_available())


def has_native_bf16(device: torch.device) -> bool:
    """Return whether `device` has instructions for bf16. A T4 and most CPUs only emulate it, slowly."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    # These checks are private to torch. Without them, float32 is the safe choice.
    checks = (getattr(torch.cpu, name, None) for name in ("_is_amx_tile_supported", "_is_avx512_bf16_supported"))
    return device.type == "cpu" and any(check() for check in checks if check)


def usable_device(device: Any) -> torch.device:
    """Return the device that a user asked for or, with a warning, the CPU if torch cannot use that one.

    Args:
        device: a `torch.device`, its name, or a GPU's number, where a negative one means the CPU.
    """
    kind = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    if isinstance(device, int):
        device = "cpu" if device < 0 else f"{kind.type if kind else 'cuda'}:{device}"
    try:
        wanted = torch.device(device)
    except (RuntimeError, TypeError):
        raise InputError(f"the device is {device!r}. Give 'cpu', 'cuda', 'mps' or a GPU's number.") from None
    if wanted.type == "cpu":
        return wanted
    if kind is None or kind.type != wanted.type:
        warnings.warn(
            f"torch cannot use {wanted} here, so the model runs on the CPU. "
            "For a GPU, install a build of torch that suits its driver: https://pytorch.org/get-started",
            stacklevel=3,
        )
        return torch.device("cpu")
    if (wanted.index or 0) >= (count := torch.accelerator.device_count()):
        raise InputError(f"there is no {wanted}. Give a number below {count}.")
    return wanted
