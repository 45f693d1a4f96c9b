"""Embeddings of things that have a place in the picture."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from ..core.errors import InputError
from .linear import ZeroLinear, as_input
from .masks import group_mean

_LARGEST_COUNT = 15
_PROMINENT_AREA = 0.15  # of the largest region with the same label


@torch.no_grad()
def start_from_vectors(words: nn.Embedding, vocabulary: Mapping[str, int], vectors: Mapping[str, np.ndarray]) -> None:
    """Copy pretrained vectors into a table, and scale the other words' random ones to match.

    Args:
        words: the table, which is changed in place.
        vocabulary: each word's row.
        vectors: the vectors of some of the words.
    """
    if known := {index: vectors[word] for word, index in vocabulary.items() if word in vectors}:
        table = torch.from_numpy(np.stack(list(known.values()))).float()
        words.weight.mul_(table.std() / words.weight.std())
        words.weight[list(known)] = table


def required(tensor: Tensor | None, name: str) -> Tensor:
    """Return the input `tensor`, or say that the model reads the input of this `name` and did not get it."""
    if tensor is None:
        raise InputError(f"the model reads {name}, which this input lacks. Use the processor that was saved with it.")
    return tensor


class NormedProjection(nn.Module):
    """LN(W x) with T5's norm, from `input_size` to `hidden_size`: one term of ViConsFormer's equations 8 and 9."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.projection = nn.Linear(input_size, hidden_size, bias=False)
        self.norm = nn.RMSNorm(hidden_size, eps=1e-6)

    def forward(self, inputs: Tensor) -> Tensor:
        """Turn (..., input_size) into (..., hidden_size)."""
        dtype = self.norm.weight.dtype
        return self.norm(self.projection(inputs.to(dtype)).to(dtype))


class NormedProjections(nn.ModuleDict):
    """A `NormedProjection` for each of some named inputs.

    Args:
        hidden_size: the width of every result.
        input_sizes: each input's width. An ablation gives 0, and that input gets no projection.
    """

    def __init__(self, hidden_size: int, **input_sizes: int) -> None:
        super().__init__({name: NormedProjection(size, hidden_size) for name, size in input_sizes.items() if size})

    def embed(self, name: str, inputs: Tensor | None) -> Any:
        """Return LN(W `inputs`) with the projection of this `name`, or 0 if there is none, so that it can be added."""
        return self[name](required(inputs, name)) if name in self else 0


class LayoutEmbedding(nn.Module):
    """What a reader takes in at a glance: a subword's typography, its whole line, and what is being asked.

    Args:
        layout_size: how many numbers describe a subword's typography.
        hidden_size: the width of the tokens and of the result.
    """

    def __init__(self, layout_size: int, hidden_size: int) -> None:
        super().__init__()
        self.typography = nn.Linear(layout_size, 2 * hidden_size)
        self.line = nn.Linear(hidden_size, 2 * hidden_size, bias=False)
        self.question = nn.Linear(hidden_size, 2 * hidden_size, bias=False)
        self.output = ZeroLinear(2 * hidden_size, hidden_size)

    def forward(self, scene: Tensor, layout: Tensor, line_ids: Tensor, question: Tensor) -> Tensor:
        """Compute what is added to each subword of the scene text.

        Args:
            scene: (batch, subwords, hidden), their embeddings.
            layout: (batch, subwords, layout_size), their typography.
            line_ids: (batch, subwords), their lines.
            question: (batch, 1, hidden), the mean embedding of the question.

        Returns:
            (batch, subwords, hidden).
        """
        lines = group_mean(scene, line_ids[:, :, None] == line_ids[:, None, :])
        return self.output(gelu(self.typography(layout.to(scene.dtype)) + self.line(lines) + self.question(question)))


class MatchEmbedding(nn.Module):
    """How a subword stands to the words that the question quotes.

    Args:
        match_size: how many numbers describe that.
        hidden_size: the width of the result.
    """

    def __init__(self, match_size: int, hidden_size: int) -> None:
        super().__init__()
        self.features = nn.Linear(match_size, hidden_size)
        self.output = ZeroLinear(hidden_size, hidden_size)

    def forward(self, match_features: Tensor) -> Tensor:
        """Turn (batch, length, match_size) into (batch, length, hidden)."""
        return self.output(gelu(self.features(as_input(match_features, self.features))))


class CountEmbedding(nn.Module):
    """How many regions share each region's label. Attention averages, so it cannot count by itself.

    Args:
        hidden_size: the width of the result.
        with_boxes: also count the large regions alone.
    """

    def __init__(self, hidden_size: int, with_boxes: bool) -> None:
        super().__init__()
        self.every = nn.Embedding(_LARGEST_COUNT + 1, hidden_size)
        # People count what is in the foreground.
        self.prominent = nn.Embedding(_LARGEST_COUNT + 1, hidden_size) if with_boxes else None

    def forward(self, name_ids: Tensor, mask: Tensor, boxes: Any) -> Tensor:
        """Turn (batch, regions) labels, their mask and their boxes into (batch, regions, hidden)."""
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
        """Turn (..., 4) boxes into (..., hidden)."""
        sides = (boxes[..., 2:] - boxes[..., :2]).clamp(min=0)
        geometry = torch.cat([boxes, sides, sides.prod(dim=-1, keepdim=True).sqrt()], dim=-1)
        return self.projection(as_input(2 * geometry - 1, self.projection))
