"""Hierarchical co-attention: the picture against the question's words, phrases and sentence."""

from typing import Any

import torch
from torch import Tensor, nn

from ...layers.dropout import CheapDropout
from ...layers.masks import masked_softmax
from ...layers.packing import RealTokens
from ...layers.question import LSTMEncoder, NgramEncoder
from ..common.classification import ClassificationConfig, ClassificationVQAModel
from ..common.regions import RegionEmbedding


class HieCoAttConfig(ClassificationConfig):
    model_type = "hiecoatt"

    dropout: float = 0.5


class ParallelCoAttention(nn.Module):
    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.affinity, self.vision, self.language = (nn.Linear(size, size, bias=False) for _ in range(3))
        self.vision_score, self.language_score = (nn.Linear(size, 1, bias=False) for _ in range(2))
        self.dropout = CheapDropout(dropout)

    def forward(self, language: Tensor, word_mask: Tensor, vision: Tensor, region_mask: Tensor) -> tuple[Tensor, ...]:
        """The (batch, size) sum of both pooled sides, and the weights on regions and on words."""
        affinity = (language @ self.affinity(vision).mT).tanh() * (word_mask[:, :, None] & region_mask[:, None])
        words, regions = self.language(language), self.vision(vision)
        word_scores = self.language_score(self.dropout((words + affinity @ regions).tanh()))
        region_scores = self.vision_score(self.dropout((regions + affinity.mT @ words).tanh()))
        on_words, on_regions = (
            masked_softmax(word_scores.mT, word_mask[:, None]),
            masked_softmax(region_scores.mT, region_mask[:, None]),
        )
        return (on_words @ language + on_regions @ vision)[:, 0], on_regions[:, 0], on_words[:, 0]


class HieCoAttForVQA(ClassificationVQAModel):
    config_class = HieCoAttConfig
    fused_widths = 2

    def __init__(self, config: HieCoAttConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.word_projection = nn.Linear(config.word_vector_size, size)
        self.phrases = NgramEncoder(size, size, (1, 2, 3))
        self.sentence = LSTMEncoder(size, size, num_layers=2, dropout=config.dropout)
        self.regions = RegionEmbedding(config)
        self.attentions = nn.ModuleList(ParallelCoAttention(size, config.dropout) for _ in range(3))
        self.heads = nn.ModuleList([nn.Linear(size, size), nn.Linear(2 * size, size), nn.Linear(2 * size, 2 * size)])
        self.dropout = CheapDropout(config.dropout)
        self.post_init()

    def levels(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = self.dropout(self.word_projection(words).tanh())
        phrases = self.dropout(torch.stack(self.phrases.ngrams(words, mask)).amax(dim=0).tanh())
        return words, phrases, self.sentence(phrases, mask)

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, Tensor]:
        real = RealTokens(regions.pop("mask"), self.is_fast)
        vision = real.put(self.dropout(self.regions(real, **regions).tanh()))
        fused: list[Tensor] = []
        maps = []
        for level, attention, head in zip(self.levels(words, word_mask), self.attentions, self.heads, strict=True):
            pooled, *weights = attention(level, word_mask, vision, real.mask)
            fused = [head(self.dropout(torch.cat([pooled, *fused], dim=-1))).tanh()]
            maps.append(weights)
        on_regions, on_words = (torch.stack(each).mean(dim=0) for each in zip(*maps, strict=True))
        return self.dropout(fused[0]), on_regions, on_words
