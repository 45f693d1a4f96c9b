"""The base of models that hand a fused sequence to a stock T5, which writes the answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoConfig, AutoModelForSeq2SeqLM, PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerFast
from transformers.modeling_outputs import Seq2SeqLMOutput

from ...core.errors import InputError
from ...core.text import normalize
from ...layers.dropout import cheapen_dropout
from ...layers.pointer import Pointer
from ...processing.base import IGNORED
from ...processing.generative import ViConsFormerProcessor
from ...processing.tokenizers import load_backbone_tokenizer, train_subword_tokenizer
from ..packed_t5 import PLAIN_T5, decode_packed, encode_packed
from .backbone import check_family, fit_tokenizer, is_untied, keep_untied, load_backbone
from .base import VQAConfig, per_label, summed_cross_entropy
from .fused import POINTER_FIELDS, Fused, FusedEncoding
from .writing import WritingModel

DEFAULT_BACKBONE = "VietAI/vit5-base"
DEFAULT_MAX_NEW_TOKENS = 256
_INSPECTIONS = ("output_attentions", "output_hidden_states")
# What the processor makes. These go to the encoder; all other arguments go to the decoder or the search.
_ENCODER_INPUTS = (
    *("input_ids", "attention_mask", "output_constituents"),
    *("scene_word_ids", "scene_boxes", "scene_features", "scene_line_ids", "scene_layout"),
    *("region_mask", "region_features", "region_boxes", "region_name_ids"),
)


class GenerativeConfig(VQAConfig):
    """
    Args:
        text_config: the backbone's config, or its fields.
        untied_output: the backbone's output layer is not its embedding, as in flan-t5 and vit5-large.
        scene_feature_size: the width of a scene text's features; 0 to read none.
        use_pointer: copy from the scene text and the question. Not in the paper.
        selection_loss_weight: the weight of the pointer's loss on which input tokens are in the answer.
        must_copy: decline an answer that has a word which is not in the picture.
        min_decline_chance: where the model gives "no answer" a lower probability, `answer` takes its best answer.
        embedding_scale: the size of the backbone's embeddings, which added ones have to match.
    """

    sub_configs: ClassVar = {"text_config": AutoConfig}
    keys_to_ignore_at_inference: ClassVar = ["cache", "past_key_values", "encoder_last_hidden_state"]

    text_config: Any = None
    untied_output: bool = False
    scene_feature_size: int = 0
    use_pointer: bool = False
    selection_loss_weight: float = 1.0
    label_smoothing: float = 0.0
    must_copy: bool = False
    min_decline_chance: float = 0.0
    embedding_scale: float = 1.0
    is_encoder_decoder: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        if not isinstance(self.text_config, PreTrainedConfig):
            self.text_config = AutoConfig.for_model(**{"model_type": "t5"} | (self.text_config or {}))
        text = self.text_config
        check_family(text)
        if getattr(text, "decoder_start_token_id", None) is None:
            text.decoder_start_token_id = text.pad_token_id
        tokens = {name: getattr(text, name) for name in ("decoder_start_token_id", "pad_token_id", "eos_token_id")}
        super().__post_init__(**kwargs | tokens)

    def new_processor(
        self, tokenizer: PreTrainedTokenizerFast, settings: dict[str, Any] | None
    ) -> ViConsFormerProcessor:
        return ViConsFormerProcessor(
            tokenizer, self.scene_needs(), getattr(self, "use_layout", False), **settings or {}
        )


@dataclass
class TextVQAOutput(Seq2SeqLMOutput):
    """With the pointer, `logits` are log-probabilities.

    With `output_constituents=True`, the last three hold a matrix over the scene's subwords for each block:
    A and S are (batch, heads, length, length) and C is (batch, length, length).
    """

    attention_scores: tuple[Tensor, ...] | None = None
    constituent_scores: tuple[Tensor, ...] | None = None
    combined_scores: tuple[Tensor, ...] | None = None


class GenerativeVQAModel(WritingModel):
    """A subclass builds the encoder's input in `fuse`, and calls `post_init`."""

    processor_class = ViConsFormerProcessor
    supports_gradient_checkpointing = True
    _supports_sdpa = True

    def __init__(self, config: GenerativeConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config)
        self.backbone = AutoModelForSeq2SeqLM.from_config(config.text_config) if backbone is None else backbone
        cheapen_dropout(self.backbone)
        if config.untied_output:
            keep_untied(self.backbone)
        self.pointer = Pointer(config.text_config.d_model) if config.use_pointer else None
        self.generation_config.max_new_tokens = DEFAULT_MAX_NEW_TOKENS

    def post_init(self) -> None:
        super().post_init()
        # Tied weights are saved once. Unless they are named here, `Trainer` warns that checkpoints lack them.
        self._keys_to_ignore_on_save = set(self.all_tied_weights_keys)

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
            config_fields: fields of the model's config. `text_config` changes some of the backbone's.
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
        model = cls(config, backbone)
        model.mark_untrained(name for name, _ in model.named_parameters() if not name.startswith("backbone."))
        return model, config.new_processor(tokenizer, processor_settings)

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
        return cls(config).mark_untrained(), config.new_processor(tokenizer, processor_settings)

    def fuse(self, *args: Any, **inputs: Any) -> Fused:
        """Build the encoder's input from the processor's tensors."""
        raise NotImplementedError

    def extended(
        self, processor: ViConsFormerProcessor, texts: list[str], answers: list[str], region_labels: Iterable[str] = ()
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Make room for a new training split, before fine-tuning."""
        tokenizer = fit_tokenizer(
            self.backbone, processor.tokenizer.backend_tokenizer, [*texts, *answers, *region_labels]
        )
        return self, processor.replace(tokenizer=tokenizer)

    def get_input_embeddings(self) -> torch.nn.Module:
        return self.backbone.get_input_embeddings()

    def set_input_embeddings(self, embeddings: torch.nn.Module) -> None:
        self.backbone.set_input_embeddings(embeddings)

    def get_output_embeddings(self) -> torch.nn.Module:
        return self.backbone.get_output_embeddings()

    def set_output_embeddings(self, embeddings: torch.nn.Module) -> None:
        self.backbone.set_output_embeddings(embeddings)

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor) -> Tensor:
        return self.backbone.prepare_decoder_input_ids_from_labels(labels)

    def _runs_fast(self, stock_arguments: dict[str, Any]) -> bool:
        config = self.backbone.config
        return (
            self.is_fast
            and all(value is None or value is False for value in stock_arguments.values())
            and config.model_type in PLAIN_T5
            and not (config.output_attentions or config.output_hidden_states)
            and self.dtype != torch.float16  # stock T5 clamps its states then
            and not hasattr(self, "_hf_hook")  # accelerate has spread it over devices
        )

    def encode(self, arguments: dict[str, Any]) -> FusedEncoding:
        inputs = {name: value for name in _ENCODER_INPUTS if (value := arguments.pop(name, None)) is not None}
        keep_scores = inputs.pop("output_constituents", False)
        mask, embeddings, origins, scores, bias = self.fuse(**inputs)
        asked = {name: arguments[name] for name in _INSPECTIONS if name in arguments}
        if bias is None and self._runs_fast(asked):
            encoded = {"last_hidden_state": encode_packed(self.backbone, embeddings, mask)}
        else:
            seen = mask.long() if bias is None else bias.masked_fill(~mask[:, None, None], torch.finfo(bias.dtype).min)
            encoded = self.backbone.encoder(inputs_embeds=embeddings, attention_mask=seen, return_dict=True, **asked)
        ids = inputs["input_ids"].gather(1, origins.clamp(min=0)).masked_fill(origins < 0, -1)
        source: Any = (ids,)
        if self.pointer is not None:
            source = self.pointer.read(encoded["last_hidden_state"], ids, self.config.eos_token_id)
        return FusedEncoding(
            **{name: encoded.get(name) for name in ("last_hidden_state", "hidden_states", "attentions")},
            **dict(zip(POINTER_FIELDS, source, strict=False)),
            mask=mask.long(),
            origins=origins,
            constituent_scores=scores if keep_scores else None,
        )

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        copied: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: FusedEncoding | None = None,
        written_ids: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        return_dict: bool | None = None,
        **kwargs: Any,
    ) -> Any:
        """Take what the processor makes, and return a `TextVQAOutput`.

        Args:
            labels: the answer's tokens, to get a loss.
            copied: which of `input_ids` the answer copies, for the pointer's selection loss.
            written_ids: all of the decoder's input, where a cache has cut `decoder_input_ids` short.
            kwargs: the processor's `scene_` and `region_` tensors, `output_constituents`, and T5's own arguments.
        """
        encoding = encoder_outputs
        if encoding is None:
            kwargs |= {"input_ids": input_ids, "attention_mask": attention_mask}
            encoding = self.encode(kwargs)
        if labels is not None:
            kwargs["use_cache"] = False
        if decoder_input_ids is None:
            if labels is None and copied is not None:
                raise InputError("the labels were taken out, as label_smoothing_factor does. Leave that setting off.")
            first_step = torch.zeros_like(encoding["mask"][:, :1])
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(first_step if labels is None else labels)
        if self.training and labels is not None and self._runs_fast(kwargs):
            needed = (labels != IGNORED).flip(1).cumsum(dim=1).flip(1) > 0
            memory = encoding["last_hidden_state"], encoding["mask"].bool()
            logits, states = decode_packed(self.backbone, *memory, decoder_input_ids, needed)
            outputs = {"logits": logits, "encoder_last_hidden_state": memory[0]}
        else:
            outputs, states = self._decode_with_stock(encoding, decoder_input_ids, **kwargs)
        if self.pointer is not None:
            written = decoder_input_ids if written_ids is None else written_ids
            outputs["logits"] = self.pointer(outputs["logits"], states, written, encoding.pointer_source())
        if labels is not None:
            loss = summed_cross_entropy(outputs["logits"], labels, self.config.label_smoothing)
            if self.pointer is not None and copied is not None:
                loss = loss + self._selection_loss(encoding, copied)
            outputs["loss"] = per_label(loss, labels, num_items_in_batch)
        names = ("attention_scores", "constituent_scores", "combined_scores")
        for name, matrices in zip(names, zip(*encoding.constituent_scores or (), strict=True), strict=False):
            outputs[name] = None if matrices[0] is None else matrices
        output = TextVQAOutput(**outputs)
        return output.to_tuple() if return_dict is False else output

    def _decode_with_stock(self, encoding: FusedEncoding, inputs: Tensor, **kwargs: Any) -> tuple[dict[str, Any], Any]:
        """The T5's outputs, and its decoder's last states if the pointer needs them."""
        keep_states = kwargs.pop("output_hidden_states", None)
        outputs = dict(
            self.backbone(
                encoder_outputs=encoding,
                attention_mask=encoding.mask,
                decoder_input_ids=inputs,
                output_hidden_states=bool(keep_states) or self.pointer is not None,
                return_dict=True,
                **kwargs,
            )
        )
        states = outputs["decoder_hidden_states"] if keep_states else outputs.pop("decoder_hidden_states", [None])
        return outputs, states[-1]

    def _selection_loss(self, encoding: FusedEncoding, copied: Tensor) -> Tensor:
        targets = copied.gather(1, encoding["origins"].clamp(min=0)).float()
        losses = binary_cross_entropy_with_logits(encoding["selection"], targets, reduction="none")
        tokens = (encoding["ids"] >= 0) & (encoding["ids"] != self.config.eos_token_id)
        return self.config.selection_loss_weight * (losses * tokens).sum()
