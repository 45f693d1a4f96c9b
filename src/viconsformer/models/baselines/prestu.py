"""PreSTU: patches, the question and the scene text, read by a T5. Boxes decide the order and nothing else."""

from torch import Tensor
from transformers import PreTrainedModel

from ..common.fused import Fused, Text, join
from ..common.generative import GenerativeVQAModel
from .patches import PatchesConfig, PatchProjection


class PreSTUConfig(PatchesConfig):
    model_type = "prestu"


class PreSTUForTextVQA(GenerativeVQAModel):
    config_class = PreSTUConfig

    def __init__(self, config: PreSTUConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        self.patches = PatchProjection(config)
        self.post_init()

    def fuse(self, input_ids: Tensor, attention_mask: Tensor, scene_word_ids: Tensor, **inputs: Tensor) -> Fused:
        """[patches; question </s> scene text </s>]"""
        text = Text.split(self.backbone.shared(input_ids), attention_mask, scene_word_ids)
        return join(*self.patches(inputs), text.question, text.divider, text.scene, text.end)
