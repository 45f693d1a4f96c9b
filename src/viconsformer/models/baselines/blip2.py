"""BLIP-2: a Q-Former's summary of the patches, the question and the scene text, read by a frozen T5."""

from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import AutoConfig, AutoModel, PreTrainedModel

from ...layers.dropout import cheapen_dropout
from ...layers.embeddings import required
from ..common.fused import Fused, join
from ..common.generative import GenerativeVQAModel
from .patches import PatchesConfig


class Blip2VQAConfig(PatchesConfig):
    """BLIP-2's settings, besides those of `PatchesConfig`.

    Args:
        num_queries: the number of the Q-Former's queries. Each takes one position in the T5's input.
        qformer_size: the Q-Former's width. It has one attention head for every 64 dimensions.
        qformer_layers: the number of the Q-Former's layers. Every second one attends to the patches.
        freeze_backbone: leave the T5's weights as they are.
    """

    model_type = "blip2"

    num_queries: int = 32
    qformer_size: int = 768
    qformer_layers: int = 12
    freeze_backbone: bool = True


class Blip2ForTextVQA(GenerativeVQAModel):
    """BLIP-2 (Li et al., 2023), with the scene text in its prompt."""

    config_class = Blip2VQAConfig
    _supports_sdpa = False

    def __init__(self, config: Blip2VQAConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        size, dropout = config.qformer_size, config.text_config.dropout_rate
        qformer = AutoConfig.for_model(
            "blip_2_qformer",
            hidden_size=size,
            num_hidden_layers=config.qformer_layers,
            num_attention_heads=max(1, size // 64),
            intermediate_size=4 * size,
            encoder_hidden_size=config.region_feature_size or 1,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=dropout,
        )
        self.queries = nn.Embedding(config.num_queries, size)
        self.qformer = AutoModel.from_config(qformer)
        cheapen_dropout(self.qformer)
        self.projection = nn.Linear(size, config.text_config.d_model)
        self.post_init()
        self.train()

    @classmethod
    def from_scratch(cls, *args: Any, **config_fields: Any) -> tuple[Self, Any]:
        """A T5 with random weights has to learn, so it is not frozen unless that is asked for."""
        config_fields.setdefault("freeze_backbone", False)
        return super().from_scratch(*args, **config_fields)

    def _init_weights(self, module: nn.Module) -> None:
        if module is self.queries:
            nn.init.normal_(self.queries.weight, std=0.02)
        else:
            super()._init_weights(module)

    def train(self, mode: bool = True) -> Self:
        """Set the training `mode`, and keep a frozen backbone frozen."""
        # Loading replaces the weights with trainable ones, and then sets the mode.
        if self.config.freeze_backbone:
            self.backbone.requires_grad_(False)
        return super().train(mode)

    def _summary(self, count: int, region_features: Tensor | None, region_mask: Tensor | None) -> Tensor:
        patches, mask = self.queries.weight.new_zeros(count, 0, 1), torch.zeros(count, 0, device=self.device)
        if self.config.region_feature_size:
            patches = required(region_features, "region_features").to(patches.dtype)
            mask = required(region_mask, "region_mask")
        # A blank patch is always there, so that a picture without any does not attend to padding.
        return self.qformer(
            query_embeds=self.queries.weight.expand(count, -1, -1),
            encoder_hidden_states=pad(patches, (0, 0, 1, 0)),
            encoder_attention_mask=pad(mask.long(), (1, 0), value=1),
        ).last_hidden_state

    def fuse(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None = None,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
    ) -> Fused:
        """Return [queries; question </s> scene text </s>]. The patches come as `region_features`."""
        text = self.embed_text(input_ids, attention_mask, scene_word_ids)
        summary = self._summary(len(text.eos.mask), region_features, region_mask)
        return join(Fused.of_vectors(self.projection(summary)), text.question, text.divider, text.scene, text.eos)
