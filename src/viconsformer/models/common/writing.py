"""How a generative model writes its answers: on the lean decoder where that covers the options, or else on stock's."""

from copy import copy
from math import exp
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, logsigmoid
from transformers import GenerationMixin

from ...core.answer import Prediction
from ...decoding.beams import beam_search
from ...decoding.drafting import Drafter
from ...decoding.greedy import greedy_search
from ...decoding.settings import Search, Written
from ...decoding.t5_step import T5Step
from .base import VQAModel
from .fused import FusedEncoding

_DOUBT_WEIGHT = 0.2  # in tracing an answer, of a token that the pointer did not select, against a jump's 1


class WritingModel(VQAModel, GenerationMixin):
    """A subclass has a T5 as `backbone`, a `pointer` or `None`, and a `forward` that takes `encoder_outputs`."""

    def encode(self, arguments: dict[str, Any]) -> FusedEncoding:
        """Run the encoder on the processor's tensors, which are taken out of `arguments`."""
        raise NotImplementedError

    def _runs_fast(self, stock_arguments: dict[str, Any]) -> bool:
        """Whether our own paths can stand in for a call of the T5 with these arguments."""
        raise NotImplementedError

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
        if "encoder_outputs" not in options:
            return self.encode(options)
        options.pop("attention_mask", None)  # the encoding has its own
        return options.pop("encoder_outputs")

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
            doubts = encoding.in_input_order(-_DOUBT_WEIGHT * logsigmoid(encoding.selection))
        return [
            Prediction([index for index in tokens if index != self.config.eos_token_id], exp(log_chance), doubt)
            for (tokens, log_chance), doubt in zip(found, doubts, strict=True)
        ]
