"""How classifiers embed a picture's regions."""

from typing import Any

from torch import Tensor, nn

from ...layers.dropout import CheapDropout
from ...layers.embeddings import BoxEmbedding, CountEmbedding, required
from ...layers.linear import as_input
from ...layers.unpadding import RealTokens, Tokens
from .configuration import ClassificationConfig


class RegionEmbedding(nn.Module):
    """The sum of whichever of a region's features, label, count and box the config names.

    PAT's paper has the first alone: a linear map of the features (section III-B).

    Args:
        config: the model's.
        project: with `False`, features that stand alone are left as they are.

    Attributes:
        size: the width of the result.
    """

    def __init__(self, config: ClassificationConfig, project: bool = True) -> None:
        super().__init__()
        project = project or config.use_region_labels or config.use_region_boxes
        self.size = size = config.hidden_size if project else config.region_feature_size
        self.reads_features = config.region_feature_size > 0
        self.features = nn.Linear(config.region_feature_size, size) if self.reads_features and project else None
        self.names = nn.Embedding(config.region_vocab_size, size) if config.use_region_labels else None
        self.counts = CountEmbedding(size, config.use_region_boxes) if config.use_region_counts else None
        self.boxes = BoxEmbedding(size) if config.use_region_boxes else None
        self.dropout = CheapDropout(config.vector_dropout)

    def forward(
        self, real: RealTokens, features: Tensor | None, boxes: Tensor | None, name_ids: Tensor | None
    ) -> Tokens:
        """Embed the regions that `real` marks, from the processor's `region_` tensors."""
        embedded: Any = 0
        if self.reads_features:
            embedded = real.unpad(required(features, "region_features"))
        if self.features is not None:
            embedded = self.features(as_input(embedded, self.features))
        if self.names is not None:
            embedded = embedded + self.names(real.unpad(required(name_ids, "region_name_ids")).clamp(min=0))
        if self.boxes is not None:
            embedded = embedded + self.boxes(real.unpad(required(boxes, "region_boxes")))
        if self.counts is not None:
            embedded = embedded + real.unpad(self.counts(name_ids, real.mask, boxes))
        return Tokens(self.dropout(embedded), real)


class PatchEmbedding(nn.Module):
    """A linear map of a patch's features, plus its place in the picture.

    Args:
        config: the model's.
        size: the width of the regions that the patches stand beside.
    """

    def __init__(self, config: ClassificationConfig, size: int) -> None:
        super().__init__()
        self.features = nn.Linear(config.patch_feature_size, size)
        self.boxes = BoxEmbedding(size)
        self.dropout = CheapDropout(config.vector_dropout)

    def forward(self, features: Tensor | None, boxes: Tensor | None) -> Tensor:
        """Turn the processor's `patch_features` and `patch_boxes` into (batch, patches, size)."""
        appearance = self.features(as_input(required(features, "patch_features"), self.features))
        return self.dropout(appearance + self.boxes(required(boxes, "patch_boxes")))
