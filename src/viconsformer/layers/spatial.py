"""LaTr's and SaL's ways of telling a T5 where words are."""

from math import log

import torch
from torch import Tensor, nn

_STEPS = 1000
_CELLS = 11  # along each side of SaL's grid
_BUCKETS, _FURTHEST = 32, 100


def distance_buckets(distances: Tensor) -> Tensor:
    """Return the buckets that T5 gives to distances from 0 up: one for each short distance, then ever wider ones."""
    half, exact = _BUCKETS // 2, _BUCKETS // 4
    growth = (distances.clamp(min=exact).float() / exact).log() / log(_FURTHEST / exact)
    wide = (exact + (growth * (half - exact)).long()).clamp(max=half - 1)
    return torch.where(distances < exact, distances, wide) + half * (distances > 0)


class _SmallEmbedding(nn.Embedding):
    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=0.02)


class BoxTables(nn.Module):
    """The sum of a vector for each of a box's x0, y0, x1, y1, width and height, in thousandths of the picture."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.tables = _SmallEmbedding(6 * (_STEPS + 1), hidden_size)

    def forward(self, boxes: Tensor) -> Tensor:
        """Turn (..., 4) boxes into (..., hidden)."""
        corners = (boxes.float() * _STEPS).round().long()
        steps = torch.cat([corners, corners[..., 2:] - corners[..., :2]], dim=-1).clamp(0, _STEPS)
        return self.tables(steps + (_STEPS + 1) * torch.arange(6, device=boxes.device)).sum(dim=-2)


class CircleBias(nn.Module):
    """A number for each head, by the distance between two boxes' cells in a grid (SaL's spatial circle position)."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.table = _SmallEmbedding(_BUCKETS, heads)

    def forward(self, boxes: Tensor, is_text: Tensor) -> Tensor:
        """Return the (batch, heads, length, length) bias, which is zero unless both positions are scene text."""
        cells = (_CELLS * ((boxes[..., :2] + boxes[..., 2:]).float() / 2).clamp(max=0.999)).floor()
        radii = (5 * (cells[:, :, None] - cells[:, None]).square().sum(dim=-1).sqrt()).long()
        bias = self.table(distance_buckets(radii))
        return (bias * (is_text[:, :, None] & is_text[:, None])[..., None]).permute(0, 3, 1, 2)
