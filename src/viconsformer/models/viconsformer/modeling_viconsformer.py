"""ViConsFormer: objects, scene text grouped into constituents, and the question, read by a language model."""

from dataclasses import dataclass, replace
from math import gcd
from typing import Any, ClassVar

from torch import Tensor
from transformers import PreTrainedModel, TokenizersBackend
from transformers.utils import can_return_tuple

from ...layers.constituent import ConstituentBlock, ConstituentModule, ConstituentScores
from ...layers.embeddings import LayoutEmbedding, MatchEmbedding, NormedProjections, required
from ...layers.linear import IdentityLinear
from ...processing.generative import ViConsFormerProcessor
from ...processing.layout import LAYOUT_SIZE
from ...processing.matches import MATCH_SIZE
from ..common.arguments import split_forward_arguments
from ..common.backbone import ALL_FAMILIES
from ..common.fused import Fused, Text, join
from ..common.generative import GenerativeVQAModel
from ..common.outputs import FusedEncoding, TextVQAOutput
from .configuration_viconsformer import ViConsFormerConfig

_BOX_SIZE = 4


@dataclass
class ViConsFormerOutput(TextVQAOutput):
    """A `TextVQAOutput`, and with `output_constituents=True` each constituent block's matrices over the scene text.

    Args:
        attention_scores: A of each block, (batch, heads, scene length, scene length), unless it is switched off.
        constituent_scores: C of each block, (batch, scene length, scene length), unless it is switched off.
        combined_scores: S of each block, (batch, heads, scene length, scene length).
    """

    attention_scores: tuple[Tensor, ...] | None = None
    constituent_scores: tuple[Tensor, ...] | None = None
    combined_scores: tuple[Tensor, ...] | None = None


def _matrices_by_name(blocks: list[ConstituentScores]) -> dict[str, Any]:
    return {
        "attention_scores": tuple(block.attention for block in blocks if block.attention is not None) or None,
        "constituent_scores": tuple(block.constituents for block in blocks if block.constituents is not None) or None,
        "combined_scores": tuple(block.combined for block in blocks) or None,
    }


