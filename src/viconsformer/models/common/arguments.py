"""Sending each argument of a generative model to the part that takes it, and refusing the others."""

import inspect
from difflib import get_close_matches
from functools import cache
from typing import Any

# What a processor makes from the answers. A batch may still hold these when it is given to `generate`.
ANSWER_TENSORS = ("labels", "target_ids", "copied")
# The stock decoders' own. Their cache has had both names.
_DECODER_ARGUMENTS = (
    "decoder_attention_mask",
    "decoder_inputs_embeds",
    "cache",
    "past_key_values",
    "cache_position",
    "use_cache",
)


@cache
def input_names(model_class: type) -> frozenset[str]:
    """Return the names of a model's inputs, which are the parameters of its `fuse` and of those that it overrides."""
    names = set()
    for owner in model_class.__mro__:
        if "fuse" in vars(owner):
            _, *parameters = inspect.signature(vars(owner)["fuse"]).parameters.values()
            names |= {each.name for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    return frozenset(names)


def split_inputs(model: Any, arguments: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return those `arguments` that the `fuse` of `model` names, and the others."""
    names = input_names(model.__class__)
    inputs = {name: value for name, value in arguments.items() if name in names}
    return inputs, {name: value for name, value in arguments.items() if name not in names}


def split_forward_arguments(model: Any, arguments: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Sort what a `forward` got besides its named parameters.

    Args:
        model: a generative model.
        arguments: the `**kwargs` of its `forward`.

    Returns:
        Those for `fuse`, and those for `decode`.

    Raises:
        TypeError: for any other.
    """
    inputs, others = split_inputs(model, arguments)
    if others.get("inputs_embeds") is None:
        others.pop("inputs_embeds", None)  # PEFT always passes it
    if "generated_ids" in others:
        return inputs, others  # these come from stock `generate`, which has checked the caller's own
    for name in others:
        if name not in _DECODER_ARGUMENTS:
            known = [*input_names(model.__class__), *inspect.signature(model.forward).parameters, *_DECODER_ARGUMENTS]
            close = get_close_matches(name, known, n=1, cutoff=0.85)
            remedy = f"Did you mean {close[0]!r}?" if close else "To read a new input, name it in a subclass's fuse()."
            raise TypeError(f"{type(model).__name__} got an unexpected argument {name!r}. {remedy}")
    return inputs, others
