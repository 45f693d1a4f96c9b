"""The base of models that hand a fused sequence to a stock encoder, and generate the answer with a stock decoder."""

import warnings
from collections.abc import Iterable
from copy import deepcopy
from math import inf
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from transformers import GenerationMixin, PreTrainedModel, TokenizersBackend
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import can_return_tuple

from ...core.answer import Prediction
from ...core.errors import InputError
from ...core.text import normalize
from ...decoding.packed_t5 import decode_packed, encode_packed
from ...decoding.paths import can_pack, fastest_attention
from ...layers.dropout import cheapen_dropout
from ...layers.embeddings import required
from ...layers.pointer import Pointer
from ...layers.unpadding import RealTokens
from ...processing.generative import ViConsFormerProcessor
from ...processing.padding import IGNORED
from ...processing.tokenizers import train_subword_tokenizer, wrap_subword_tokenizer
from .arguments import ANSWER_TENSORS, split_forward_arguments, split_inputs
from .backbone import T5_FAMILY, build_backbone, check_family, is_untied, keep_untied, load_backbone, position_limit
from .base import VQAModel
from .configuration import GenerativeConfig
from .encoders import build_light_decoder, encode_in_windows, light_decoder_ties, share_embeddings
from .fused import Fused, Text
from .losses import per_label, summed_cross_entropy
from .outputs import FusedEncoding, TextVQAOutput
from .searching import covered_search, fast_search, find_predictions, stock_generate
from .vocabulary import adapt_vocabulary, add_letters

DEFAULT_BACKBONE = "VietAI/vit5-base"
DEFAULT_MAX_NEW_TOKENS = 256
_T5_EMBEDDING_SIZE = 10.0  # about that of a pretrained T5's word embeddings, beside a normed term's 1
_NO_TOKEN = -2  # equals no token, and not the -1 of a position that has none


