"""What a generative model's encoder hands to its decoder."""

from dataclasses import dataclass
from typing import Any

from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from ..decoding.drafting import Drafter
from ..layers.pointer import PointerSource

POINTER_FIELDS = ("ids", "keys_", "selection", "jumps", "repeats")


@dataclass
class FusedEncoding(BaseModelOutput):
    """The encoder's output, with all else that the decoder reads. Stock `generate` repeats these tensors for beams."""

    mask: Tensor | None = None  # of the fused sequence
    ids: Tensor | None = None  # this and the next four: `PointerSource`
    keys_: Tensor | None = None
    selection: Tensor | None = None
    jumps: Tensor | None = None
    repeats: Tensor | None = None
    constituent_scores: Any = None

    def pointer_source(self, rows: Tensor | slice = slice(None)) -> PointerSource:
        return PointerSource(*(self[name][rows] for name in POINTER_FIELDS))

    def of_tokens(self, values: Tensor) -> list[list[Any]]:
        """Each row of `values` (batch, length), less its regions and padding."""
        return [
            [value for value, token in zip(row, tokens, strict=True) if token >= 0]
            for row, tokens in zip(values.tolist(), self["ids"].tolist(), strict=True)
        ]

    def drafters(self) -> list[Drafter]:
        sources = self.of_tokens(self["ids"])
        if self.selection is None:
            return list(map(Drafter, sources))
        chosen = ([at for at, logit in enumerate(row) if logit > 0] for row in self.of_tokens(self.selection))
        return list(map(Drafter, sources, chosen))
