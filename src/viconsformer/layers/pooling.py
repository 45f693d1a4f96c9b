"""From a sequence to one vector."""

from torch import Tensor, nn

from .masks import masked_softmax


class AttentionPooling(nn.Module):
    """A learned weighted mean (PAT, equations 3 to 6). An empty sequence pools to zeros."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(hidden_size, hidden_size)
        self.score = nn.Linear(hidden_size, 1, bias=False)

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the (batch, hidden) vector and the (batch, length) weights."""
        weights = masked_softmax(self.score(self.hidden(states).relu()).squeeze(-1), mask)
        return (weights[..., None] * states).sum(dim=1), weights
