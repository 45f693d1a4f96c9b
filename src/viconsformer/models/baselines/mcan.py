"""MCAN: the question reads itself, and then the regions read themselves and the question's last layer."""

from torch import Tensor, nn

from ...layers.attention import Attention, AttentionBlock
from ...layers.pooling import AttentionPooling
from ...layers.question import LSTMEncoder
from ...layers.unpadding import Tokens
from ..common.classification import ClassificationVQAModel
from ..common.configuration import ClassificationConfig
from ..common.regions import RegionEmbedding


class MCANConfig(ClassificationConfig):
    """MCAN's settings, besides those of `ClassificationConfig`.

    Args:
        num_hidden_layers: the depth of each of the two stacks.
        num_attention_heads: the number of heads in each attention layer.
        intermediate_size: the width inside the feed-forward layers.
        dropout: the rate on each block's outputs.
    """

    model_type = "mcan"

    num_hidden_layers: int = 6
    num_attention_heads: int = 8
    intermediate_size: int = 2048
    dropout: float = 0.1


class MCANForVQA(ClassificationVQAModel):
    """The modular co-attention network (Yu et al., 2019), in its encoder-decoder form."""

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

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, Tensor, Tensor]:
        """Return the vector to classify, and any weights on regions and words. See `ClassificationVQAModel.fuse`."""
        language = self.tokens(self.question(words, word_mask), word_mask)
        for layer in self.language_layers:
            language = layer(language, language)
        for self_attention, guided_attention in zip(self.vision_layers, self.guided_layers, strict=True):
            vision = guided_attention(self_attention(vision, vision), language)
        picture, region_weights = self.vision_pooling(vision)
        question, word_weights = self.language_pooling(language)
        return self.norm(self.vision_output(picture) + self.language_output(question)), region_weights, word_weights
