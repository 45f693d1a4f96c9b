"""A linear map in 8-bit arithmetic, on x86 processors."""

import platform
import warnings

import torch
from torch import Tensor, nn

# Without VNNI, a processor adds two products in 16 bits. 2 x 255 x 64 just fits.
_WEIGHT_LEVELS = 64
_INPUT_LEVELS = 127
_TINY = 1e-20


def has_int8() -> bool:
    """Return whether this is an x86 processor, and torch still has the kernels that it has marked for removal."""
    operators = ("linear_prepack", "linear_with_input_q_dq_qweight_dq_output_fp32")
    return (
        platform.machine().lower() in ("x86_64", "amd64")
        and torch.backends.quantized.engine in ("x86", "fbgemm")
        and hasattr(torch, "quantize_per_channel")
        and all(hasattr(torch.ops.quantized, name) for name in operators)
    )


class Int8Linear(nn.Module):
    """Stands in for the `nn.Linear` that has this `weight` and `bias`.

    Each row of the weights and each input vector has a scale of its own, so a result never depends on its batch.
    """

    weight = None  # T5 looks here for a type to convert its input to

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        weight = weight.detach().float()
        scales = torch.maximum(weight.amax(dim=1), -weight.amin(dim=1)).clamp(min=_TINY) / _WEIGHT_LEVELS
        with warnings.catch_warnings():
            # torch's newer int8 kernels are at least twice as slow on the few rows of a decoding step.
            warnings.filterwarnings("ignore", ".*quantized tensor creation functions.*")
            levels = torch.quantize_per_channel(weight, scales, torch.zeros_like(scales).long(), 0, torch.qint8)
            self.packed = torch.ops.quantized.linear_prepack(levels, None)
        self.bias = None if bias is None else bias.detach().float()
        multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default
        self.multiply = getattr(multiply, "_op", multiply)  # its Python wrapper takes a tenth of a decoding step

    def forward(self, inputs: Tensor) -> Tensor:
        """Turn (..., inputs) into (..., outputs), in float32."""
        scales = inputs.abs().amax(dim=-1, keepdim=True).clamp_(min=_TINY)
        outputs = self.multiply((inputs / scales).float(), 1 / _INPUT_LEVELS, 128, self.packed).mul_(scales)
        return outputs if self.bias is None else outputs.add_(self.bias)
