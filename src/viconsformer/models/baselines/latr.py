"""LaTr: patches, scene text with looked-up positions, and the question, read by a T5."""

from torch import Tensor
from transformers import PreTrainedModel

from ...layers.embeddings import required
from ...layers.spatial import BoxTables
from ..common.fused import Fused, join
from ..common.generative import GenerativeVQAModel
from .patches import PatchesConfig, PatchProjection


class LaTrConfig(PatchesConfig):
    """The same fields as `PatchesConfig`."""

    model_type = "latr"


class LaTrForTextVQA(GenerativeVQAModel):
    """The layout-aware transformer (Biten et al., 2022)."""

    config_class = LaTrConfig

    def __init__(self, config: LaTrConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        self.patches = PatchProjection(config)
        self.positions = BoxTables(config.text_config.d_model)
        self.post_init()

    def _placed(self, part: Fused, boxes: Tensor) -> Fused:
        return part.with_embeddings(part.embeddings + self.config.embedding_scale * self.positions(boxes))

    def fuse(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None = None,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
    ) -> Fused:
        """Return [patches; scene text </s>; question </s>]. The patches come as `region_features`."""
        text = self.embed_text(input_ids, attention_mask, scene_word_ids)
        boxes = required(scene_boxes, "scene_boxes")
        scene = self._placed(text.scene, boxes)
        divider = self._placed(text.divider, boxes.new_ones(1, 1, 4))
        return join(*self.patches(region_features, region_mask), scene, divider, text.question, text.eos)
