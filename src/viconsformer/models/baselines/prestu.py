"""PreSTU: patches, the question and the scene text, read by a T5. Boxes decide the order and nothing else."""

from torch import Tensor
from transformers import PreTrainedModel

from ..common.fused import Fused, join
from ..common.generative import GenerativeVQAModel
from .patches import PatchesConfig, PatchProjection


class PreSTUConfig(PatchesConfig):
    """The same fields as `PatchesConfig`."""

    model_type = "prestu"


class PreSTUForTextVQA(GenerativeVQAModel):
    """PreSTU (Kil et al., 2023), which is pre-trained for scene-text understanding."""

    config_class = PreSTUConfig

    def __init__(self, config: PreSTUConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        self.patches = PatchProjection(config)
        self.post_init()

    def fuse(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None = None,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
    ) -> Fused:
        """Return [patches; question </s> scene text </s>]. The patches come as `region_features`."""
        text = self.embed_text(input_ids, attention_mask, scene_word_ids)
        return join(*self.patches(region_features, region_mask), text.question, text.divider, text.scene, text.eos)
