"""Show, Ask, Attend and Answer: two glimpses of the picture, led by an LSTM's reading of the question."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ...layers.dropout import CheapDropout
from ...layers.masks import masked_softmax
from ...layers.packing import RealTokens
from ...layers.question import LSTMEncoder
from ..common.classification import ClassificationConfig, ClassificationVQAModel
from ..common.regions import RegionEmbedding


class SAAAConfig(ClassificationConfig):
    """The attention is `hidden_size` wide; the LSTM and the head are twice that."""

    model_type = "saaa"

    glimpses: int = 2
    dropout: float = 0.5


class SAAAForVQA(ClassificationVQAModel):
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
        """(batch, glimpses, regions)"""
        keys = self.vision_key(self.dropout(vision)) + self.question_key(self.dropout(question))[:, None]
        return masked_softmax(self.glimpse(self.dropout(keys.relu())).mT, mask[:, None])

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, None]:
        real = RealTokens(regions.pop("mask"), self.is_fast)
        _, _, question = self.question.read(self.dropout(words).tanh(), word_mask)
        vision = real.put(normalize(self.regions(real, **regions), dim=-1)).to(question.dtype)
        maps = self.attend(question, vision, real.mask)
        fused = self.head(self.dropout(torch.cat([(maps @ vision).flatten(1), question], dim=-1)))
        return self.dropout(fused.relu()), maps.mean(dim=1), None
