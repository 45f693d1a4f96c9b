"""An LSTM's reading of the question, times the mean region."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ...layers.dropout import CheapDropout
from ...layers.masks import group_mean
from ...layers.packing import RealTokens
from ...layers.question import LSTMEncoder
from ..common.classification import ClassificationConfig, ClassificationVQAModel
from ..common.regions import RegionEmbedding

_LAYERS = 2


class LSTMConfig(ClassificationConfig):
    model_type = "lstm"

    dropout: float = 0.5


class BiLSTMConfig(LSTMConfig):
    model_type = "bilstm"


class LSTMForVQA(ClassificationVQAModel):
    config_class = LSTMConfig
    fused_widths = 2
    directions = 1

    def __init__(self, config: LSTMConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.question = LSTMEncoder(
            config.word_vector_size, size, num_layers=_LAYERS, bidirectional=self.directions > 1
        )
        self.regions = RegionEmbedding(config, project=False)
        self.language_output = nn.Linear(2 * _LAYERS * self.directions * size, 2 * size)
        self.vision_output = nn.Linear(self.regions.size, 2 * size)
        self.dropout = CheapDropout(config.dropout)
        self.post_init()

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, None, None]:
        real = RealTokens(regions.pop("mask"), self.is_fast)
        language = torch.cat(self.question.read(words, word_mask)[1:], dim=-1)
        mean = group_mean(real.put(self.regions(real, **regions)), real.mask[:, None])[:, 0]
        vision = normalize(mean.float(), dim=-1).to(language.dtype)
        fused = self.language_output(self.dropout(language)).tanh() * self.vision_output(self.dropout(vision)).tanh()
        return self.dropout(fused), None, None


class BiLSTMForVQA(LSTMForVQA):
    config_class = BiLSTMConfig
    directions = 2
