"""Store a checkpoint's weights in fewer bytes, in place. `from_pretrained` turns them back into float32.

python scripts/starter/compact.py MODEL [--tolerance 0.03]
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load, save_file
from transformers.utils import SAFE_WEIGHTS_NAME

_SMALL_TYPES = (torch.float8_e4m3fn, torch.float16)
_LEAST_SIZE = 5_000  # smaller tensors, such as biases, cost little and are kept exactly


def compacted(weight: torch.Tensor, tolerance: float) -> torch.Tensor:
    """Return `weight` in the smallest type that changes it by at most `tolerance` times its norm."""
    if weight.is_floating_point() and weight.numel() >= _LEAST_SIZE:
        exact = weight.float()
        for dtype in _SMALL_TYPES:
            if (exact.to(dtype).float() - exact).norm() <= tolerance * exact.norm():
                return exact.to(dtype)
    return weight


def main(command_line: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("--tolerance", type=float, default=0.03, help="0.03 allows 8-bit floats, and 0.001 16-bit ones")
    arguments = parser.parse_args(command_line)
    path = arguments.model / SAFE_WEIGHTS_NAME
    weights = {name: compacted(weight, arguments.tolerance) for name, weight in load(path.read_bytes()).items()}
    save_file(weights, path, metadata={"format": "pt"})
    print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
