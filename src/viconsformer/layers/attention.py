"""Multi-head attention, and PAT's blocks made of it."""

from torch import Tensor, nn

from .masks import masked_softmax


def feed_forward(hidden_size: int, inner_size: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(hidden_size, inner_size), nn.GELU(), nn.Linear(inner_size, hidden_size))


def split_heads(states: Tensor, heads: int) -> Tensor:
    """(batch, length, hidden) to (batch, heads, length, hidden / heads)."""
    return states.unflatten(-1, (heads, -1)).transpose(1, 2)


def join_heads(states: Tensor) -> Tensor:
    return states.transpose(1, 2).flatten(2)


class AttentionScores(nn.Module):
    """softmax(Q Kᵀ / √`scale_size`) for each head."""

    def __init__(self, hidden_size: int, heads: int, scale_size: int) -> None:
        super().__init__()
        self.heads, self.scale = heads, scale_size**-0.5
        self.query = nn.Linear(hidden_size, hidden_size, bias=False)
        self.key = nn.Linear(hidden_size, hidden_size, bias=False)

    def forward(self, states: Tensor, context: Tensor, context_mask: Tensor) -> Tensor:
        queries = split_heads(self.query(states) * self.scale, self.heads)
        scores = queries @ split_heads(self.key(context), self.heads).mT  # (batch, heads, length, context)
        return masked_softmax(scores, context_mask[:, None, None, :])


class AttentionBlock(nn.Module):
    """Attention to a context, then a feed-forward layer, each followed by its norm (PAT, equations 1 and 2)."""

    def __init__(self, hidden_size: int, heads: int, inner_size: int, dropout: float) -> None:
        super().__init__()
        self.scores = AttentionScores(hidden_size, heads, hidden_size // heads)
        self.value = nn.Linear(hidden_size, hidden_size)
        self.output = nn.Linear(hidden_size, hidden_size)
        self.attention_norm = nn.LayerNorm(hidden_size)
        self.feed_forward = feed_forward(hidden_size, inner_size)
        self.feed_forward_norm = nn.LayerNorm(hidden_size)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, context: Tensor, context_mask: Tensor) -> Tensor:
        read = self.scores(states, context, context_mask) @ split_heads(self.value(context), self.scores.heads)
        states = self.attention_norm(states + self.dropout(self.output(join_heads(read))))
        return self.feed_forward_norm(states + self.dropout(self.feed_forward(states)))


class ParallelAttention(nn.Module):
    """Cross attention both ways, then self attention on each side (PAT, figure 3)."""

    def __init__(self, hidden_size: int, heads: int, inner_size: int, dropout: float, parallel: bool = True) -> None:
        super().__init__()
        self.parallel = parallel
        self.vision_cross, self.language_cross, self.vision_self, self.language_self = (
            AttentionBlock(hidden_size, heads, inner_size, dropout) for _ in range(4)
        )

    def forward(
        self, vision: Tensor, vision_mask: Tensor, language: Tensor, language_mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        crossed = self.vision_cross(vision, language, language_mask)
        language = self.language_cross(language, vision if self.parallel else crossed, vision_mask)
        return self.vision_self(crossed, crossed, vision_mask), self.language_self(language, language, language_mask)
