"""From a sequence to one vector."""

from torch import Tensor, nn

from .masks import masked_softmax
from .packing import RealTokens


class AttentionPooling(nn.Module):
    """A learned weighted mean (PAT, equations 3 to 6). An empty sequence pools to zeros."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(hidden_size, hidden_size)
        self.score = nn.Linear(hidden_size, 1, bias=False)

    def forward(self, states: Tensor, real: RealTokens) -> tuple[Tensor, Tensor]:
        """Return the (batch, hidden) vector and the (batch, length) weights."""
        weights = masked_softmax(real.put(self.score(self.hidden(states).relu())).squeeze(-1), real.mask)
        return (weights[..., None] * real.put(states)).sum(dim=1), weights
