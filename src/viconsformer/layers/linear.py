"""Linear maps, among them those that start by leaving a pretrained backbone's input as it is."""

import torch
from torch import Tensor, nn


def as_input(values: Tensor, layer: nn.Module) -> Tensor:
    """Return the processor's `values` in the type that the linear `layer` takes."""
    return values.to(getattr(layer.weight, "dtype", torch.float32))


class ZeroLinear(nn.Linear):
    """`nn.Linear`, starting at zero, so that adding its output changes nothing until it has learnt."""

    def reset_parameters(self) -> None:
        """Set the weight and the bias to zero."""
        for parameter in self.parameters():
            nn.init.zeros_(parameter)


class IdentityLinear(nn.Linear):
    """A square `nn.Linear` of this `size`, without a bias, that starts as the identity."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size, bias=False)

    def reset_parameters(self) -> None:
        """Set the weight to the identity."""
        nn.init.eye_(self.weight)