class ViConsFormerForTextVQA(GenerativeVQAModel):
    """Reads the text in a picture, and generates the answer to a question about it.

    From *ViConsFormer: Constituting Meaningful Phrases of Scene Texts using Transformer-based Method in Vietnamese
    Text-based Visual Question Answering* (Nguyen, Quan and Nguyen).

    | In the paper | Here |
    | --- | --- |
    | Equations 1 to 7, the constituent module | `layers/constituent.py` |
    | Equation 8, objects | `embed_regions` |
    | Equation 9, scene text | `embed_scene_text` |
    | Section 3.6, the fused sequence | `fuse` |

    Args:
        config: the model's.
        backbone: a pretrained model to hold. `from_backbone` gives one.

    Examples:
        >>> from viconsformer import Scene, ViConsFormerForTextVQA, ViConsFormerProcessor, starter_path
        >>> model = ViConsFormerForTextVQA.from_pretrained(starter_path())
        >>> processor = ViConsFormerProcessor.from_pretrained(starter_path())
        >>> scene = Scene(["TẠP HÓA", "Hoa Mai"], [[0.3, 0.1, 0.7, 0.2], [0.1, 0.25, 0.9, 0.5]])
        >>> inputs = processor(text="Cửa hàng tên gì?", scenes=scene, return_tensors="pt")
        >>> processor.decode(model.generate(**inputs)[0], skip_special_tokens=True)
        'hoa mai'
    """

    config_class = ViConsFormerConfig
    backbone_families: ClassVar[tuple[str, ...]] = ALL_FAMILIES
    block_class = ConstituentBlock
    unquantized_layers = ("scene_tokens",)  # beside its diagonal of ones, all that it has learnt would round to zero

    def __init__(self, config: ViConsFormerConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config, backbone)
        sizes = config.block_sizes()
        hidden_size = sizes["hidden_size"]
        self.region_terms = NormedProjections(
            hidden_size,
            region_features=config.region_feature_size,
            region_boxes=_BOX_SIZE if config.use_region_boxes else 0,
        )
        self.patch_terms = NormedProjections(
            hidden_size, patch_features=config.patch_feature_size, patch_boxes=_BOX_SIZE if config.use_patches else 0
        )
        self.scene_terms = NormedProjections(
            hidden_size, scene_features=config.scene_feature_size, scene_boxes=_BOX_SIZE
        )
        self.scene_tokens = IdentityLinear(hidden_size) if config.use_scene_tokens else None
        self.layout = LayoutEmbedding(LAYOUT_SIZE, hidden_size) if config.use_layout else None
        self.matches = MatchEmbedding(MATCH_SIZE, hidden_size) if config.use_matches else None
        heads = gcd(hidden_size, sizes["heads"])  # a T5's heads need not divide its width
        use_a, use_c = config.use_attention_scores, config.use_constituent_scores
        blocks = [
            self.block_class(hidden_size, heads, sizes["inner_size"], sizes["dropout"], use_a, use_c)
            for _ in range(config.constituent_layers)
        ]
        self.constituent = ConstituentModule(blocks, config.use_link_prior)
        self.post_init()

    def new_processor(self, tokenizer: TokenizersBackend, settings: dict[str, Any] | None) -> ViConsFormerProcessor:
        """Return a processor that makes this model's inputs, with this `tokenizer` and any further `settings`."""
        inputs = {"use_layout": self.config.use_layout, "use_matches": self.config.use_matches}
        return super().new_processor(tokenizer, (settings or {}) | inputs)

    def embed_regions(
        self, region_features: Tensor | None, region_boxes: Tensor | None, region_name_ids: Tensor | None
    ) -> Tensor:
        """Embed the objects. Equation 8: f_obj = LN(W_fr x_fr) + LN(W_bx x_bx). A term that is switched off is 0.

        Args:
            region_features: (batch, regions, region_feature_size), x_fr.
            region_boxes: (batch, regions, 4), x_bx.
            region_name_ids: (batch, regions, subwords). Their mean embedding is a third term (table 3).

        Returns:
            (batch, regions, hidden).
        """
        appearance = self.region_terms.embed("region_features", region_features)
        position = self.region_terms.embed("region_boxes", region_boxes)
        if not self.config.use_region_labels:
            return appearance + position
        subword_ids = required(region_name_ids, "region_name_ids")
        is_real = (subword_ids >= 0)[..., None]
        subwords = self.embed_tokens(subword_ids.clamp(min=0)) * is_real  # (batch, regions, subwords, hidden)
        label = subwords.sum(dim=2) / is_real.sum(dim=2).clamp(min=1)
        return appearance + position + label

    def embed_patches(self, patch_features: Tensor | None, patch_boxes: Tensor | None) -> Tensor:
        """Embed the cells of a grid as equation 8 does objects, with weights of their own. Not in the paper."""
        appearance = self.patch_terms.embed("patch_features", patch_features)
        position = self.patch_terms.embed("patch_boxes", patch_boxes)
        return appearance + position

    def embed_scene_text(self, subwords: Tensor, scene_features: Tensor | None, scene_boxes: Tensor | None) -> Tensor:
        """Embed the scene text. Equation 9: f_ocr = LN(W_fr x_fr) + LN(W_bx x_bx) + W x_token.

        Args:
            subwords: (batch, scene length, hidden), x_token, from the backbone's word embeddings.
            scene_features: (batch, scene length, scene_feature_size), x_fr.
            scene_boxes: (batch, scene length, 4), x_bx.

        Returns:
            (batch, scene length, hidden).
        """
        appearance = self.scene_terms.embed("scene_features", scene_features)
        position = self.scene_terms.embed("scene_boxes", scene_boxes)
        spelling = 0 if self.scene_tokens is None else self.scene_tokens(subwords)
        return appearance + position + spelling

    def embed_layout(self, text: Text, scene_layout: Tensor | None, scene_line_ids: Tensor | None) -> Any:
        """Return what `use_layout` adds to equation 9, (batch, scene length, hidden), or 0. Not in the paper."""
        if self.layout is None:
            return 0
        scale = self.config.embedding_scale  # the layer works on embeddings of size 1
        return scale * self.layout(
            text.scene.embeddings / scale,
            required(scene_layout, "scene_layout"),
            required(scene_line_ids, "scene_line_ids"),
            text.question_mean() / scale,
        )

    def embed_matches(self, text: Text, match_features: Tensor | None) -> tuple[Any, Any]:
        """Return what `use_matches` adds to the scene text and to the question, or two zeros. Not in the paper."""
        if self.matches is None:
            return 0, 0
        added = self.config.embedding_scale * self.matches(required(match_features, "match_features"))
        return added[:, : text.scene.mask.shape[1]], added

    def fuse(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None = None,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        scene_features: Tensor | None = None,
        scene_layout: Tensor | None = None,
        scene_line_ids: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
        patch_mask: Tensor | None = None,
        patch_features: Tensor | None = None,
        patch_boxes: Tensor | None = None,
        match_features: Tensor | None = None,
    ) -> Fused:
        """Build the encoder's input, f_f = [f_obj; f_ocr; f_Q], from the tensors that `forward` documents.

        Returns:
            The fused sequence. Its `intermediates` are the `ConstituentScores` of each block.
        """
        config, parts = self.config, []
        if config.region_feature_size or config.use_region_boxes or config.use_region_labels:
            f_obj = self.embed_regions(region_features, region_boxes, region_name_ids)  # equation 8
            parts.append(Fused.of_vectors(f_obj, required(region_mask, "region_mask")))
        if config.use_patches:
            f_patches = self.embed_patches(patch_features, patch_boxes)
            parts.append(Fused.of_vectors(f_patches, required(patch_mask, "patch_mask")))

        text = self.embed_text(input_ids, attention_mask, scene_word_ids)
        f_ocr = self.embed_scene_text(text.scene.embeddings, scene_features, scene_boxes)  # equation 9
        scene_matches, question_matches = self.embed_matches(text, match_features)
        f_ocr = f_ocr + self.embed_layout(text, scene_layout, scene_line_ids) + scene_matches
        f_out, scores = self.constituent(self.tokens(f_ocr, text.scene.mask), scene_boxes)  # equations 1 to 7

        f_q = text.question.with_embeddings(text.question.embeddings + question_matches)
        fused = join(*parts, text.scene.with_embeddings(f_out.padded()), f_q, text.eos)
        return replace(fused, intermediates=scores)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        *,
        scene_word_ids: Tensor | None = None,
        scene_boxes: Tensor | None = None,
        scene_features: Tensor | None = None,
        scene_layout: Tensor | None = None,
        scene_line_ids: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
        patch_mask: Tensor | None = None,
        patch_features: Tensor | None = None,
        patch_boxes: Tensor | None = None,
        match_features: Tensor | None = None,
        target_ids: Tensor | None = None,
        copied: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: FusedEncoding | None = None,
        num_items_in_batch: Tensor | int | None = None,
        output_constituents: bool = False,
        output_attentions: bool | None = None,
        output_hidden_states: bool | None = None,
        **kwargs: Any,
    ) -> ViConsFormerOutput:
        """Compute the logits of the answer's tokens. The processor makes every input that the config asks for.

        Boxes are x0, y0, x1, y1, from 0 to 1. The `scene_` tensors describe the first tokens of `input_ids`.

        Args:
            input_ids: (batch, length), the scene text's subwords in reading order, the question and the EOS token.
            attention_mask: (batch, length), 1 at real tokens. Without it, there is no padding.
            labels: (batch, answer length), the answer's tokens and the EOS token, padded with -100.
            scene_word_ids: (batch, scene length), each subword's index in `Scene.words`, padded with -1.
            scene_boxes: (batch, scene length, 4), the box of each subword's word.
            scene_features: (batch, scene length, scene_feature_size), from the OCR.
            scene_layout: (batch, scene length, 48), each subword's typography, with `use_layout`.
            scene_line_ids: (batch, scene length), each subword's line, padded with -1, with `use_layout`.
            region_mask: (batch, regions), 1 at real objects.
            region_features: (batch, regions, region_feature_size), from the object detector.
            region_boxes: (batch, regions, 4).
            region_name_ids: (batch, regions, subwords), the objects' labels, padded with -1.
            patch_mask: (batch, patches), 1 at real patches, with `use_patches`.
            patch_features: (batch, patches, patch_feature_size), from the vision encoder.
            patch_boxes: (batch, patches, 4).
            match_features: (batch, length, 33), how each subword stands to the question, with `use_matches`.
            target_ids: a copy of `labels` for the decoder to read, for a `Trainer` that takes the labels away.
            copied: (batch, length), 1 at the `input_ids` that the answer copies, for the pointer's selection loss.
            decoder_input_ids: (batch, steps). By default they follow from the answer, or are the start token alone.
            encoder_outputs: from `encode`, in place of all the inputs above `target_ids`.
            num_items_in_batch: the number of labels in the whole update, which `Trainer` gives.
            output_constituents: return A, C and S.
            output_attentions: return the backbone's attention weights.
            output_hidden_states: return the backbone's states.
            kwargs: the stock decoder's cache and mask, and any inputs that a subclass names in its `fuse`. Any other
                argument is a `TypeError`.

        Returns:
            The logits, the loss if there are `labels`, and whatever else was asked for.

        Examples:
            >>> from viconsformer import Scene, ViConsFormerForTextVQA, ViConsFormerProcessor, starter_path
            >>> model = ViConsFormerForTextVQA.from_pretrained(starter_path())
            >>> processor = ViConsFormerProcessor.from_pretrained(starter_path())
            >>> scene = Scene(["Hoa Mai"], [[0.1, 0.25, 0.9, 0.5]])
            >>> inputs = processor(text="Quán tên gì?", scenes=scene, answers="Hoa Mai", return_tensors="pt")
            >>> output = model(**inputs, output_constituents=True)
            >>> output.loss.shape, output.constituent_scores[0].shape
            (torch.Size([]), torch.Size([1, 2, 2]))
        """
        added_inputs, decoder_arguments = split_forward_arguments(self, kwargs)
        matrices = {}
        if encoder_outputs is None:
            fused = self.fuse(
                input_ids=input_ids,
                attention_mask=attention_mask,
                scene_word_ids=scene_word_ids,
                scene_boxes=scene_boxes,
                scene_features=scene_features,
                scene_layout=scene_layout,
                scene_line_ids=scene_line_ids,
                region_mask=region_mask,
                region_features=region_features,
                region_boxes=region_boxes,
                region_name_ids=region_name_ids,
                patch_mask=patch_mask,
                patch_features=patch_features,
                patch_boxes=patch_boxes,
                match_features=match_features,
                **added_inputs,
            )
            encoder_outputs = self.encode(fused, output_attentions, output_hidden_states)
            if output_constituents:
                matrices = _matrices_by_name(fused.intermediates)
        output = self.decode(
            encoder_outputs,
            labels=labels,
            target_ids=target_ids,
            copied=copied,
            decoder_input_ids=decoder_input_ids,
            num_items_in_batch=num_items_in_batch,
            output_attentions=output_attentions,
            output_hidden_states=output_hidden_states,
            **decoder_arguments,
        )
        return ViConsFormerOutput(**output, **matrices)
