"""Linear maps, among them those that start by leaving a pretrained backbone's input as it is."""

import torch
from torch import Tensor, nn


def as_input(values: Tensor, layer: nn.Module) -> Tensor:
    """Give the processor's numbers the type that a linear layer takes."""
    return values.to(getattr(layer.weight, "dtype", torch.float32))


class ZeroLinear(nn.Linear):
    def reset_parameters(self) -> None:
        for parameter in self.parameters():
            nn.init.zeros_(parameter)


class IdentityLinear(nn.Linear):
    def __init__(self, size: int) -> None:
        super().__init__(size, size, bias=False)

    def reset_parameters(self) -> None:
        nn.init.eye_(self.weight)
