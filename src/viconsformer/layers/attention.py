"""Multi-head attention, and PAT's blocks that are made of it."""

from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from torch.utils.checkpoint import checkpoint

from .dropout import CheapDropout
from .unpadding import Tokens


def feed_forward(hidden_size: int, inner_size: int, activation: type[nn.Module] = nn.GELU) -> nn.Sequential:
    """Return a position-wise feed-forward layer, which widens each vector to `inner_size` and narrows it again."""
    return nn.Sequential(nn.Linear(hidden_size, inner_size), activation(), nn.Linear(inner_size, hidden_size))


def split_heads(states: Tensor, heads: int) -> Tensor:
    """Turn (batch, length, hidden) into (batch, heads, length, hidden / heads)."""
    return states.unflatten(-1, (heads, -1)).transpose(1, 2)


def join_heads(states: Tensor) -> Tensor:
    """Turn (batch, heads, length, hidden / heads) into (batch, length, hidden)."""
    return states.transpose(1, 2).flatten(2)


class QueryKey(nn.Module):
    """The two projections that attention scores are made from, W_q and W_k.

    Args:
        hidden_size: the width of the tokens.
        heads: the number of attention heads.
    """

    def __init__(self, hidden_size: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(hidden_size, hidden_size, bias=False)
        self.key = nn.Linear(hidden_size, hidden_size, bias=False)

    def forward(self, tokens: Tokens, context: Tokens) -> tuple[Tensor, Tensor]:
        """Return Q of `tokens` and K of `context`, each (batch, heads, length, hidden / heads)."""
        queries = tokens.with_states(self.query(tokens.states)).padded()
        keys = context.with_states(self.key(context.states)).padded()
        return split_heads(queries, self.heads), split_heads(keys, self.heads)


class Attention(nn.Module):
    """Attention to a context (PAT, equations 1 and 2), with a residual around it and a norm after it.

    Args:
        hidden_size: the width of the tokens and of the context.
        heads: the number of attention heads.
        dropout: the rate on the layer's output.
    """

    def __init__(self, hidden_size: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.scores = QueryKey(hidden_size, heads)
        self.value = nn.Linear(hidden_size, hidden_size)
        self.output = nn.Linear(hidden_size, hidden_size)
        self.attention_norm = nn.LayerNorm(hidden_size)
        self.dropout = CheapDropout(dropout)

    def forward(self, tokens: Tokens, context: Tokens, allowed: Tensor | None = None) -> Tokens:
        """Let `tokens` read `context`. An empty context is read as zeros.

        Args:
            tokens: the source of the queries.
            context: the source of the keys and values. For self-attention it is `tokens` again.
            allowed: (length, context length), true where a token may attend. By default it may attend anywhere.

        Returns:
            `tokens`, with their new vectors.
        """
        queries, keys = self.scores(tokens, context)
        values = split_heads(context.with_states(self.value(context.states)).padded(), self.scores.heads)
        mask = context.mask[:, None, None, :]
        if allowed is not None:
            mask = mask & allowed
        sees_nothing = ~mask.any(dim=-1, keepdim=True)  # kernels differ in what they make of such a row
        # Equations 1 and 2: Y = softmax(Q Kᵀ / √d_k) V.
        attended = scaled_dot_product_attention(queries, keys, values, attn_mask=mask | sees_nothing)
        update = self.output(tokens.real.unpad(join_heads(attended.masked_fill(sees_nothing, 0))))
        return tokens.with_states(self.attention_norm(tokens.states + self.dropout(update)))


class AttentionBlock(Attention):
    """`Attention`, then a feed-forward layer that has a residual and a norm in the same manner.

    Args:
        hidden_size: the width of the tokens and of the context.
        heads: the number of attention heads.
        inner_size: the width inside the feed-forward layer.
        dropout: the rate on each of the two outputs.
        activation: of the feed-forward layer.
    """

    gradient_checkpointing = False  # transformers sets it

    def __init__(
        self, hidden_size: int, heads: int, inner_size: int, dropout: float, activation: type[nn.Module] = nn.GELU
    ) -> None:
        super().__init__(hidden_size, heads, dropout)
        self.feed_forward = feed_forward(hidden_size, inner_size, activation)
        self.feed_forward_norm = nn.LayerNorm(hidden_size)

    def forward(self, tokens: Tokens, context: Tokens, allowed: Tensor | None = None) -> Tokens:
        """Take and return the same as `Attention.forward`."""
        if self.gradient_checkpointing and self.training:
            # The reentrant kind would lose the gradients of tensors that travel inside `Tokens`.
            return checkpoint(self._transform, tokens, context, allowed, use_reentrant=False)
        return self._transform(tokens, context, allowed)

    def _transform(self, tokens: Tokens, context: Tokens, allowed: Tensor | None) -> Tokens:
        states = super().forward(tokens, context, allowed).states
        return tokens.with_states(self.feed_forward_norm(states + self.dropout(self.feed_forward(states))))


class ParallelAttention(nn.Module):
    """Cross-attention both ways, then self-attention on each side (PAT, figure 3).

    Args:
        hidden_size: the width of both sides.
        heads: the number of attention heads.
        inner_size: the width inside the feed-forward layers.
        dropout: the rate on each block's outputs.
        parallel: both sides read the layer's input. With `False`, language reads the updated vision.
    """

    def __init__(self, hidden_size: int, heads: int, inner_size: int, dropout: float, parallel: bool = True) -> None:
        super().__init__()
        self.parallel = parallel
        self.vision_cross = AttentionBlock(hidden_size, heads, inner_size, dropout)
        self.language_cross = AttentionBlock(hidden_size, heads, inner_size, dropout)
        self.vision_self = AttentionBlock(hidden_size, heads, inner_size, dropout)
        self.language_self = AttentionBlock(hidden_size, heads, inner_size, dropout)

    def forward(self, vision: Tokens, language: Tokens) -> tuple[Tokens, Tokens]:
        """Return the new `vision` and `language`."""
        crossed_vision = self.vision_cross(vision, language)
        crossed_language = self.language_cross(language, vision if self.parallel else crossed_vision)
        vision = self.vision_self(crossed_vision, crossed_vision)
        language = self.language_self(crossed_language, crossed_language)
        return vision, language
