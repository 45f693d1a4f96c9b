"""SaL: the question, separated scene words that know their distances, and objects, read by a T5."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import PreTrainedModel

from ...layers.masks import close_gaps
from ...layers.spatial import CircleBias
from ..common.fused import Fused, Text, join
from ..common.generative import GenerativeConfig, GenerativeVQAModel
from ..common.terms import Terms, needed


class SaLConfig(GenerativeConfig):
    model_type = "sal"

    use_region_labels: bool = True
    use_region_boxes: bool = True


def _interleaved(first: Tensor, second: Tensor) -> Tensor:
    return torch.stack([first, second], dim=2).flatten(1, 2)


class SaLForTextVQA(GenerativeVQAModel):
    config_class = SaLConfig

    def __init__(self, config: SaLConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        size = config.text_config.d_model
        self.region_terms = Terms(
            size, region_features=config.region_feature_size, region_boxes=4 * config.use_region_boxes
        )
        self.scene_terms = Terms(size, scene_features=config.scene_feature_size, scene_boxes=4)
        self.separator = nn.Embedding(1, size)
        self.circle = CircleBias(config.text_config.num_heads)
        self.post_init()

    def _separated(self, scene: Fused, word_ids: Tensor, inputs: dict[str, Tensor]) -> Fused:
        """Each subword is followed by a separator with its box and features, which is real where a word ends."""
        terms = self.scene_terms(inputs)
        ends = scene.mask & (word_ids != pad(word_ids, (0, 1), value=-1)[:, 1:])
        separators = Fused.of_vectors(terms + self.config.embedding_scale * self.separator.weight, ends)
        return Fused(*map(_interleaved, scene._replace(embeddings=scene.embeddings + terms)[:3], separators[:3]))

    def _objects(self, inputs: dict[str, Tensor]) -> list[Fused]:
        """A position for each subword of an object's label, or one for an object without a label."""
        if not self.config.use_region_labels:
            return (
                [Fused.of_vectors(self.region_terms(inputs), needed(inputs, "region_mask"))]
                if self.region_terms
                else []
            )
        ids = needed(inputs, "region_name_ids")  # (batch, regions, subwords)
        objects = self.backbone.shared(ids.clamp(min=0))
        if self.region_terms:
            objects = objects + self.region_terms(inputs)[:, :, None]
        return [Fused.of_vectors(objects.flatten(1, 2), ids.flatten(1) >= 0)]

    def fuse(self, input_ids: Tensor, attention_mask: Tensor, scene_word_ids: Tensor, **inputs: Tensor) -> Fused:
        """[question </s>; scene text </s>; objects]"""
        text = Text.split(self.backbone.shared(input_ids), attention_mask, scene_word_ids)
        scene = self._separated(text.scene, scene_word_ids, inputs)
        fused = join(text.question, text.divider, scene, text.end, *self._objects(inputs))
        is_text, boxes = close_gaps(scene.mask, inputs["scene_boxes"].repeat_interleave(2, dim=1))
        boxes = pad(boxes, (0, 0, 0, 1))  # so that a batch without text has a box to look up
        places = (
            torch.arange(fused.mask.shape[1], device=boxes.device) - text.question.mask.sum(dim=1, keepdim=True) - 1
        )
        inside = (places >= 0) & (places < is_text.sum(dim=1, keepdim=True))
        boxes = boxes.take_along_dim(places.clamp(0, boxes.shape[1] - 1)[..., None], dim=1)
        return fused._replace(bias=self.circle(boxes, inside))
