"""What a bug report should say of the machine."""

import os
import platform
from importlib.metadata import PackageNotFoundError, version

import torch

from .. import __version__
from ..devices import GPU_REMEDY, gpu_fault, gpu_type, has_native_bf16
from .results import CheckFailedError

_LIBRARIES = ("torch", "transformers", "accelerate", "numpy", "onnxruntime", "onnxruntime-gpu", "rapidocr")


def _installed(name: str) -> str | None:
    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        return None


def _describe_gpu(index: int) -> str:
    gpu = torch.cuda.get_device_properties(index)
    return f"cuda:{index}: {gpu.name}, {gpu.total_memory / 2**30:.0f} GiB, compute capability {gpu.major}.{gpu.minor}"


def describe_machine(use_cpu: bool = False) -> list[str]:
    """Return lines that give the versions, the CPU and, unless `use_cpu`, the GPUs. They name no user, host or path."""
    instructions = torch.backends.cpu.get_cpu_capability() + (", bf16" if has_native_bf16(torch.device("cpu")) else "")
    lines = [
        f"viconsformer {__version__}, Python {platform.python_version()}, {platform.system()} {platform.machine()}",
        ", ".join(filter(None, map(_installed, _LIBRARIES))),
        f"cpu: {os.cpu_count()} cores, {torch.get_num_threads()} threads, {instructions}",
    ]
    if not use_cpu and gpu_type() == "cuda":
        lines += [f"CUDA {torch.version.cuda}", *map(_describe_gpu, range(torch.cuda.device_count()))]
    return lines


def check_device(device: str) -> str:
    """Check that no GPU lies idle because torch cannot use it."""
    if fault := gpu_fault():
        raise CheckFailedError(f"torch cannot use the GPU: {fault}. {GPU_REMEDY}")
    return f"the checks use {device}"
