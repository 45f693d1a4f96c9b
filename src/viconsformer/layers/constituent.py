"""The constituent module (ViConsFormer, equations 1 to 7)."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from .attention import AttentionScores, feed_forward, join_heads, split_heads
from .dropout import CheapDropout
from .linear import ZeroLinear
from .packing import RealTokens


class ConstituentScores(NamedTuple):
    """One block's matrices, zero at padding. One that is switched off is `None`."""

    attention: Tensor | None  # A: (batch, heads, length, length)
    constituents: Tensor | None  # C: (batch, length, length)
    combined: Tensor  # S: (batch, heads or 1, length, length)


def log_links(relations: Tensor, mask: Tensor) -> Tensor:
    """log P (equations 2 and 3) from `relations` (batch, length - 1), the scores of neighbouring pairs."""
    linked = mask[:, :-1] & mask[:, 1:]
    # A softmax over two is the sigmoid of their difference. A token with one neighbour gives it everything.
    contested = linked[:, :-1] & linked[:, 1:]
    lean_right = relations[:, 1:] - relations[:, :-1]
    to_right = pad(logsigmoid(lean_right) * contested, (1, 0))
    to_left = pad(logsigmoid(-lean_right) * contested, (0, 1))
    return ((to_right + to_left) / 2)[:, : linked.shape[1]]


def raise_by_prior(log_link: Tensor, log_prior: Tensor) -> Tensor:
    """log(prior + (1 - prior) P), in a form whose gradient is finite where either of them is 1."""
    log_sum = torch.logaddexp(log_link, log_prior)
    return log_sum + torch.log1p(-torch.exp(log_link + log_prior - log_sum))


def constituent_matrix(log_link: Tensor, mask: Tensor) -> Tensor:
    """C (equations 4 and 5): the sum of log P over a span is the difference of two running sums."""
    running = pad(log_link.cumsum(dim=1), (1, 0))  # (batch, length)
    return torch.exp(-(running[:, :, None] - running[:, None, :]).abs()) * (mask[:, :, None] & mask[:, None, :])


class ConstituentBlock(nn.Module):
    """(A ⊙ C) V and a feed-forward layer, each with a norm before it and a residual around it."""

    def __init__(
        self, hidden_size: int, heads: int, inner_size: int, dropout: float, use_attention: bool, use_constituents: bool
    ) -> None:
        super().__init__()
        self.norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.scores = AttentionScores(hidden_size, heads, hidden_size) if use_attention else None
        self.link = ZeroLinear(hidden_size, hidden_size, bias=False) if use_constituents else None
        self.value = nn.Linear(hidden_size, hidden_size, bias=False)
        self.feed_forward_norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.feed_forward = feed_forward(hidden_size, inner_size)
        self.dropout = CheapDropout(dropout)

    def relations(self, normed: Tensor, real: RealTokens, boxes: Tensor) -> Tensor:
        """Equation 1, (batch, length - 1). W is held as √d times itself: unscaled, a few steps saturate the softmax."""
        products = real.put(self.get_submodule("link")(normed))[:, :-1].float() * real.put(normed)[:, 1:]
        return products.sum(dim=-1) * normed.shape[-1] ** -0.5

    def forward(
        self, states: Tensor, real: RealTokens, boxes: Any = None, log_prior: Tensor | None = None
    ) -> tuple[Tensor, ConstituentScores, Tensor | None]:
        """Return the new states, the block's matrices and its log P."""
        normed, mask = self.norm(states), real.mask
        attention = constituents = log_link = None
        combined = (mask[:, None, :, None] & mask[:, None, None, :]).to(normed.dtype)
        if self.scores is not None:
            combined = attention = self.scores(normed, real, normed, real) * combined
        if self.link is not None:
            log_link = log_links(self.relations(normed, real, boxes), mask)
            if log_prior is not None:
                log_link = raise_by_prior(log_link, log_prior)
            constituents = constituent_matrix(log_link, mask)
            combined = combined * constituents[:, None]
        values = split_heads(real.put(self.value(normed)), combined.shape[1])
        states = states + self.dropout(real.take(join_heads(combined.to(values.dtype) @ values)))
        states = states + self.dropout(self.feed_forward(self.feed_forward_norm(states)))
        return states, ConstituentScores(attention, constituents, combined), log_link


class ConstituentModule(nn.Module):
    """A stack of blocks. With `use_prior`, each block can only strengthen the links of the one below."""

    def __init__(self, blocks: list[ConstituentBlock], use_prior: bool) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(blocks)
        self.use_prior = use_prior

    def forward(
        self, states: Tensor, mask: Tensor, boxes: Tensor | None = None, skip_padding: bool = True
    ) -> tuple[Tensor, list[ConstituentScores]]:
        real = RealTokens(mask, skip_padding)
        states, matrices, log_link = real.take(states), [], None
        for block in self.blocks:
            states, scores, log_link = block(states, real, boxes, log_link if self.use_prior else None)
            matrices.append(scores)
        return real.put(states), matrices
