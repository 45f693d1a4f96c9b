"""What the hardware offers."""

import torch
from accelerate import PartialState


def process_state(use_cpu: bool = False) -> PartialState:
    """This process's place under `accelerate launch`, and its device. CPU processes join only if told `cpu=True`."""
    return PartialState(cpu=use_cpu or not torch.accelerator.is_available())


def has_native_bf16(device: torch.device) -> bool:
    """`is_bf16_supported` also says yes where bf16 is slowly emulated, as on a T4."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu._is_amx_tile_supported() or torch.cpu._is_avx512_bf16_supported())
