"""Multi-head attention, and PAT's blocks made of it. States hold only the tokens that their `RealTokens` took."""

from torch import Tensor, nn
from transformers.modeling_layers import GradientCheckpointingLayer

from .dropout import CheapDropout
from .masks import masked_softmax
from .packing import RealTokens


def feed_forward(hidden_size: int, inner_size: int, activation: type[nn.Module] = nn.GELU) -> nn.Sequential:
    return nn.Sequential(nn.Linear(hidden_size, inner_size), activation(), nn.Linear(inner_size, hidden_size))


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

    def forward(
        self, states: Tensor, real: RealTokens, context: Tensor, real_context: RealTokens, seen: Tensor | None = None
    ) -> Tensor:
        """(batch, heads, length, context). `seen` (length, context) says what each position may attend to."""
        queries = split_heads(real.put(self.query(states) * self.scale), self.heads)
        keys = split_heads(real_context.put(self.key(context)), self.heads)
        mask = real_context.mask[:, None, None, :]
        return masked_softmax(queries @ keys.mT, mask if seen is None else mask & seen)


class Attention(nn.Module):
    """Attention to a context, with a residual around it and a norm after it."""

    def __init__(self, hidden_size: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.scores = AttentionScores(hidden_size, heads, hidden_size // heads)
        self.value = nn.Linear(hidden_size, hidden_size)
        self.output = nn.Linear(hidden_size, hidden_size)
        self.attention_norm = nn.LayerNorm(hidden_size)
        self.dropout = CheapDropout(dropout)

    def forward(
        self, states: Tensor, real: RealTokens, context: Tensor, real_context: RealTokens, seen: Tensor | None = None
    ) -> Tensor:
        values = split_heads(real_context.put(self.value(context)), self.scores.heads)
        read = real.take(join_heads(self.scores(states, real, context, real_context, seen) @ values))
        return self.attention_norm(states + self.dropout(self.output(read)))


class AttentionBlock(GradientCheckpointingLayer, Attention):
    """`Attention`, then a feed-forward layer in the same manner (PAT, equations 1 and 2)."""

    def __init__(
        self, hidden_size: int, heads: int, inner_size: int, dropout: float, activation: type[nn.Module] = nn.GELU
    ) -> None:
        super().__init__(hidden_size, heads, dropout)
        self.feed_forward = feed_forward(hidden_size, inner_size, activation)
        self.feed_forward_norm = nn.LayerNorm(hidden_size)

    def forward(
        self, states: Tensor, real: RealTokens, context: Tensor, real_context: RealTokens, seen: Tensor | None = None
    ) -> Tensor:
        states = super().forward(states, real, context, real_context, seen)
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
        self, vision: Tensor, regions: RealTokens, language: Tensor, words: RealTokens
    ) -> tuple[Tensor, Tensor]:
        crossed = self.vision_cross(vision, regions, language, words)
        language = self.language_cross(language, words, vision if self.parallel else crossed, regions)
        return self.vision_self(crossed, regions, crossed, regions), self.language_self(
            language, words, language, words
        )
