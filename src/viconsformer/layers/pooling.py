"""From a sequence to one vector."""

from torch import Tensor, nn

from .masks import masked_softmax
from .unpadding import Tokens


class AttentionPooling(nn.Module):
    """A learned weighted mean of vectors that are `hidden_size` wide (PAT, equations 3 to 6)."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(hidden_size, hidden_size)
        self.score = nn.Linear(hidden_size, 1, bias=False)

    def forward(self, tokens: Tokens) -> tuple[Tensor, Tensor]:
        """Return the (batch, hidden) vector and the (batch, length) weights. An empty sequence pools to zeros."""
        scores = tokens.with_states(self.score(self.hidden(tokens.states).relu())).padded().squeeze(-1)
        weights = masked_softmax(scores, tokens.mask)  # equations 3 and 4: attr = softmax(MLP(x))
        pooled = (tokens.padded() * weights[..., None]).sum(dim=1)  # equations 5 and 6: x = sum(x * attr)
        return pooled, weights
