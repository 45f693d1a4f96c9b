"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn

_LEVELS = 2**16


class CheapDropout(nn.Dropout):
    """`nn.Dropout` with fewer random draws.

    torch draws a 64-bit number for each element, one at a time. This splits each number into four, of 16 bits.
    """

    fast: bool | None = None

    def forward(self, states: Tensor) -> Tensor:
        """Return `states` with some elements zeroed and the rest scaled up, in training."""
        dropped = round(self.p * _LEVELS)
        if not (self.training and states.is_cpu and 0 < dropped < _LEVELS) or self.fast is False:
            return super().forward(states)
        draws = torch.empty((states.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        kept = draws.view(torch.int16)[: states.numel()].view(states.shape) >= dropped - _LEVELS // 2
        # Bytes convert to floats much faster than booleans do.
        return states * kept.view(torch.uint8).to(states.dtype).mul_(_LEVELS / (_LEVELS - dropped))


def cheapen_dropout(model: nn.Module) -> None:
    """Replace each `nn.Dropout` inside `model` with a `CheapDropout` of the same rate."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Dropout:
                setattr(parent, name, CheapDropout(child.p).train(child.training))
