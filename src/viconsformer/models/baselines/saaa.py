"""Show, Ask, Attend and Answer: two glimpses of the picture, led by an LSTM's reading of the question."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ...layers.dropout import CheapDropout
from ...layers.masks import masked_softmax
from ...layers.question import LSTMEncoder
from ...layers.unpadding import Tokens
from ..common.classification import ClassificationVQAModel
from ..common.configuration import ClassificationConfig
from ..common.regions import RegionEmbedding


class SAAAConfig(ClassificationConfig):
    """SAAA's settings, besides those of `ClassificationConfig`.

    The attention is `hidden_size` wide. The LSTM and the head are twice that.

    Args:
        glimpses: the number of attention maps over the picture.
        dropout: the rate throughout the model.
    """

    model_type = "saaa"

    glimpses: int = 2
    dropout: float = 0.5


class SAAAForVQA(ClassificationVQAModel):
    """Show, Ask, Attend and Answer (Kazemi and Elqursh, 2017)."""

    config_class = SAAAConfig
    fused_widths = 2

    def __init__(self, config: SAAAConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.question = LSTMEncoder(config.word_vector_size, 2 * size)
        self.regions = RegionEmbedding(config, project=False)
        self.vision_key, self.question_key = nn.Linear(self.regions.size, size, bias=False), nn.Linear(2 * size, size)
        self.glimpse = nn.Linear(size, config.glimpses, bias=False)
        self.head = nn.Linear(config.glimpses * self.regions.size + 2 * size, 2 * size)
        self.dropout = CheapDropout(config.dropout)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if type(module) is nn.Linear:
            nn.init.xavier_uniform_(module.weight)

    def attend(self, question: Tensor, vision: Tensor, mask: Tensor) -> Tensor:
        """Return the (batch, glimpses, regions) weights of each glimpse."""
        keys = self.vision_key(self.dropout(vision)) + self.question_key(self.dropout(question))[:, None]
        return masked_softmax(self.glimpse(self.dropout(keys.relu())).mT, mask[:, None])

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, Tensor, None]:
        """Return the vector to classify, and any weights on regions and words. See `ClassificationVQAModel.fuse`."""
        _, _, question = self.question.run(self.dropout(words).tanh(), word_mask)
        regions = vision.with_states(normalize(vision.states, dim=-1)).padded().to(question.dtype)
        maps = self.attend(question, regions, vision.mask)
        fused = self.head(self.dropout(torch.cat([(maps @ regions).flatten(1), question], dim=-1)))
        return self.dropout(fused.relu()), maps.mean(dim=1), None
