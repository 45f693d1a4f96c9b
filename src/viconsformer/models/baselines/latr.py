"""LaTr: patches, scene text with looked-up positions, and the question, read by a T5."""

from torch import Tensor
from transformers import PreTrainedModel

from ...layers.spatial import BoxTables
from ..common.fused import Fused, Text, join
from ..common.generative import GenerativeVQAModel
from ..common.terms import needed
from .patches import PatchesConfig, PatchProjection


class LaTrConfig(PatchesConfig):
    model_type = "latr"


class LaTrForTextVQA(GenerativeVQAModel):
    config_class = LaTrConfig

    def __init__(self, config: LaTrConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        self.patches = PatchProjection(config)
        self.positions = BoxTables(config.text_config.d_model)
        self.post_init()

    def _placed(self, part: Fused, boxes: Tensor) -> Fused:
        return part._replace(embeddings=part.embeddings + self.config.embedding_scale * self.positions(boxes))

    def fuse(self, input_ids: Tensor, attention_mask: Tensor, scene_word_ids: Tensor, **inputs: Tensor) -> Fused:
        """[patches; scene text </s>; question </s>]"""
        text, boxes = (
            Text.split(self.backbone.shared(input_ids), attention_mask, scene_word_ids),
            needed(inputs, "scene_boxes"),
        )
        scene = self._placed(text.scene, boxes), self._placed(text.divider, boxes.new_ones(1, 1, 4))
        return join(*self.patches(inputs), *scene, text.question, text.end)
