"""The constituent module (ViConsFormer, section 3.2.1). The equations stand here in the paper's order.

| Equation | Is | Where |
| --- | --- | --- |
| 1 | r(k, k+1) = f(k) W f(k+1)ᵀ | `ConstituentBlock.relations` |
| 2 | pr(i, i-1), pr(i, i+1) = softmax(r(i-1, i), r(i, i+1)) | `neighbour_log_probs` |
| 3 | P(k) = √(pr(k, k+1) × pr(k+1, k)) | `link_log_probs` |
| 4, 5 | C(i, j) = exp(Σ log P(k)), for k from i to j-1 | `constituent_matrix` |
| | A = softmax(Q Kᵀ / √d_model) | `attention_matrix` |
| 6, 7 | S = A ⊙ C, and the output is S V | `ConstituentBlock.forward` |
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from .attention import QueryKey, feed_forward, join_heads, split_heads
from .dropout import CheapDropout
from .linear import ZeroLinear
from .masks import masked_softmax
from .unpadding import RealTokens, Tokens


class ConstituentScores(NamedTuple):
    """One block's matrices, which are zero at padding. One that is switched off is `None`."""

    attention: Tensor | None  # A: (batch, heads, length, length)
    constituents: Tensor | None  # C: (batch, length, length)
    combined: Tensor  # S: (batch, heads or 1, length, length)
    log_links: Tensor | None  # log P: (batch, length - 1)


