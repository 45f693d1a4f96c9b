"""The base of models that hand a fused sequence to a stock T5, which writes the answer."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from math import exp
from typing import Any, ClassVar, Self

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid
from transformers import AutoConfig, AutoModelForSeq2SeqLM, GenerationMixin, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import Seq2SeqLMOutput

from ..core.answer import Prediction
from ..core.errors import InputError
from ..decoding.beams import beam_search
from ..decoding.drafting import Drafter
from ..decoding.greedy import greedy_search
from ..decoding.settings import Search, Written
from ..decoding.t5_step import T5Step
from ..layers.dropout import cheapen_dropout
from ..layers.pointer import Pointer, PointerSource
from ..processing.base import IGNORED
from ..processing.generative import ViConsFormerProcessor
from .backbone import check_family, fit_tokenizer, keep_untied
from .base import VQAConfig, VQAModel, per_label, summed_cross_entropy
from .fused import POINTER_FIELDS, FusedEncoding
from .packed_t5 import PLAIN_T5, decode_packed, encode_packed

DEFAULT_MAX_NEW_TOKENS = 256
_DOUBT_WEIGHT = 0.2  # in tracing an answer, of a token that the pointer did not select, against a jump's 1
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
    """

    sub_configs: ClassVar = {"text_config": AutoConfig}
    keys_to_ignore_at_inference: ClassVar = ["cache", "past_key_values", "encoder_last_hidden_state"]

    text_config: Any = None
    untied_output: bool = False
    scene_feature_size: int = 0
    use_pointer: bool = False
    selection_loss_weight: float = 1.0
    must_copy: bool = False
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


@dataclass
class TextVQAOutput(Seq2SeqLMOutput):
    """With the pointer, `logits` are log-probabilities.

    With `output_constituents=True`, the last three hold a matrix over the scene's subwords for each block:
    A and S are (batch, heads, length, length) and C is (batch, length, length).
    """

    attention_scores: tuple[Tensor, ...] | None = None
    constituent_scores: tuple[Tensor, ...] | None = None
    combined_scores: tuple[Tensor, ...] | None = None


