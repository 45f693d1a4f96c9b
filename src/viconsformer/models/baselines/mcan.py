"""MCAN: the question reads itself, and then the regions read themselves and the question's last layer."""

from typing import Any

from torch import Tensor, nn

from ...layers.attention import Attention, AttentionBlock
from ...layers.packing import RealTokens
from ...layers.pooling import AttentionPooling
from ...layers.question import LSTMEncoder
from ..common.classification import ClassificationConfig, ClassificationVQAModel
from ..common.regions import RegionEmbedding


class MCANConfig(ClassificationConfig):
    """`num_hidden_layers` is the depth of each of the two stacks."""

    model_type = "mcan"

    num_hidden_layers: int = 6
    num_attention_heads: int = 8
    intermediate_size: int = 2048
    dropout: float = 0.1


class MCANForVQA(ClassificationVQAModel):
    config_class = MCANConfig
    supports_gradient_checkpointing = True
    fused_widths = 2

    def __init__(self, config: MCANConfig) -> None:
        super().__init__(config)
        size, heads, depth = config.hidden_size, config.num_attention_heads, range(config.num_hidden_layers)
        sizes = size, heads, config.intermediate_size, config.dropout, nn.ReLU
        self.question = LSTMEncoder(config.word_vector_size, size)
        self.regions = RegionEmbedding(config)
        self.language_layers = nn.ModuleList(AttentionBlock(*sizes) for _ in depth)
        self.vision_layers = nn.ModuleList(Attention(size, heads, config.dropout) for _ in depth)
        self.guided_layers = nn.ModuleList(AttentionBlock(*sizes) for _ in depth)
        self.vision_pooling, self.language_pooling = AttentionPooling(size), AttentionPooling(size)
        self.vision_output, self.language_output = nn.Linear(size, 2 * size), nn.Linear(size, 2 * size)
        self.norm = nn.LayerNorm(2 * size)
        self.post_init()

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, Tensor]:
        real_words, real_regions = (RealTokens(mask, self.is_fast) for mask in (word_mask, regions.pop("mask")))
        language, vision = real_words.take(self.question(words, word_mask)), self.regions(real_regions, **regions)
        for layer in self.language_layers:
            language = layer(language, real_words, language, real_words)
        for own, guided in zip(self.vision_layers, self.guided_layers, strict=True):
            vision = guided(own(vision, real_regions, vision, real_regions), real_regions, language, real_words)
        vision, region_weights = self.vision_pooling(vision, real_regions)
        language, word_weights = self.language_pooling(language, real_words)
        return self.norm(self.vision_output(vision) + self.language_output(language)), region_weights, word_weights