class GenerativeVQAModel(VQAModel, GenerationMixin):
    """The base of ViConsFormer, LaTr, PreSTU, SaL and BLIP-2.

    A subclass builds the encoder's input in `fuse`, and ends its `__init__` with `post_init`.

    Args:
        config: the model's.
        backbone: a pretrained model to hold. By default one with random weights is built from `config.text_config`.

    Attributes:
        backbone: a stock T5, BART or encoder.
        light_decoder: a small stock T5 that generates the answer if the backbone is only an encoder, or `None`.
        pointer: copies from the input, or `None`.
    """

    processor_class: ClassVar[Any] = ViConsFormerProcessor
    backbone_families: ClassVar[tuple[str, ...]] = T5_FAMILY
    supports_gradient_checkpointing = True
    _supports_sdpa = True

    def __init__(self, config: GenerativeConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config)
        check_family(config.text_config, self.backbone_families, config.model_type)
        self.backbone = build_backbone(config.text_config) if backbone is None else backbone
        self.light_decoder: Any = None
        if config.has_light_decoder:
            embeddings = deepcopy(self.get_input_embeddings()) if config.untied_output else self.get_input_embeddings()
            self.light_decoder = build_light_decoder(config.light_decoder_config(), embeddings)
            self._declare_ties()
        elif config.untied_output:
            keep_untied(self.backbone)
        cheapen_dropout(self)
        self.pointer = Pointer(config.text_config.hidden_size, config.loop_penalty) if config.use_pointer else None
        self.generation_config.max_new_tokens = DEFAULT_MAX_NEW_TOKENS

    def post_init(self) -> None:
        """Give the new layers their starting weights. A subclass calls this at the end of its `__init__`."""
        super().post_init()
        # Tied weights are saved once. Unless they are named here, `Trainer` warns that checkpoints lack them.
        self._keys_to_ignore_on_save = set(self.all_tied_weights_keys)

    def _declare_ties(self) -> None:
        self.config.untied_output = is_untied(self)
        self.config.tie_word_embeddings = True  # or transformers would ignore the ties below
        self._tied_weights_keys = light_decoder_ties(has_own_embeddings=self.config.untied_output)
        self.all_tied_weights_keys = dict(self._tied_weights_keys)
        self._keys_to_ignore_on_save = set(self._tied_weights_keys)

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """Save the model in `save_directory`, in this release's format. `options` are those of transformers."""
        if self.light_decoder is not None and not self.has_int8_weights:
            self._declare_ties()  # PEFT gives a decoder in `modules_to_save` embeddings of its own, which must be kept
        super().save_pretrained(save_directory, **options)

    @property
    def seq2seq(self) -> PreTrainedModel:
        """The stock encoder-decoder whose decoder generates the answer."""
        return self.backbone if self.light_decoder is None else self.light_decoder

    @property
    def longest_answer(self) -> float:
        """The most tokens that the decoder can generate, which is infinite but for a BART."""
        return position_limit(self.seq2seq.config) or inf

    # Starting a model

    @classmethod
    def from_backbone(
        cls,
        name: str = DEFAULT_BACKBONE,
        texts: Iterable[str] = (),
        processor_settings: dict[str, Any] | None = None,
        hub_options: dict[str, Any] | None = None,
        trim_vocabulary: bool = False,
        **config_fields: Any,
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Start a model from a pretrained one, ready to fine-tune.

        Args:
            name: a Hub id or a folder. Every model takes a T5. ViConsFormer also takes a BART, such as BARTpho, or an
                encoder, such as PhoBERT, XLM-R, MiniLM or BERT.
            texts: the training text. Its letters, and all Vietnamese ones, are added to the tokenizer if it lacks them.
            processor_settings: arguments of `ViConsFormerProcessor`.
            hub_options: `revision`, `token` and the like.
            trim_vocabulary: keep only the tokens that Vietnamese, English and `texts` need.
            config_fields: fields of the model's config. `text_config` changes some of the backbone's. With an encoder,
                `use_pointer` is on by default.

        Returns:
            The model and its processor.
        """
        cls.config_class.check_fields(config_fields)
        name, hub_options = str(name), hub_options or {}
        backbone = load_backbone(name, cls, config_fields.pop("text_config", None) or {}, **hub_options)
        lower_case = (processor_settings or {}).get("lower_case", True)
        tokenizer = adapt_vocabulary(backbone, name, texts, trim_vocabulary, lower_case, **hub_options)
        embeddings = backbone.get_input_embeddings()
        size = embeddings.weight.detach().square().mean().sqrt().item() * getattr(embeddings, "embed_scale", 1.0)
        input_scale = 1.0 if backbone.config.model_type in T5_FAMILY else _T5_EMBEDDING_SIZE / size
        # A new decoder knows no language, so it answers by copying.
        defaults = {"use_pointer": not backbone.config.is_encoder_decoder, "input_scale": input_scale}
        config = cls.config_class(
            text_config=backbone.config, untied_output=is_untied(backbone), **defaults | config_fields
        )
        config.embedding_scale = size * config.input_scale
        model = cls(config, backbone)
        if model.light_decoder is not None:
            # T5 scales its logits for embeddings of size 1.
            nn.init.constant_(model.light_decoder.decoder.final_layer_norm.weight, 1 / size)
        return model.mark_new_layers_untrained(), model.new_processor(tokenizer, processor_settings)

    @classmethod
    def from_scratch(
        cls, texts: Iterable[str], processor_settings: dict[str, Any] | None = None, **config_fields: Any
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Start a model whose backbone is a T5 with random weights.

        Args:
            texts: the training text, from which the subwords are learnt.
            processor_settings: arguments of `ViConsFormerProcessor`.
            config_fields: fields of the model's config. `text_config` gives the T5's sizes, and its `vocab_size` is the
                most subwords to learn.

        Returns:
            The model and its processor.
        """
        cls.config_class.check_fields(config_fields)
        sizes = {"vocab_size": 8000} | (config_fields.pop("text_config", None) or {})
        if sizes.get("model_type", "t5") not in T5_FAMILY:
            raise InputError(f"only a T5 starts from scratch. Give from_backbone a pretrained {sizes['model_type']}.")
        lower_case = (processor_settings or {}).get("lower_case", True)
        tokenizer = train_subword_tokenizer((normalize(text, lower_case) for text in texts), sizes["vocab_size"])
        model = cls(cls.config_class(text_config=sizes | {"vocab_size": len(tokenizer)}, **config_fields))
        return model.mark_untrained(), model.new_processor(tokenizer, processor_settings)

    def new_processor(self, tokenizer: TokenizersBackend, settings: dict[str, Any] | None) -> ViConsFormerProcessor:
        """Return a processor that makes this model's inputs, with this `tokenizer` and any further `settings`."""
        return self.processor_class(tokenizer, self.config.scene_needs(), **settings or {})

    def with_vocabulary_of(
        self, processor: ViConsFormerProcessor, texts: list[str], answers: list[str], region_labels: Iterable[str] = ()
    ) -> tuple[Self, ViConsFormerProcessor]:
        """Add the letters of a new training split's `texts`, `answers` and `region_labels`, before fine-tuning.

        Returns:
            This model, with any more embeddings that it needs, and a new `processor`.
        """
        tokenizer = add_letters(self, processor.tokenizer.backend_tokenizer, [*texts, *answers, *region_labels])
        return self, processor.replace(tokenizer=wrap_subword_tokenizer(tokenizer))

    def get_input_embeddings(self) -> Any:
        """Return the backbone's word embeddings."""
        return self.backbone.get_input_embeddings()

    def set_input_embeddings(self, embeddings: nn.Embedding) -> None:
        """Replace the backbone's word embeddings."""
        self.backbone.set_input_embeddings(embeddings)
        if self.light_decoder is not None and not self.config.untied_output:
            share_embeddings(self.light_decoder, embeddings)

    def get_output_embeddings(self) -> nn.Module:
        """Return the layer that scores the vocabulary."""
        return self.seq2seq.get_output_embeddings()

    def set_output_embeddings(self, embeddings: nn.Module) -> None:
        """Replace the layer that scores the vocabulary."""
        self.seq2seq.set_output_embeddings(embeddings)

    def resize_token_embeddings(self, *args: Any, **options: Any) -> nn.Embedding:
        """Resize the vocabulary as the backbone's own method does, and return the new embeddings."""
        was_untied = is_untied(self)
        embeddings = self.backbone.resize_token_embeddings(*args, **options)
        self.config.text_config.vocab_size = len(embeddings.weight)
        if self.light_decoder is not None:
            own = self.light_decoder.resize_token_embeddings(*args, **options) if was_untied else embeddings
            share_embeddings(self.light_decoder, own)
        return embeddings

    # From the inputs to the logits

    def embed_tokens(self, token_ids: Tensor) -> Tensor:
        """Return the backbone's word embeddings of `token_ids`, at the size at which the sequence is fused."""
        embeddings = self.get_input_embeddings()(token_ids)
        return embeddings if self.config.input_scale == 1 else embeddings * self.config.input_scale

    def embed_text(
        self, input_ids: Tensor | None, attention_mask: Tensor | None, scene_word_ids: Tensor | None
    ) -> Text:
        """Return the scene text, the question and the EOS token of the processor's tensors, with word embeddings."""
        input_ids = required(input_ids, "input_ids")
        return Text.split(input_ids, self.embed_tokens(input_ids), attention_mask, scene_word_ids)

    def fuse(self, *args: Any, **inputs: Any) -> Fused:
        """Build the encoder's input. The parameters that a subclass names here are the model's inputs."""
        raise NotImplementedError

    def encode(
        self, fused: Fused, output_attentions: bool | None = None, output_hidden_states: bool | None = None
    ) -> FusedEncoding:
        """Run the backbone's encoder.

        Args:
            fused: from `fuse`.
            output_attentions: keep each layer's attention weights.
            output_hidden_states: keep each layer's states.

        Returns:
            What `decode` takes, and what `forward` and `generate` take as `encoder_outputs`.
        """
        asked = {"output_attentions": output_attentions, "output_hidden_states": output_hidden_states}
        encoded = self._run_encoder(fused, {name: value for name, value in asked.items() if value is not None})
        encoding = FusedEncoding(**encoded, mask=fused.mask.long(), origins=fused.origins, token_ids=fused.token_ids)
        if self.pointer is not None:
            source = self.pointer.prepare(encoding.last_hidden_state, fused.token_ids, self.config.eos_token_id)
            encoding.pointer_keys, encoding.selection = source.keys, source.selection
            encoding.jumps, encoding.repeats = source.jumps, source.repeats
        return encoding

    def _run_encoder(self, fused: Fused, asked: dict[str, bool]) -> BaseModelOutput:
        embeddings = fused.embeddings if self.config.input_scale == 1 else fused.embeddings / self.config.input_scale
        if self.config.text_config.model_type not in T5_FAMILY:
            with fastest_attention(self, self.backbone):
                return encode_in_windows(self.backbone, embeddings, fused.mask, fused.is_question, **asked)
        if fused.attention_bias is not None:
            # T5 adds a mask of four axes to its attention scores.
            lowest = torch.finfo(fused.attention_bias.dtype).min
            mask = fused.attention_bias.masked_fill(~fused.mask[:, None, None], lowest)
        elif can_pack(self, self.backbone, asked):
            return BaseModelOutput(encode_packed(self.backbone, embeddings, fused.mask))
        else:
            mask = fused.mask.long()
        output = self.backbone.encoder(inputs_embeds=embeddings, attention_mask=mask, return_dict=True, **asked)
        return BaseModelOutput(output.last_hidden_state, output.hidden_states, output.attentions)

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor) -> Tensor:
        """Return the decoder's input for (batch, length) `labels`: its start token, then all but their last."""
        shifted = pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted == IGNORED, self.config.pad_token_id)

    def decode(
        self,
        encoding: FusedEncoding,
        labels: Tensor | None = None,
        target_ids: Tensor | None = None,
        copied: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        generated_ids: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **stock_arguments: Any,
    ) -> TextVQAOutput:
        """Run the decoder and any pointer, and compute the loss.

        Args:
            encoding: from `encode`.
            labels: (batch, answer length), to get a loss.
            target_ids: a copy of `labels` for the decoder to read, for a `Trainer` that takes the labels away.
            copied: (batch, length), 1 at the `input_ids` that the answer copies, for the pointer's selection loss.
            decoder_input_ids: (batch, steps). By default they follow from the answer, or are the start token alone.
            generated_ids: all of the decoder's input, where a cache has cut `decoder_input_ids` short.
            num_items_in_batch: the number of labels in the whole update, which `Trainer` gives.
            stock_arguments: of the stock decoder, such as its cache.

        Returns:
            The logits, and the loss if there are `labels`.
        """
        targets = target_ids if labels is None else labels
        if decoder_input_ids is None:
            first_step = torch.zeros_like(encoding.mask[:, :1])
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(first_step if targets is None else targets)
        if decoder_input_ids.shape[1] > self.longest_answer:
            raise InputError(f"an answer is past the decoder's limit of {self.longest_answer} tokens. Shorten it.")
        if targets is not None:
            stock_arguments["use_cache"] = False
        if self.training and labels is None and copied is not None and self.pointer is not None:
            warnings.warn(
                "The loss is computed outside the model, as with label_smoothing_factor, so it lacks the pointer's "
                "selection loss. To have both, set label_smoothing in the model's config in its place.",
                stacklevel=1,
            )

        # A row of logits is as long as the vocabulary, so training works on those of real steps alone.
        if self.training and targets is not None and can_pack(self, self.seq2seq, stock_arguments):
            real = RealTokens((targets != IGNORED).flip(1).cumsum(dim=1).flip(1) > 0)  # up to the last label
            memory = encoding.last_hidden_state
            logits, states = decode_packed(self.seq2seq, memory, encoding.mask.bool(), decoder_input_ids, real.mask)
            fields = {"encoder_last_hidden_state": memory}
        else:
            real = RealTokens(decoder_input_ids, skip_padding=False)
            fields, states = self._run_stock_decoder(encoding, decoder_input_ids, **stock_arguments)
            logits = fields["logits"]

        if self.pointer is not None:
            generated = decoder_input_ids if generated_ids is None else generated_ids
            # BART's decoder starts with the EOS token, which is no copy of the input's.
            generated = generated.masked_fill(generated == self.config.eos_token_id, _NO_TOKEN)
            logits = self.pointer(logits, states, generated, encoding.pointer_source(), real)
        fields["logits"] = real.put(logits)
        if labels is not None:
            loss = summed_cross_entropy(logits, real.unpad(labels), self.config.label_smoothing)
            if self.pointer is not None and copied is not None:
                loss = loss + self.config.selection_loss_weight * self._selection_loss(encoding, copied)
            fields["loss"] = per_label(loss, labels, num_items_in_batch)
        return TextVQAOutput(**fields)

    def _run_stock_decoder(
        self,
        encoding: FusedEncoding,
        decoder_input_ids: Tensor,
        output_hidden_states: bool | None = None,
        **others: Any,
    ) -> tuple[dict[str, Any], Any]:
        """The stock model's outputs, and its decoder's last states if the pointer needs them."""
        output = self.seq2seq(
            encoder_outputs=encoding,
            attention_mask=encoding.mask,
            decoder_input_ids=decoder_input_ids,
            output_hidden_states=bool(output_hidden_states) or self.pointer is not None,
            return_dict=True,
            **{name: value for name, value in others.items() if value is not None},
        )
        fields = dict(output)
        if not output_hidden_states:
            fields.pop("decoder_hidden_states", None)
        return fields, None if self.pointer is None else output.decoder_hidden_states[-1]

    def _selection_loss(self, encoding: FusedEncoding, copied: Tensor) -> Tensor:
        targets = copied.gather(1, encoding.origins.clamp(min=0)).float()
        losses = binary_cross_entropy_with_logits(encoding.selection, targets, reduction="none")
        is_word = (encoding.token_ids >= 0) & (encoding.token_ids != self.config.eos_token_id)
        return (losses * is_word).sum()

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        *,
        target_ids: Tensor | None = None,
        copied: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        encoder_outputs: FusedEncoding | None = None,
        num_items_in_batch: Tensor | int | None = None,
        output_attentions: bool | None = None,
        output_hidden_states: bool | None = None,
        **kwargs: Any,
    ) -> TextVQAOutput:
        """Call `fuse`, `encode` and `decode`, which document the arguments. Any other argument is an error.

        Returns:
            The logits, and the loss if there are `labels`.
        """
        inputs, decoder_arguments = split_forward_arguments(self, kwargs)
        if encoder_outputs is None:
            fused = self.fuse(input_ids=input_ids, attention_mask=attention_mask, **inputs)
            encoder_outputs = self.encode(fused, output_attentions, output_hidden_states)
        return self.decode(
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

    # From the inputs to answers

    def prepare_inputs_for_generation(self, input_ids: Tensor, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Return stock `generate`'s arguments for one step, and all the tokens so far, which the pointer reads."""
        return {**super().prepare_inputs_for_generation(input_ids, *args, **kwargs), "generated_ids": input_ids}

    def _encode_for_search(self, arguments: dict[str, Any]) -> tuple[FusedEncoding, dict[str, Any]]:
        """The encoding of the inputs among `arguments`, and the others, which are the search's options."""
        inputs, others = split_inputs(self, arguments)
        options = {name: value for name, value in others.items() if name not in ANSWER_TENSORS}
        if options.get("max_length") is not None:
            options.setdefault("max_new_tokens", None)  # or the saved default would overrule the caller
        if (options.get("max_new_tokens", self.generation_config.max_new_tokens) or 0) > self.longest_answer:
            options["max_new_tokens"] = self.longest_answer
        if (encoding := options.pop("encoder_outputs", None)) is None:
            fused = self.fuse(**inputs)
            encoding = self.encode(fused, options.get("output_attentions"), options.get("output_hidden_states"))
        return encoding, options

    @torch.no_grad()
    def generate(self, input_ids: Tensor | None = None, *args: Any, drafts: bool = True, **kwargs: Any) -> Any:
        """Generate the answers' tokens. Greedy and beam search run on a leaner decoder, with the same results.

        Args:
            input_ids: from the processor.
            args: those of stock `generate`.
            drafts: use speculative decoding in greedy search, which changes only the speed.
            kwargs: the processor's other tensors, and any options of stock `generate`.

        Returns:
            What stock `generate` does: by default (batch, length) token ids, from the decoder's start token on.
        """
        encoding, options = self._encode_for_search(kwargs | {"input_ids": input_ids})
        if args or not (search := covered_search(self, options)):
            return stock_generate(self, encoding, *args, **options)
        hypotheses = fast_search(self, encoding, search, encoding.drafters() if drafts else None)
        return search.as_sequences([ranked[0] for ranked in hypotheses], self.device)

    @torch.inference_mode()
    def predict(self, drafts: bool = True, **inputs: Any) -> list[Prediction]:
        """Take the arguments of `generate`, and return each question's best answer with its probability."""
        encoding, options = self._encode_for_search(inputs)
        return [best for (best,) in find_predictions(self, encoding, 1, drafts, options)]

    @torch.inference_mode()
    def predict_several(self, count: int, drafts: bool = True, **inputs: Any) -> list[list[Prediction]]:
        """Take the arguments of `generate`, and return at least `count` answers to each question, by beam search."""
        encoding, options = self._encode_for_search(inputs)
        # There are beams to spare, since some will spell the same answer and some will be declined.
        beams = max(options.get("num_beams") or 1, 2 * count + 2)
        options = {"length_penalty": 0.0} | options | {"num_beams": beams}
        return find_predictions(self, encoding, beams, drafts, options)