class GenerativeVQAModel(VQAModel, GenerationMixin):
    """A subclass builds the encoder's input in `fuse`, and calls `post_init`."""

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

    def fuse(self, *args: Any, **inputs: Any) -> tuple[Tensor, Tensor, Tensor, Any]:
        """Return the encoder's mask and embeddings, the token at each position or -1, and any constituent scores."""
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
        """Whether our own paths can stand in for a call of the T5 with these arguments."""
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
        """Run the encoder on the processor's tensors, which are taken out of `arguments`."""
        inputs = {name: value for name in _ENCODER_INPUTS if (value := arguments.pop(name, None)) is not None}
        keep_scores = inputs.pop("output_constituents", False)
        mask, embeddings, ids, scores = self.fuse(**inputs)
        asked = {name: arguments[name] for name in _INSPECTIONS if name in arguments}
        if self._runs_fast(asked):
            encoded = {"last_hidden_state": encode_packed(self.backbone, embeddings, mask)}
        else:
            encoded = self.backbone.encoder(
                inputs_embeds=embeddings, attention_mask=mask.long(), return_dict=True, **asked
            )
        source: Any = (ids,)
        if self.pointer is not None:
            source = self.pointer.read(encoded["last_hidden_state"], ids, self.config.eos_token_id)
        return FusedEncoding(
            **{name: encoded.get(name) for name in ("last_hidden_state", "hidden_states", "attentions")},
            **dict(zip(POINTER_FIELDS, source, strict=False)),
            mask=mask.long(),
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
            loss = summed_cross_entropy(outputs["logits"], labels)
            if self.pointer is not None and copied is not None and attention_mask is not None:
                loss = loss + self._selection_loss(encoding.pointer_source(), copied[attention_mask.bool()])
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

    def _selection_loss(self, source: PointerSource, copied: Tensor) -> Tensor:
        tokens = source.ids >= 0
        losses = binary_cross_entropy_with_logits(source.selection[tokens], copied.float(), reduction="none")
        return self.config.selection_loss_weight * (losses * (source.ids[tokens] != self.config.eos_token_id)).sum()

    def prepare_inputs_for_generation(self, input_ids: Tensor, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {**super().prepare_inputs_for_generation(input_ids, *args, **kwargs), "written_ids": input_ids}

    def _covered_search(self, options: dict[str, Any]) -> Search | None:
        if self.training or not self._runs_fast({}):
            return None
        options, settings = dict(options), self.generation_config.to_diff_dict()
        if given := options.pop("generation_config", None):
            settings |= given.to_diff_dict()
        return Search.covering(settings | options)

    @torch.inference_mode()
    def search(self, encoding: FusedEncoding, search: Search, drafters: list[Drafter] | None) -> list[Written]:
        """Find the tokens that stock `generate` would, with less work."""

        def point(logits: Tensor, states: Tensor, written: Tensor, rows: Tensor) -> Tensor:
            return self.get_submodule("pointer")(logits, states, written, encoding.pointer_source(rows))

        step = T5Step(self.backbone, encoding["last_hidden_state"], encoding["mask"], self.pointer and point)
        return greedy_search(step, search, drafters) if search.num_beams == 1 else beam_search(step, search)

    def _prepare(self, options: dict[str, Any]) -> FusedEncoding:
        """Encode the inputs among `options`, and leave only the search's."""
        for name in ("labels", "copied"):
            options.pop(name, None)
        if options.get("max_length") is not None:
            options.setdefault("max_new_tokens", None)  # or the saved default would overrule the caller
        return options.pop("encoder_outputs") if "encoder_outputs" in options else self.encode(options)

    def _stock_generate(self, encoding: FusedEncoding, *args: Any, **options: Any) -> Any:
        return super().generate(None, *args, encoder_outputs=copy(encoding), attention_mask=encoding.mask, **options)

    @torch.no_grad()
    def generate(self, input_ids: Tensor | None = None, *args: Any, drafts: bool = True, **kwargs: Any) -> Any:
        """Take the processor's tensors and any options of stock `generate`, and return the same as it does.

        Greedy and beam search run on a leaner decoder. `drafts=False` stops greedy search from guessing ahead.
        """
        if input_ids is not None:
            kwargs["input_ids"] = input_ids
        encoding = self._prepare(kwargs)
        if args or not (search := self._covered_search(kwargs)):
            return self._stock_generate(encoding, *args, **kwargs)
        return search.as_sequences(self.search(encoding, search, encoding.drafters() if drafts else None), self.device)

    def _search_with_stock(self, encoding: FusedEncoding, options: dict[str, Any]) -> list[Written]:
        """Stock `generate`, and then the probability that the model itself gives to what was written."""
        sequences = self._stock_generate(
            encoding, **options | {"num_return_sequences": 1, "return_dict_in_generate": False}
        )
        logits = self(encoder_outputs=encoding, decoder_input_ids=sequences[:, :-1], use_cache=False).logits
        log_chances = -cross_entropy(logits.float().mT, sequences[:, 1:], reduction="none")
        found = []
        for ids, values in zip(sequences[:, 1:].tolist(), log_chances.tolist(), strict=True):
            length = ids.index(self.config.eos_token_id) + 1 if self.config.eos_token_id in ids else len(ids)
            found.append(Written(ids[:length], sum(values[:length])))
        return found

    @torch.inference_mode()
    def predict(self, drafts: bool = True, **inputs: Any) -> list[Prediction]:
        encoding = self._prepare(inputs)
        if search := self._covered_search(inputs):
            found = self.search(encoding, search, encoding.drafters() if drafts else None)
        else:
            found = self._search_with_stock(encoding, inputs)
        doubts: list[Any] = [None] * len(found)
        if encoding.selection is not None:
            doubts = encoding.of_tokens(-_DOUBT_WEIGHT * logsigmoid(encoding.selection))
        return [
            Prediction([index for index in tokens if index != self.config.eos_token_id], exp(log_chance), doubt)
            for (tokens, log_chance), doubt in zip(found, doubts, strict=True)
        ]
