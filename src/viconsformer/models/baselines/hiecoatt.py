"""Hierarchical co-attention: the picture against the question's words, phrases and sentence."""

import torch
from torch import Tensor, nn

from ...layers.dropout import CheapDropout
from ...layers.masks import masked_softmax
from ...layers.question import LSTMEncoder, NgramEncoder
from ...layers.unpadding import Tokens
from ..common.classification import ClassificationVQAModel
from ..common.configuration import ClassificationConfig
from ..common.regions import RegionEmbedding


class HieCoAttConfig(ClassificationConfig):
    """Hierarchical Co-Attention's settings, besides those of `ClassificationConfig`.

    Args:
        dropout: the rate throughout the model.
    """

    model_type = "hiecoatt"

    dropout: float = 0.5


class ParallelCoAttention(nn.Module):
    """Attention to the words and to the regions at once, through their affinity. Both are `size` wide."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.affinity, self.vision, self.language = (nn.Linear(size, size, bias=False) for _ in range(3))
        self.vision_score, self.language_score = (nn.Linear(size, 1, bias=False) for _ in range(2))
        self.dropout = CheapDropout(dropout)

    def forward(self, language: Tensor, word_mask: Tensor, vision: Tensor, region_mask: Tensor) -> tuple[Tensor, ...]:
        """Return the (batch, size) sum of both pooled sides, and the weights on regions and on words."""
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
    """Hierarchical question-image co-attention (Lu et al., 2016), in its parallel form."""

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
        """Return the question as words, as phrases and as a sentence, each (batch, length, hidden)."""
        words = self.dropout(self.word_projection(words).tanh())
        phrases = self.dropout(torch.stack(self.phrases.ngrams(words, mask)).amax(dim=0).tanh())
        return words, phrases, self.sentence(phrases, mask)

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, Tensor, Tensor]:
        """Return the vector to classify, and any weights on regions and words. See `ClassificationVQAModel.fuse`."""
        regions = vision.with_states(self.dropout(vision.states.tanh())).padded()
        fused = None
        region_weights, word_weights = [], []
        for level, attention, head in zip(self.levels(words, word_mask), self.attentions, self.heads, strict=True):
            pooled, on_regions, on_words = attention(level, word_mask, regions, vision.mask)
            with_level_below = pooled if fused is None else torch.cat([pooled, fused], dim=-1)
            fused = head(self.dropout(with_level_below)).tanh()
            region_weights.append(on_regions)
            word_weights.append(on_words)
        return self.dropout(fused), torch.stack(region_weights).mean(dim=0), torch.stack(word_weights).mean(dim=0)
