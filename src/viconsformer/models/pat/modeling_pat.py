"""PAT: the parallel attention transformer."""

from typing import Any

from torch import Tensor, nn
from transformers.modeling_layers import GradientCheckpointingLayer

from ...layers.attention import ParallelAttention
from ...layers.dropout import CheapDropout
from ...layers.embeddings import BoxEmbedding, CountEmbedding
from ...layers.linear import as_input
from ...layers.packing import RealTokens
from ...layers.pooling import AttentionPooling
from ...layers.question import LSTMEncoder, NgramEncoder
from ..classification import ClassificationVQAModel
from .configuration_pat import PATConfig


class PATLayer(GradientCheckpointingLayer, ParallelAttention):
    """`ParallelAttention` that `gradient_checkpointing_enable` can find."""


def _question_encoder(config: PATConfig) -> nn.Module:
    sizes = config.word_vector_size, config.hidden_size
    if config.question_encoder == "lstm":
        return LSTMEncoder(*sizes)
    if config.question_encoder == "none":
        return NgramEncoder(*sizes, [1])
    return NgramEncoder(*sizes, range(1 if config.use_unigram_convolution else 2, config.longest_ngram + 1))


class RegionEmbedding(nn.Module):
    """The sum of whichever of a region's features, label, count and box the config names."""

    def __init__(self, config: PATConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.features = nn.Linear(config.region_feature_size, size) if config.region_feature_size else None
        self.names = nn.Embedding(config.region_vocab_size, size) if config.use_region_labels else None
        self.counts = CountEmbedding(size, config.use_region_boxes) if config.use_region_counts else None
        self.boxes = BoxEmbedding(size) if config.use_region_boxes else None

    def forward(self, real: RealTokens, features: Tensor, boxes: Tensor, name_ids: Tensor) -> Tensor:
        terms = []
        if self.features is not None:
            terms.append(self.features(as_input(real.take(features), self.features)))
        if self.names is not None:
            terms.append(self.names(real.take(name_ids).clamp(min=0)))
        if self.counts is not None:
            terms.append(real.take(self.counts(name_ids, real.mask, boxes)))
        if self.boxes is not None:
            terms.append(self.boxes(real.take(boxes)))
        return sum(terms[1:], terms[0])


class PATForVQA(ClassificationVQAModel):
    config_class = PATConfig
    _no_split_modules = ["PATLayer"]  # noqa: RUF012

    def __init__(self, config: PATConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.question = _question_encoder(config)
        self.regions = RegionEmbedding(config)
        self.vector_dropout = CheapDropout(config.vector_dropout)
        self.layers = nn.ModuleList(
            PATLayer(size, config.num_attention_heads, config.intermediate_size, config.dropout, config.parallel)
            for _ in range(config.num_hidden_layers)
        )
        self.vision_pooling, self.language_pooling = AttentionPooling(size), AttentionPooling(size)
        self.vision_output, self.language_output = nn.Linear(size, size), nn.Linear(size, size)
        self.post_init()

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, Tensor]:
        real_words, real_regions = (RealTokens(mask, self.is_fast) for mask in (word_mask, regions.pop("mask")))
        language = real_words.take(self.question(self.vector_dropout(words), word_mask))
        vision = self.vector_dropout(self.regions(real_regions, **regions))
        for layer in self.layers:
            vision, language = layer(vision, real_regions, language, real_words)
        vision, region_weights = self.vision_pooling(vision, real_regions)
        language, word_weights = self.language_pooling(language, real_words)
        fused = self.vision_output(vision) + self.language_output(language)  # equation 7
        return self.vector_dropout(fused), region_weights, word_weights