def neighbour_log_probs(relations: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Equation 2: each token splits one softmax between its two neighbours.

    Args:
        relations: (batch, length - 1), r(k, k+1).
        mask: (batch, length), true at real tokens.

    Returns:
        log pr(k, k+1) and log pr(k+1, k), each (batch, length - 1). A token with one neighbour gives it everything.
    """
    is_pair = mask[:, :-1] & mask[:, 1:]
    has_two_neighbours = is_pair[:, :-1] & is_pair[:, 1:]  # for tokens 1 to length - 2
    # A softmax over two scores is the sigmoid of their difference.
    right_minus_left = relations[:, 1:] - relations[:, :-1]
    to_right = pad(logsigmoid(right_minus_left) * has_two_neighbours, (1, 0))
    to_left = pad(logsigmoid(-right_minus_left) * has_two_neighbours, (0, 1))
    pairs = relations.shape[1]  # none, if there is one token
    return to_right[:, :pairs], to_left[:, :pairs]


def link_log_probs(relations: Tensor, mask: Tensor) -> Tensor:
    """Equation 3: return log P, (batch, length - 1), the geometric mean of what a link's two ends give it."""
    to_right, to_left = neighbour_log_probs(relations, mask)
    return (to_right + to_left) / 2


def raise_by_prior(log_links: Tensor, log_prior: Tensor) -> Tensor:
    """Return log(prior + (1 - prior) P), in a form whose gradient is finite where either of them is 1."""
    log_sum = torch.logaddexp(log_links, log_prior)
    return log_sum + torch.log1p(-torch.exp(log_links + log_prior - log_sum))


def constituent_matrix(log_links: Tensor) -> Tensor:
    """Equations 4 and 5: return C, (batch, length, length), from log P."""
    # The sum of log P over a span is the difference of two running sums.
    running_sum = pad(log_links.cumsum(dim=1), (1, 0))  # (batch, length)
    return torch.exp(-(running_sum[:, :, None] - running_sum[:, None, :]).abs())


def attention_matrix(queries: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
    """Return A = softmax(Q Kᵀ / √d_model) over the real tokens, from (batch, heads, length, d_model / heads) inputs."""
    d_model = queries.shape[1] * queries.shape[3]
    return masked_softmax((queries * d_model**-0.5) @ keys.mT, mask[:, None, None, :])


class ConstituentBlock(nn.Module):
    """(A ⊙ C) V and a feed-forward layer, each with a norm before it and a residual around it.

    Args:
        hidden_size: d_model.
        heads: the number of attention heads. They share one C.
        inner_size: the width inside the feed-forward layer.
        dropout: the rate on each of the two outputs.
        use_attention: compute A. Without it, S is C.
        use_constituents: compute C. Without it, S is A.
    """

    def __init__(
        self, hidden_size: int, heads: int, inner_size: int, dropout: float, use_attention: bool, use_constituents: bool
    ) -> None:
        super().__init__()
        self.norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.scores = QueryKey(hidden_size, heads) if use_attention else None
        self.link: Any = ZeroLinear(hidden_size, hidden_size, bias=False) if use_constituents else None
        self.value = nn.Linear(hidden_size, hidden_size, bias=False)
        self.feed_forward_norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.feed_forward = feed_forward(hidden_size, inner_size)
        self.dropout = CheapDropout(dropout)

    def relations(self, normed: Tensor, real: RealTokens, boxes: Tensor | None) -> Tensor:
        """Equation 1: score each pair of neighbours. Override this to try another kind of link.

        Args:
            normed: f, the tokens' vectors. `real.put(normed)` is (batch, length, hidden).
            real: where the real tokens are.
            boxes: (batch, length, 4), for a link that reads them. The paper's does not.

        Returns:
            (batch, length - 1), r(k, k+1).
        """
        f = real.put(normed)
        f_w = real.put(self.link(normed)).float()
        # W is stored as √d times itself. Unscaled, a few steps of Adam saturate equation 2's softmax.
        return (f_w[:, :-1] * f[:, 1:]).sum(dim=-1) * f.shape[-1] ** -0.5

    def forward(
        self, tokens: Tokens, boxes: Tensor | None = None, log_prior: Tensor | None = None
    ) -> tuple[Tokens, ConstituentScores]:
        """Let each token read the others of its constituent.

        Args:
            tokens: the scene text, from equation 9 or from the block below.
            boxes: (batch, length, 4), for `relations`.
            log_prior: (batch, length - 1), the log P of the block below, which this one can only raise.

        Returns:
            The tokens with their new vectors, and the block's matrices.
        """
        f, mask = tokens.with_states(self.norm(tokens.states)), tokens.mask
        both_real = mask[:, :, None] & mask[:, None, :]  # (batch, length, length)

        log_links = constituents = None
        if self.link is not None:
            log_links = link_log_probs(self.relations(f.states, f.real, boxes), mask)  # equations 1 to 3
            if log_prior is not None:
                log_links = raise_by_prior(log_links, log_prior)
            constituents = constituent_matrix(log_links) * both_real  # equations 4 and 5

        attention = None
        if self.scores is not None:
            queries, keys = self.scores(f, f)
            attention = attention_matrix(queries, keys, mask) * both_real[:, None]

        combined: Any
        if constituents is None:
            combined = attention
        elif attention is None:
            combined = constituents[:, None]
        else:
            combined = attention * constituents[:, None]  # equation 6: S = A ⊙ C

        values = split_heads(f.with_states(self.value(f.states)).padded(), heads=combined.shape[1])
        output = join_heads(combined.to(values.dtype) @ values)  # equation 7: S V

        states = tokens.states + self.dropout(tokens.real.unpad(output))
        states = states + self.dropout(self.feed_forward(self.feed_forward_norm(states)))
        return tokens.with_states(states), ConstituentScores(attention, constituents, combined, log_links)


class ConstituentModule(nn.Module):
    """A stack of constituent blocks.

    Args:
        blocks: from the first to the last. With none, the tokens pass through unchanged.
        use_prior: each block can only strengthen the links of the one below.
    """

    def __init__(self, blocks: list[ConstituentBlock], use_prior: bool) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(blocks)
        self.use_prior = use_prior

    def forward(self, tokens: Tokens, boxes: Tensor | None = None) -> tuple[Tokens, list[ConstituentScores]]:
        """Return the scene text's `tokens` with their new vectors, and each block's matrices."""
        all_scores: list[ConstituentScores] = []
        for block in self.blocks:
            log_prior = all_scores[-1].log_links if self.use_prior and all_scores else None
            tokens, scores = block(tokens, boxes, log_prior)
            all_scores.append(scores)
        return tokens, all_scores
