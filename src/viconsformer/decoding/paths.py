"""The one place that decides whether a fast path applies. Wherever none does, stock transformers runs.

The fast paths use some names that torch and transformers do not promise to keep. Each is looked up here, so that a
release without it is slower and not broken.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch

# UMT5 and LongT5 have position biases and masks of their own.
_PLAIN_T5 = ("t5", "mt5")


def fast_paths_are_on(setting: bool | None, device: torch.device) -> bool:
    """Return a model's `setting`. Without one, they are on for a CPU, the one device that they were run on."""
    return device.type == "cpu" if setting is None else setting


def can_pack(model: Any, seq2seq: Any, stock_arguments: Mapping[str, Any]) -> bool:
    """Return whether several examples may share a row in a call of `seq2seq`.

    Args:
        model: our model.
        seq2seq: the stock encoder-decoder inside it.
        stock_arguments: what the caller asks of that call besides its last states, such as `output_attentions`.
    """
    config = seq2seq.config
    return (
        fast_paths_are_on(model.fast, model.device)
        and config.model_type in _PLAIN_T5
        and all(value is None or value is False for value in stock_arguments.values())
        and not (config.output_attentions or config.output_hidden_states)
        and model.dtype != torch.float16  # stock T5 clamps its states then
        and not hasattr(model, "_hf_hook")  # accelerate has spread it over devices
    )


@contextmanager
def fastest_attention(model: Any, encoder: Any) -> Iterator[None]:
    """Let the stock `encoder` inside `model` use its eager attention, while that is the faster one.

    On a CPU in bf16, the backward pass of torch's fused attention takes several times as long as plain products do.
    """
    is_faster = (
        fast_paths_are_on(model.fast, model.device)
        and model.training
        and torch.is_autocast_enabled("cpu")
        and getattr(encoder.config, "_attn_implementation", None) == "sdpa"
        and not encoder.is_gradient_checkpointing  # it would run again after this block, with the other attention
    )
    if not is_faster:
        yield
        return
    encoder.config._attn_implementation = "eager"
    try:
        yield
    finally:
        encoder.config._attn_implementation = "sdpa"


def can_step(model: Any, seq2seq: Any) -> bool:
    """Return whether `T5Step` may stand in for the decoder of `seq2seq`, the stock encoder-decoder inside `model`."""
    return not model.training and can_pack(model, seq2seq, {}) and _has_known_layers(seq2seq)


@cache
def _has_known_bias(compute_bias: Callable[..., Any]) -> bool:
    return "past_seen_tokens" in inspect.signature(compute_bias).parameters


def _has_known_layers(t5: Any) -> bool:
    """Whether the decoder has every inner name that `T5Step` reads."""
    try:
        own, cross, dense = t5.decoder.block[0].layer
        names = [
            (own.SelfAttention, ("q", "k", "v", "o")),
            (cross.EncDecAttention, ("q", "k", "v", "o", "inner_dim")),
            (dense.DenseReluDense, ("act", "wo")),
            *((layer.layer_norm, ("weight", "variance_epsilon")) for layer in (own, cross, dense)),
            (t5.decoder, ("embed_tokens", "final_layer_norm")),
            (t5.config, ("scale_decoder_outputs",) if t5.config.model_type == "t5" else ()),
        ]
        has_names = all(hasattr(owner, name) for owner, wanted in names for name in wanted)
        has_input_layer = hasattr(dense.DenseReluDense, "wi") or hasattr(dense.DenseReluDense, "wi_0")
        return has_names and has_input_layer and _has_known_bias(type(own.SelfAttention).compute_bias)
    except (AttributeError, ValueError):
        return False


@cache
def onednn_linear() -> Callable[..., torch.Tensor] | None:
    """Return torch's private oneDNN matrix product, or `None` where it is missing or no longer works as expected."""
    if not (torch.backends.mkldnn.is_available() and torch.backends.mkl.is_available()):
        return None
    try:
        operator = torch.ops.mkldnn._linear_pointwise.default
        operator(torch.ones(1, 1, device="cpu"), torch.ones(1, 1, device="cpu"), None, "none", [], "")
    except (AttributeError, RuntimeError, TypeError):
        return None
    return operator
