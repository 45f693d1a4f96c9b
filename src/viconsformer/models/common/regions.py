"""How classifiers read regions."""

from torch import Tensor, nn

from ...layers.dropout import CheapDropout
from ...layers.embeddings import BoxEmbedding, CountEmbedding
from ...layers.linear import as_input
from ...layers.packing import RealTokens
from .classification import ClassificationConfig


class RegionEmbedding(nn.Module):
    """The sum of whichever of a region's features, label, count and box the config names.

    With `project=False`, features that stand alone are left as they are. `size` is the width of the result.
    """

    def __init__(self, config: ClassificationConfig, project: bool = True) -> None:
        super().__init__()
        project = project or config.use_region_labels or config.use_region_boxes
        self.size = size = config.hidden_size if project else config.region_feature_size
        self.features = nn.Linear(config.region_feature_size, size) if config.region_feature_size and project else None
        self.names = nn.Embedding(config.region_vocab_size, size) if config.use_region_labels else None
        self.counts = CountEmbedding(size, config.use_region_boxes) if config.use_region_counts else None
        self.boxes = BoxEmbedding(size) if config.use_region_boxes else None
        self.dropout = CheapDropout(config.vector_dropout)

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
        return self.dropout(sum(terms[1:], terms[0]) if terms else real.take(features))
