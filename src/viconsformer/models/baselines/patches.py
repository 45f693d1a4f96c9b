"""What the generative models that read a vision encoder's patches share."""

from typing import Any, ClassVar

from torch import Tensor, nn

from ...layers.linear import as_input
from ..common.fused import Fused
from ..common.generative import GenerativeConfig
from ..common.terms import needed


class PatchesConfig(GenerativeConfig):
    """`region_feature_size` is the width of the patches. With 0, the model does not see the picture."""

    fitted_fields: ClassVar = ("region_feature_size",)

    use_grid: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        self.use_region_labels = self.use_region_boxes = False
        super().__post_init__(**kwargs)


class PatchProjection(nn.Module):
    def __init__(self, config: PatchesConfig) -> None:
        super().__init__()
        sizes = config.region_feature_size, config.text_config.d_model
        self.projection = nn.Linear(*sizes) if config.region_feature_size else None

    def forward(self, inputs: dict[str, Tensor]) -> list[Fused]:
        """The picture's part of the fused sequence, if it has one."""
        if self.projection is None:
            return []
        patches = self.projection(as_input(needed(inputs, "region_features"), self.projection))
        return [Fused.of_vectors(patches, needed(inputs, "region_mask"))]
