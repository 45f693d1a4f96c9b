"""The options of `generate` that our own searches cover."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor

_NO_EFFECT = {"transformers_version", "_from_model_config"}
# Options that we do not cover, with the values at which they change nothing.
_NEUTRAL = {
    "do_sample": False,
    "return_dict_in_generate": False,
    "output_attentions": False,
    "output_hidden_states": False,
    "synced_gpus": False,
    "use_cache": True,
    "num_return_sequences": 1,
    "repetition_penalty": 1.0,
    "no_repeat_ngram_size": 0,
}


class Hypothesis(NamedTuple):
    """One generated answer."""

    tokens: list[int]  # with the EOS token, unless the limit came first
    log_prob: float


class Search(NamedTuple):
    """The settings of a greedy or beam search, named and defaulted as in `GenerationConfig`."""

    decoder_start_token_id: int
    eos_token_id: int
    pad_token_id: int
    max_new_tokens: int
    min_new_tokens: int = 0
    num_beams: int = 1
    length_penalty: float = 1.0
    early_stopping: bool = False

    @classmethod
    def covering(cls, options: Mapping[str, Any]) -> "Search | None":
        """Return the search that `options` ask for, or `None` if they need stock `generate` or hold a bad value."""
        given = {name: value for name, value in options.items() if value is not None and name not in _NO_EFFECT}
        for bound in ("min", "max"):
            if isinstance(length := given.pop(f"{bound}_length", None), int):
                given.setdefault(f"{bound}_new_tokens", length - 1)
        if not all(isinstance(value, int | float) for value in given.values()):
            return None
        given = {name: value for name, value in given.items() if value != _NEUTRAL.get(name)}
        without_default = set(cls._fields) - set(cls._field_defaults)
        if not without_default <= given.keys() <= set(cls._fields):
            return None
        search = cls(**given)
        return search if min(search.num_beams, search.max_new_tokens) > 0 else None

    def as_sequences(self, hypotheses: list[Hypothesis], device: torch.device) -> Tensor:
        """Return `hypotheses` as stock `generate` would: (batch, length), from the decoder's start token on."""
        filler = self.pad_token_id
        if self.num_beams > 1 and not self.pad_token_id:
            filler = self.eos_token_id  # as stock beam search does
        longest = max(len(tokens) for tokens, _ in hypotheses)
        rows = [[self.decoder_start_token_id, *tokens] + [filler] * (longest - len(tokens)) for tokens, _ in hypotheses]
        return torch.tensor(rows, device=device)
