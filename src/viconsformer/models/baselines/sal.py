"""SaL: the question, separated scene words that know their distances, and objects, read by a T5."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import PreTrainedModel

from ...layers.embeddings import NormedProjections, required
from ...layers.masks import close_gaps
from ...layers.spatial import CircleBias
from ..common.configuration import GenerativeConfig
from ..common.fused import POSITION_FIELDS, Fused, join
from ..common.generative import GenerativeVQAModel


class SaLConfig(GenerativeConfig):
    """The fields of `GenerativeConfig`. The objects' labels and boxes are read by default."""

    model_type = "sal"

    use_region_labels: bool = True
    use_region_boxes: bool = True


def _interleave(first: Fused, second: Fused) -> Fused:
    """One position of `first`, then one of `second`, and so on."""
    pairs = {name: torch.stack([getattr(first, name), getattr(second, name)], dim=2) for name in POSITION_FIELDS}
    return Fused(**{name: pair.flatten(1, 2) for name, pair in pairs.items()})


class SaLForTextVQA(GenerativeVQAModel):
    """Separate and Locate (Fang et al., 2023), whose embeddings are ViConsFormer's equations 8 and 9."""

    config_class = SaLConfig

    def __init__(self, config: SaLConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        size = config.text_config.d_model
        self.region_terms = NormedProjections(
            size, region_features=config.region_feature_size, region_boxes=4 if config.use_region_boxes else 0
        )
        self.scene_terms = NormedProjections(size, scene_features=config.scene_feature_size, scene_boxes=4)
        self.separator = nn.Embedding(1, size)
        self.circle = CircleBias(config.text_config.num_heads)
        self.post_init()

    def _separated(self, scene: Fused, word_ids: Tensor, features: Tensor | None, boxes: Tensor) -> Fused:
        """Each subword is followed by a separator with its box and features, which is real where a word ends."""
        look = self.scene_terms.embed("scene_features", features) + self.scene_terms.embed("scene_boxes", boxes)
        next_word_ids = pad(word_ids[:, 1:], (0, 1), value=-1)
        ends_word = scene.mask & (word_ids != next_word_ids)
        separators = Fused.of_vectors(look + self.config.embedding_scale * self.separator.weight, ends_word)
        return _interleave(scene.with_embeddings(scene.embeddings + look), separators)

    def _objects(
        self, mask: Tensor | None, features: Tensor | None, boxes: Tensor | None, name_ids: Tensor | None
    ) -> list[Fused]:
        """A position for each subword of an object's label, or one for an object without a label."""
        look = self.region_terms.embed("region_features", features) + self.region_terms.embed("region_boxes", boxes)
        if not self.config.use_region_labels:
            return [Fused.of_vectors(look, required(mask, "region_mask"))] if self.region_terms else []
        name_ids = required(name_ids, "region_name_ids")  # (batch, regions, subwords)
        objects = self.embed_tokens(name_ids.clamp(min=0))
        if self.region_terms:
            objects = objects + look[:, :, None]
        return [Fused.of_vectors(objects.flatten(1, 2), name_ids.flatten(1) >= 0)]

    def _distance_bias(self, length: int, starts: Tensor, scene: Fused, boxes: Tensor) -> Tensor:
        """The bias over a sequence of this `length`, in which the separated `scene` begins at `starts` (batch, 1)."""
        scene_mask, boxes = close_gaps(scene.mask, boxes.repeat_interleave(2, dim=1))
        boxes = pad(boxes, (0, 0, 0, 1))  # so that a batch without text has a box to look up
        places = torch.arange(length, device=boxes.device) - starts
        is_scene_text = (places >= 0) & (places < scene_mask.sum(dim=1, keepdim=True))
        boxes = boxes.take_along_dim(places.clamp(0, boxes.shape[1] - 1)[..., None], dim=1)
        return self.circle(boxes, is_scene_text)

    def fuse(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None = None,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        scene_features: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
    ) -> Fused:
        """Return [question </s>; scene text </s>; objects], from the same tensors as ViConsFormer takes."""
        text = self.embed_text(input_ids, attention_mask, scene_word_ids)
        boxes = required(scene_boxes, "scene_boxes")
        scene = self._separated(text.scene, required(scene_word_ids, "scene_word_ids"), scene_features, boxes)
        objects = self._objects(region_mask, region_features, region_boxes, region_name_ids)
        fused = join(text.question, text.divider, scene, text.eos, *objects)
        scene_starts = text.question.mask.sum(dim=1, keepdim=True) + 1
        return replace(fused, attention_bias=self._distance_bias(fused.mask.shape[1], scene_starts, scene, boxes))
