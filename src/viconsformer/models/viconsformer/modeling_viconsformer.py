"""ViConsFormer: objects, scene text grouped into constituents, and the question, read by a T5."""

from collections.abc import Iterable
from math import gcd
from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel, PreTrainedTokenizerFast

from ...core.errors import InputError
from ...core.text import normalize
from ...layers.constituent import ConstituentBlock, ConstituentModule, ConstituentScores
from ...layers.embeddings import LayoutEmbedding, NormedProjection
from ...layers.linear import IdentityLinear
from ...layers.masks import close_gaps
from ...processing.generative import ViConsFormerProcessor
from ...processing.layout import LAYOUT_SIZE
from ...processing.tokenizers import load_backbone_tokenizer, train_subword_tokenizer
from ..backbone import fit_tokenizer, is_untied, load_backbone
from ..generative import GenerativeVQAModel
from .configuration_viconsformer import ViConsFormerConfig

DEFAULT_BACKBONE = "VietAI/vit5-base"


def _projections(hidden_size: int, **input_sizes: int) -> nn.ModuleDict:
    return nn.ModuleDict({name: NormedProjection(size, hidden_size) for name, size in input_sizes.items() if size})


def _needed(inputs: dict[str, Tensor], name: str) -> Tensor:
    if name not in inputs:
        raise InputError(f"the model reads {name}, which this input lacks. Use the processor that was saved with it.")
    return inputs[name]


class ViConsFormerForTextVQA(GenerativeVQAModel):
    config_class = ViConsFormerConfig

    def __init__(self, config: ViConsFormerConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        text = config.text_config
        size = text.d_model
        self.region_terms = _projections(
            size, region_features=config.region_feature_size, region_boxes=4 * config.use_region_boxes
        )
        self.scene_terms = _projections(size, scene_features=config.scene_feature_size, scene_boxes=4)
        self.scene_tokens = IdentityLinear(size) if config.use_scene_tokens else None
        self.layout = LayoutEmbedding(LAYOUT_SIZE, size) if config.use_layout else None
        heads = gcd(size, text.num_heads)  # a T5's heads need not divide its width
        matrices = config.use_attention_scores, config.use_constituent_scores
        blocks = [
            ConstituentBlock(size, heads, text.d_ff, text.dropout_rate, *matrices)
            for _ in range(config.constituent_layers)
        ]
        self.constituent = ConstituentModule(blocks, config.use_link_prior)
        self.post_init()

    @classmethod
    def from_backbone(
        cls,
        name: str = DEFAULT_BACKBONE,
        texts: Iterable[str] = (),
        processor_settings: dict[str, Any] | None = None,
        hub_options: dict[str, Any] | None = None,
        **config_fields: Any,
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Start a model and its processor from a pretrained T5-family model, ready to fine-tune.

        Args:
            name: a Hub id or a folder.
            texts: the training text. Its letters, and all Vietnamese ones, are added to the tokenizer if it lacks them.
            processor_settings: arguments of `ViConsFormerProcessor`.
            hub_options: `revision`, `token` and the like.
            config_fields: fields of `ViConsFormerConfig`. `text_config` changes some of the backbone's.
        """
        name, hub_options = str(name), hub_options or {}
        backbone = load_backbone(name, config_fields.pop("text_config", None) or {}, **hub_options)
        tokenizer = fit_tokenizer(backbone, load_backbone_tokenizer(name, **hub_options), texts)
        config = cls.config_class(
            text_config=backbone.config,
            untied_output=is_untied(backbone),
            embedding_scale=backbone.shared.weight.detach().square().mean().sqrt().item(),
            **config_fields,
        )
        return cls(config, backbone), _processor(config, tokenizer, processor_settings)

    @classmethod
    def from_scratch(
        cls, texts: Iterable[str], processor_settings: dict[str, Any] | None = None, **config_fields: Any
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Start a model with random weights, and a processor whose subwords are learnt from the training `texts`.

        `text_config` gives the T5's sizes; its `vocab_size` is the most subwords to learn.
        """
        sizes = {"vocab_size": 8000} | (config_fields.pop("text_config", None) or {})
        lower_case = (processor_settings or {}).get("lower_case", True)
        tokenizer = train_subword_tokenizer((normalize(text, lower_case) for text in texts), sizes["vocab_size"])
        config = cls.config_class(text_config=sizes | {"vocab_size": len(tokenizer)}, **config_fields)
        return cls(config), _processor(config, tokenizer, processor_settings)

    def embed_regions(self, inputs: dict[str, Tensor]) -> Tensor:
        """Equation 8, plus the mean of the label's subwords."""
        terms = [term(_needed(inputs, name)) for name, term in self.region_terms.items()]
        if self.config.use_region_labels:
            ids = _needed(inputs, "region_name_ids")  # (batch, regions, subwords)
            real = (ids >= 0)[..., None]
            terms.append((self.backbone.shared(ids.clamp(min=0)) * real).sum(dim=2) / real.sum(dim=2).clamp(min=1))
        return sum(terms[1:], terms[0])

    def embed_scene_text(self, tokens: Tensor, question_mask: Tensor, inputs: dict[str, Tensor]) -> Tensor:
        """Equation 9, for the first positions of `tokens`."""
        terms = [term(_needed(inputs, name)) for name, term in self.scene_terms.items()]
        if self.scene_tokens is not None:
            terms.append(self.scene_tokens(tokens[:, : terms[0].shape[1]]))
        if self.layout is not None:
            scale = self.config.embedding_scale
            layout, line_ids = _needed(inputs, "scene_layout"), _needed(inputs, "scene_line_ids")
            terms.append(scale * self.layout(tokens / scale, layout, line_ids, question_mask))
        return sum(terms[1:], terms[0])

    def fuse(
        self, input_ids: Tensor, attention_mask: Tensor, scene_word_ids: Tensor, **inputs: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, list[ConstituentScores]]:
        """[objects; scene text; question], with no padding between them."""
        mask, scene_mask = attention_mask.bool(), scene_word_ids >= 0
        scene_length = scene_mask.shape[1]
        tokens = self.backbone.shared(input_ids)
        question_mask = torch.cat([mask[:, :scene_length] & ~scene_mask, mask[:, scene_length:]], dim=1)
        scene, scores = self.constituent(self.embed_scene_text(tokens, question_mask, inputs), scene_mask, self.is_fast)
        scene = torch.where(scene_mask[..., None], scene, tokens[:, :scene_length])
        embeddings = torch.cat([scene, tokens[:, scene_length:]], dim=1)
        ids = input_ids.masked_fill(~mask, -1)
        if self.region_terms or self.config.use_region_labels:
            region_mask = _needed(inputs, "region_mask").bool()
            mask, embeddings, ids = close_gaps(
                torch.cat([region_mask, mask], dim=1),
                torch.cat([self.embed_regions(inputs), embeddings], dim=1),
                torch.cat([ids.new_full(region_mask.shape, -1), ids], dim=1),
            )
        return mask, embeddings, ids, scores


def _processor(
    config: ViConsFormerConfig, tokenizer: PreTrainedTokenizerFast, settings: dict[str, Any] | None
) -> ViConsFormerProcessor:
    return ViConsFormerProcessor(tokenizer, config.scene_needs(), config.use_layout, **settings or {})
