"""Answering faster, in arithmetic that is not exact."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from ..core.errors import InputError
from ..devices import has_native_bf16
from ..utils.precisions import PRECISIONS
from .int8 import Int8Linear, has_int8

_WORTH_INT8 = 2**17  # weights; in a smaller layer, converting the input costs more than int8 saves


def fastest_precision(device: torch.device) -> str:
    """Return the name of the precision in which `device` answers fastest."""
    if device.type == "cpu" and has_int8():
        return "int8"
    return "bf16" if has_native_bf16(device) else "float32"


def _quantize(model: Any, read: Callable[[str], Tensor | None] | None) -> None:
    keys = {weight: key for key, weight in model.named_parameters()}
    exact = getattr(model, "unquantized_layers", ())
    large = [
        (layer.weight.numel(), name)
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Linear) and layer.weight.numel() >= _WORTH_INT8 and name not in exact
    ]
    for _, name in sorted(large, reverse=True):  # the largest copies are made while the least is held
        layer: Any = model.get_submodule(name)
        key = keys.pop(layer.weight)
        stored = read(key) if read else None
        model.set_submodule(name, Int8Linear(layer.weight if stored is None else stored, layer.bias))
    if large:
        model.has_int8_weights = True


def with_precision[Model: nn.Module](
    model: Model, precision: str, read: Callable[[str], Tensor | None] | None = None
) -> Model:
    """Change a model in place, once it is on its device, for answering only.

    Args:
        model: any of this package's models.
        precision: `float32`, `bf16`, `int8`, or `fastest` for whichever suits the device.
        read: gives a weight from the checkpoint, by its name. The model's own copies then never enter memory.

    Returns:
        The same model.

    Examples:
        >>> from viconsformer import ViConsFormerForTextVQA, starter_path, with_precision
        >>> with_precision(ViConsFormerForTextVQA.from_pretrained(starter_path()), "bf16").dtype
        torch.bfloat16
    """
    if precision not in PRECISIONS:
        raise InputError(f"the precision is {precision!r}. Give one of: {', '.join(PRECISIONS)}.")
    device = next(model.parameters()).device
    if precision == "fastest":
        precision = fastest_precision(device)
    if precision == "int8":
        if fastest_precision(device) != "int8":
            raise InputError("int8 needs an x86 CPU, and torch's quantized kernels. Give the precision `fastest`.")
        _quantize(model, read)
    return model.to(torch.bfloat16 if precision == "bf16" else torch.float32).eval()
