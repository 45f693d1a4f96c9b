"""Linear maps that start by leaving a pretrained backbone's input as it is."""

from torch import nn


class ZeroLinear(nn.Linear):
    def reset_parameters(self) -> None:
        for parameter in self.parameters():
            nn.init.zeros_(parameter)


class IdentityLinear(nn.Linear):
    def __init__(self, size: int) -> None:
        super().__init__(size, size, bias=False)

    def reset_parameters(self) -> None:
        nn.init.eye_(self.weight)
