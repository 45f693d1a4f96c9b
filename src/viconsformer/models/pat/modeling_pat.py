"""PAT: the parallel attention transformer."""

from typing import Any

from torch import Tensor, nn

from ...layers.attention import ParallelAttention
from ...layers.packing import RealTokens
from ...layers.pooling import AttentionPooling
from ...layers.question import LSTMEncoder, NgramEncoder
from ..common.classification import ClassificationVQAModel
from ..common.regions import RegionEmbedding
from .configuration_pat import PATConfig


def _question_encoder(config: PATConfig) -> nn.Module:
    sizes = config.word_vector_size, config.hidden_size
    if config.question_encoder == "lstm":
        return LSTMEncoder(*sizes)
    if config.question_encoder == "none":
        return NgramEncoder(*sizes, [1])
    return NgramEncoder(*sizes, range(1 if config.use_unigram_convolution else 2, config.longest_ngram + 1))


class PATForVQA(ClassificationVQAModel):
    config_class = PATConfig
    supports_gradient_checkpointing = True

    def __init__(self, config: PATConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.question = _question_encoder(config)
        self.regions = RegionEmbedding(config)
        self.layers = nn.ModuleList(
            ParallelAttention(
                size, config.num_attention_heads, config.intermediate_size, config.dropout, config.parallel
            )
            for _ in range(config.num_hidden_layers)
        )
        self.vision_pooling, self.language_pooling = AttentionPooling(size), AttentionPooling(size)
        self.vision_output, self.language_output = nn.Linear(size, size), nn.Linear(size, size)
        self.post_init()

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, Tensor]:
        real_words, real_regions = (RealTokens(mask, self.is_fast) for mask in (word_mask, regions.pop("mask")))
        language = real_words.take(self.question(words, word_mask))
        vision = self.regions(real_regions, **regions)
        for layer in self.layers:
            vision, language = layer(vision, real_regions, language, real_words)
        vision, region_weights = self.vision_pooling(vision, real_regions)
        language, word_weights = self.language_pooling(language, real_words)
        fused = self.vision_output(vision) + self.language_output(language)  # equation 7
        return fused, region_weights, word_weights
