"""Embeddings of things that have a place in the picture."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from .linear import ZeroLinear, as_input
from .masks import group_mean

_LARGEST_COUNT = 15
_PROMINENT_AREA = 0.15  # of the largest region with the same label


@torch.no_grad()
def start_from_vectors(words: nn.Embedding, vocabulary: Mapping[str, int], vectors: Mapping[str, np.ndarray]) -> None:
    """Copy in the vectors that there are, and scale the other words' random ones to match."""
    if known := {index: vectors[word] for word, index in vocabulary.items() if word in vectors}:
        table = torch.from_numpy(np.stack(list(known.values()))).float()
        words.weight.mul_(table.std() / words.weight.std())
        words.weight[list(known)] = table


class NormedProjection(nn.Module):
    """LN(W x) with T5's norm: one term of ViConsFormer's equations 8 and 9."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.projection = nn.Linear(input_size, hidden_size, bias=False)
        self.norm = nn.RMSNorm(hidden_size, eps=1e-6)

    def forward(self, inputs: Tensor) -> Tensor:
        dtype = self.norm.weight.dtype
        return self.norm(self.projection(inputs.to(dtype)).to(dtype))


class LayoutEmbedding(nn.Module):
    """What a reader takes in at a glance: a subword's typography, its whole line, and what is being asked."""

    def __init__(self, layout_size: int, hidden_size: int) -> None:
        super().__init__()
        self.layout = nn.Linear(layout_size, 2 * hidden_size)
        self.line = nn.Linear(hidden_size, 2 * hidden_size, bias=False)
        self.question = nn.Linear(hidden_size, 2 * hidden_size, bias=False)
        self.output = ZeroLinear(2 * hidden_size, hidden_size)

    def forward(self, tokens: Tensor, layout: Tensor, line_ids: Tensor, question_mask: Tensor) -> Tensor:
        """`tokens` (batch, length, hidden) starts with the subwords that `layout` and `line_ids` describe."""
        lines = group_mean(tokens[:, : line_ids.shape[1]], line_ids[:, :, None] == line_ids[:, None, :])
        question = group_mean(tokens, question_mask[:, None])
        return self.output(gelu(self.layout(layout.to(tokens.dtype)) + self.line(lines) + self.question(question)))


class CountEmbedding(nn.Module):
    """How many regions share each region's label. Attention averages, so it cannot count by itself."""

    def __init__(self, hidden_size: int, with_boxes: bool) -> None:
        super().__init__()
        self.every = nn.Embedding(_LARGEST_COUNT + 1, hidden_size)
        # People count what is in the foreground.
        self.prominent = nn.Embedding(_LARGEST_COUNT + 1, hidden_size) if with_boxes else None

    def forward(self, name_ids: Tensor, mask: Tensor, boxes: Tensor) -> Tensor:
        alike = (name_ids[:, :, None] == name_ids[:, None, :]) & mask[:, None, :]
        embedded = self.every(alike.sum(dim=-1).clamp(max=_LARGEST_COUNT))
        if self.prominent is None:
            return embedded
        areas = alike * (boxes[..., 2:] - boxes[..., :2]).prod(dim=-1)[:, None, :]
        prominent = areas > _PROMINENT_AREA * areas.amax(dim=-1, keepdim=True)
        return embedded + self.prominent(prominent.sum(dim=-1).clamp(max=_LARGEST_COUNT))


class BoxEmbedding(nn.Module):
    """A region's corners and size. The size tells a picture's subject from its background."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.projection = nn.Linear(7, hidden_size)

    def forward(self, boxes: Tensor) -> Tensor:
        sides = (boxes[..., 2:] - boxes[..., :2]).clamp(min=0)
        geometry = torch.cat([boxes, sides, sides.prod(dim=-1, keepdim=True).sqrt()], dim=-1)
        return self.projection(as_input(2 * geometry - 1, self.projection))
