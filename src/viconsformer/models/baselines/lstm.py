"""An LSTM's reading of the question, times the mean region."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from ...layers.dropout import CheapDropout
from ...layers.masks import group_mean
from ...layers.question import LSTMEncoder
from ...layers.unpadding import Tokens
from ..common.classification import ClassificationVQAModel
from ..common.configuration import ClassificationConfig
from ..common.regions import RegionEmbedding

_LAYERS = 2


class LSTMConfig(ClassificationConfig):
    """The LSTM baseline's settings, besides those of `ClassificationConfig`.

    Args:
        dropout: the rate around the layers that fuse the question and the picture.
    """

    model_type = "lstm"

    dropout: float = 0.5


class BiLSTMConfig(LSTMConfig):
    """The same fields as `LSTMConfig`."""

    model_type = "bilstm"


class LSTMForVQA(ClassificationVQAModel):
    """The classic baseline: an LSTM's last states, multiplied by the mean region."""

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

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, None, None]:
        """Return the vector to classify, and any weights on regions and words. See `ClassificationVQAModel.fuse`."""
        _, last_hidden, last_cell = self.question.run(words, word_mask)
        language = torch.cat([last_hidden, last_cell], dim=-1)
        mean = group_mean(vision.padded(), vision.mask[:, None])[:, 0]
        picture = normalize(mean.float(), dim=-1).to(language.dtype)
        fused = self.language_output(self.dropout(language)).tanh() * self.vision_output(self.dropout(picture)).tanh()
        return self.dropout(fused), None, None


class BiLSTMForVQA(LSTMForVQA):
    """`LSTMForVQA`, reading the question in both directions."""

    config_class = BiLSTMConfig
    directions = 2
