"""The options of `generate` that our own searches cover."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor

_NO_EFFECT = {"transformers_version", "_from_model_config"}
_NEUTRAL = {
    **dict.fromkeys(("do_sample", "return_dict_in_generate", "output_attentions", "output_hidden_states"), False),
    **{"synced_gpus": False, "use_cache": True, "num_return_sequences": 1},
    **{"repetition_penalty": 1.0, "no_repeat_ngram_size": 0},
}


class Written(NamedTuple):
    tokens: list[int]  # with the closing one, unless the limit came first
    log_chance: float


class Search(NamedTuple):
    """Named and defaulted as in `GenerationConfig`."""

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
        """`None` where the options need stock `generate`, which is also the one to report a bad value."""
        given = {name: value for name, value in options.items() if value is not None and name not in _NO_EFFECT}
        for bound in ("min", "max"):
            if isinstance(length := given.pop(f"{bound}_length", None), int):
                given.setdefault(f"{bound}_new_tokens", length - 1)
        if not all(isinstance(value, int | float) for value in given.values()):
            return None
        given = {name: value for name, value in given.items() if value != _NEUTRAL.get(name)}
        if not {*cls._fields[:4]} <= given.keys() <= {*cls._fields}:
            return None
        search = cls(**given)
        return search if min(search.num_beams, search.max_new_tokens) > 0 else None

    def as_sequences(self, found: list[Written], device: torch.device) -> Tensor:
        """What stock `generate` returns. Its beam search fills with the closing token where padding is 0."""
        filler = self.pad_token_id if self.num_beams == 1 else self.pad_token_id or self.eos_token_id
        longest = max(len(tokens) for tokens, _ in found)
        rows = [[self.decoder_start_token_id, *tokens, *[filler] * (longest - len(tokens))] for tokens, _ in found]
        return torch.tensor(rows, device=device)
