"""A variant of ViConsFormer, with a constituent module of its own: links come from a small network.

viconsformer train quickstart --architecture examples/nonlinear_links.py:NonlinearLinks --output runs/links
viconsformer ask examples/shop.jpg "Quán này tên gì?" --model runs/links \
    --architecture examples/nonlinear_links.py:NonlinearLinks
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

    def relations(self, normed, real):
        """In place of equation 1: a score for each pair of neighbours, (batch, length - 1)."""
        states = real.put(normed)
        return self.link(torch.cat([states[:, :-1], states[:, 1:]], dim=-1)).squeeze(-1).float()


class NonlinearLinks(ViConsFormerForTextVQA):
    block_class = NonlinearBlock
