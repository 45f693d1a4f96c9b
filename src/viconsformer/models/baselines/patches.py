"""What the generative models that read a vision encoder's patches share."""

from typing import Any, ClassVar

from torch import Tensor, nn

from ...layers.embeddings import required
from ...layers.linear import as_input
from ..common.configuration import GenerativeConfig
from ..common.fused import Fused


class PatchesConfig(GenerativeConfig):
    """The settings of the baselines that read image patches. They are the fields of `GenerativeConfig`.

    `use_grid` is on by default, so `region_feature_size` is the width of a patch's features. With 0, the model does not
    see the picture.
    """

    inferred_fields: ClassVar = ("region_feature_size",)

    use_grid: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        self.use_region_labels = self.use_region_boxes = False
        super().__post_init__(**kwargs)


class PatchProjection(nn.Module):
    """A linear map from the patches of `config` to its backbone's width."""

    def __init__(self, config: PatchesConfig) -> None:
        super().__init__()
        sizes = config.region_feature_size, config.text_config.d_model
        self.projection = nn.Linear(*sizes) if config.region_feature_size else None

    def forward(self, region_features: Tensor | None, region_mask: Tensor | None) -> list[Fused]:
        """Return the picture's part of the fused sequence, or no part if the model does not see the picture."""
        if self.projection is None:
            return []
        patches = self.projection(as_input(required(region_features, "region_features"), self.projection))
        return [Fused.of_vectors(patches, required(region_mask, "region_mask"))]
