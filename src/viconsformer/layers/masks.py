"""Operations on padded sequences whose results do not depend on the padding."""

import torch
from torch import Tensor


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Softmax over the last axis where `mask` is true. A row with nothing to attend to gives zeros, not NaN."""
    return scores.masked_fill(~mask, torch.finfo(scores.dtype).min).softmax(dim=-1) * mask


def group_mean(states: Tensor, members: Tensor) -> Tensor:
    """Average `states` (batch, length, hidden) over each row of `members` (batch, groups, length)."""
    weights = members.to(states.dtype)
    return weights @ states / weights.sum(dim=-1, keepdim=True).clamp(min=1)


def close_gaps(mask: Tensor, *sequences: Tensor) -> tuple[Tensor, ...]:
    """Move real positions to the left, in order, and return the new mask and sequences.

    T5 sees the distance between positions, so padding between two parts would change the answer.
    """
    order = (~mask).to(torch.int8).argsort(dim=1, stable=True)[:, : int(mask.sum(dim=1).max())]
    rows = torch.arange(len(mask), device=mask.device)[:, None]
    return tuple(sequence[rows, order] for sequence in (mask, *sequences))
