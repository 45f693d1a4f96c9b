"""Two variants of ViConsFormer, each with a constituent module of its own.

viconsformer train quickstart --architecture examples/link_variants.py:NonlinearLinks --output runs/links
viconsformer ask examples/shop.jpg "Quán này tên gì?" --model runs/links \
    --architecture examples/link_variants.py:NonlinearLinks
"""

import torch
from torch import nn

from viconsformer import ViConsFormerForTextVQA
from viconsformer.layers.constituent import ConstituentBlock
from viconsformer.layers.linear import ZeroLinear


class NonlinearBlock(ConstituentBlock):
    def __init__(self, hidden_size, *settings):
        super().__init__(hidden_size, *settings)
        self.link = nn.Sequential(
            nn.Linear(2 * hidden_size, hidden_size), nn.GELU(), ZeroLinear(hidden_size, 1, bias=False)
        )

    def relations(self, normed, real, boxes):
        """In place of equation 1: a score for each pair of neighbours, (batch, length - 1)."""
        states = real.put(normed)
        return self.link(torch.cat([states[:, :-1], states[:, 1:]], dim=-1)).squeeze(-1).float()


class NonlinearLinks(ViConsFormerForTextVQA):
    block_class = NonlinearBlock


def box_gaps(boxes):
    """For each pair of neighbours: whether they share a box, their gaps across and down, and their change of size."""
    before, after = boxes[:, :-1].float(), boxes[:, 1:].float()
    heights = [(box[..., 3] - box[..., 1]).clamp(min=1e-3) for box in (before, after)]
    across, down = after[..., 0] - before[..., 2], (after - before)[..., 1::2].mean(dim=-1)
    same = (before == after).all(dim=-1)
    gaps = [(gap / torch.minimum(*heights)).abs().asinh() * ~same for gap in (across, down)]
    return 4 * torch.stack([same, *gaps, (heights[0] / heights[1]).log().abs()], dim=-1)


class GapBlock(ConstituentBlock):
    def __init__(self, *settings):
        super().__init__(*settings)
        self.gaps = ZeroLinear(4, 1, bias=False)

    def relations(self, normed, real, boxes):
        gaps = box_gaps(boxes).to(self.gaps.weight.dtype)
        return super().relations(normed, real, boxes) + self.gaps(gaps).squeeze(-1)


class GapLinks(ViConsFormerForTextVQA):
    block_class = GapBlock
