"""Finding a generative model's answers: on the lean decoder where that covers the options, or else on stock's."""

from copy import copy
from math import exp
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid
from transformers import GenerationMixin

from ...core.answer import Prediction
from ...decoding.beams import beam_search
from ...decoding.drafting import Drafter
from ...decoding.greedy import greedy_search
from ...decoding.paths import can_step
from ...decoding.settings import Hypothesis, Search
from ...decoding.t5_step import T5Step
from .outputs import FusedEncoding

_ALIGNMENT_WEIGHT = 0.2  # in tracing an answer, of a token that the pointer did not select, against a jump's 1


def covered_search(model: Any, options: dict[str, Any]) -> Search | None:
    """Return the search that `options` ask of `model`, or `None` if only stock `generate` can run it."""
    if not can_step(model, model.seq2seq):
        return None
    options, settings = dict(options), model.generation_config.to_diff_dict()
    if given := options.pop("generation_config", None):
        settings |= given.to_diff_dict()
    return Search.covering(settings | options)


@torch.inference_mode()
def fast_search(
    model: Any, encoding: FusedEncoding, search: Search, drafters: list[Drafter] | None
) -> list[list[Hypothesis]]:
    """Find the tokens that stock `generate` would, with less work.

    Args:
        model: a generative model.
        encoding: of a batch.
        search: from `covered_search`.
        drafters: one for each question, for speculative decoding in greedy search.

    Returns:
        For each question, its hypotheses from the best down. Greedy search has one.
    """

    def mix_in_pointer(logits: Tensor, states: Tensor, generated: Tensor, rows: Tensor) -> Tensor:
        return model.pointer(logits, states, generated, encoding.pointer_source(rows))

    rescore = None if model.pointer is None else mix_in_pointer
    step = T5Step(model.seq2seq, encoding.last_hidden_state, encoding.mask, rescore)
    if search.num_beams > 1:
        return beam_search(step, search)
    return [[hypothesis] for hypothesis in greedy_search(step, search, drafters)]


def stock_generate(model: Any, encoding: FusedEncoding, *args: Any, **options: Any) -> Any:
    """Call stock `generate` on the `encoding` of a batch, and return what it does."""
    # It repeats the encoding for beams in place, so it gets a copy.
    return GenerationMixin.generate(
        model, None, *args, encoder_outputs=copy(encoding), attention_mask=encoding.mask, **options
    )


def _stock_search(model: Any, encoding: FusedEncoding, count: int, options: dict[str, Any]) -> list[list[Hypothesis]]:
    """Stock `generate`, and then the probability that the model itself gives to each of `count` sequences."""
    configs = (options.get("generation_config"), model.generation_config)
    beams = options.get("num_beams") or max(getattr(config, "num_beams", None) or 1 for config in configs)
    keeps_logits = beams == count == 1  # those of beams are many, and most belong to no answer
    asked = {"num_return_sequences": count, "return_dict_in_generate": True, "output_logits": keeps_logits}
    output = stock_generate(model, encoding, **options | asked)
    eos = model.config.eos_token_id
    hypotheses: list[list[Hypothesis]] = [[] for _ in encoding.mask]
    for rank in range(count):
        sequences = output.sequences[rank::count]
        if keeps_logits:
            logits = torch.stack(output.logits, dim=1)
        else:
            logits = model(encoder_outputs=encoding, decoder_input_ids=sequences[:, :-1], use_cache=False).logits
        log_probs = logits.float().log_softmax(dim=-1).gather(-1, sequences[:, 1:, None])[..., 0]
        for found, ids, values in zip(hypotheses, sequences[:, 1:].tolist(), log_probs.tolist(), strict=True):
            length = ids.index(eos) + 1 if eos in ids else len(ids)
            found.append(Hypothesis(ids[:length], sum(values[:length])))
    return hypotheses


def find_predictions(
    model: Any, encoding: FusedEncoding, count: int, drafts: bool, options: dict[str, Any]
) -> list[list[Prediction]]:
    """Search for a batch's answers.

    Args:
        model: a generative model.
        encoding: of the batch.
        count: how many answers to keep for each question. More than one needs as many beams.
        drafts: use speculative decoding, where the search is greedy.
        options: those of stock `generate`.

    Returns:
        For each question, its predictions from the best down.
    """
    if search := covered_search(model, options):
        hypotheses = fast_search(model, encoding, search, encoding.drafters() if drafts else None)
    else:
        hypotheses = _stock_search(model, encoding, count, options)
    all_costs: list[Any] = [None] * len(hypotheses)
    if encoding.selection is not None:
        all_costs = encoding.in_input_order(-_ALIGNMENT_WEIGHT * logsigmoid(encoding.selection))

    def as_prediction(hypothesis: Hypothesis, costs: list[float] | None) -> Prediction:
        ids = [index for index in hypothesis.tokens if index != model.config.eos_token_id]
        return Prediction(ids, exp(hypothesis.log_prob), costs)

    return [
        [as_prediction(hypothesis, costs) for hypothesis in ranked[:count]]
        for ranked, costs in zip(hypotheses, all_costs, strict=True)
    ]
