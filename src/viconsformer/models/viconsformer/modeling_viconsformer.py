"""ViConsFormer: objects, scene text grouped into constituents, and the question, read by a T5."""

from math import gcd

import torch
from torch import Tensor
from transformers import PreTrainedModel

from ...layers.constituent import ConstituentBlock, ConstituentModule
from ...layers.embeddings import LayoutEmbedding
from ...layers.linear import IdentityLinear
from ...processing.layout import LAYOUT_SIZE
from ..common.fused import Fused, join
from ..common.generative import GenerativeVQAModel
from ..common.terms import Terms, needed
from .configuration_viconsformer import ViConsFormerConfig


class ViConsFormerForTextVQA(GenerativeVQAModel):
    config_class = ViConsFormerConfig
    block_class = ConstituentBlock
    unquantized_layers = ("scene_tokens",)  # beside its diagonal of ones, all that it has learnt would round to zero

    def __init__(self, config: ViConsFormerConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        text = config.text_config
        size = text.d_model
        self.region_terms = Terms(
            size, region_features=config.region_feature_size, region_boxes=4 * config.use_region_boxes
        )
        self.scene_terms = Terms(size, scene_features=config.scene_feature_size, scene_boxes=4)
        self.scene_tokens = IdentityLinear(size) if config.use_scene_tokens else None
        self.layout = LayoutEmbedding(LAYOUT_SIZE, size) if config.use_layout else None
        heads = gcd(size, text.num_heads)  # a T5's heads need not divide its width
        parts = config.use_attention_scores, config.use_constituent_scores
        blocks = [
            self.block_class(size, heads, text.d_ff, text.dropout_rate, *parts)
            for _ in range(config.constituent_layers)
        ]
        self.constituent = ConstituentModule(blocks, config.use_link_prior)
        self.post_init()

    def embed_regions(self, inputs: dict[str, Tensor]) -> Tensor:
        """Equation 8, plus the mean of the label's subwords."""
        if not self.config.use_region_labels:
            return self.region_terms(inputs)
        ids = needed(inputs, "region_name_ids")  # (batch, regions, subwords)
        real = (ids >= 0)[..., None]
        labels = (self.backbone.shared(ids.clamp(min=0)) * real).sum(dim=2) / real.sum(dim=2).clamp(min=1)
        return self.region_terms(inputs, labels)

    def embed_scene_text(self, tokens: Tensor, question_mask: Tensor, inputs: dict[str, Tensor]) -> Tensor:
        """Equation 9, for the first positions of `tokens`."""
        terms = []
        if self.scene_tokens is not None:
            terms.append(self.scene_tokens(tokens[:, : needed(inputs, "scene_boxes").shape[1]]))
        if self.layout is not None:
            scale = self.config.embedding_scale
            layout, line_ids = needed(inputs, "scene_layout"), needed(inputs, "scene_line_ids")
            terms.append(scale * self.layout(tokens / scale, layout, line_ids, question_mask))
        return self.scene_terms(inputs, *terms)

    def fuse(self, input_ids: Tensor, attention_mask: Tensor, scene_word_ids: Tensor, **inputs: Tensor) -> Fused:
        """[objects; scene text; question]"""
        mask, scene_mask = attention_mask.bool(), scene_word_ids >= 0
        scene_length = scene_mask.shape[1]
        tokens = self.backbone.shared(input_ids)
        question_mask = torch.cat([mask[:, :scene_length] & ~scene_mask, mask[:, scene_length:]], dim=1)
        scene = self.embed_scene_text(tokens, question_mask, inputs)
        scene, scores = self.constituent(scene, scene_mask, inputs["scene_boxes"], self.is_fast)
        scene = torch.where(scene_mask[..., None], scene, tokens[:, :scene_length])
        parts = [Fused.of_text(mask, torch.cat([scene, tokens[:, scene_length:]], dim=1))]
        if self.region_terms or self.config.use_region_labels:
            parts.insert(0, Fused.of_vectors(self.embed_regions(inputs), needed(inputs, "region_mask")))
        return join(*parts)._replace(constituent_scores=scores)
