"""A generative model's fused sequence, on its way into the encoder and out of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from ...decoding.drafting import Drafter
from ...layers.masks import close_gaps
from ...layers.pointer import PointerSource

POINTER_FIELDS = ("ids", "keys_", "selection", "jumps", "repeats")


class Fused(NamedTuple):
    """The encoder's input, or a part of it."""

    mask: Tensor  # (batch, length)
    embeddings: Tensor  # (batch, length, hidden)
    origins: Tensor  # (batch, length): the place in `input_ids` of the token here; -1 if there is none to copy
    constituent_scores: Any = None
    bias: Tensor | None = None  # (batch, heads, length, length), added to every layer's attention scores

    @classmethod
    def of_text(cls, mask: Tensor, embeddings: Tensor) -> "Fused":
        """A part whose positions are those of `input_ids`."""
        places = torch.arange(mask.shape[1], device=mask.device)
        return cls(mask, embeddings, torch.where(mask, places, -1))

    @classmethod
    def of_vectors(cls, embeddings: Tensor, mask: Tensor | None = None) -> "Fused":
        origins = torch.full(embeddings.shape[:2], -1, device=embeddings.device)
        return cls(origins < 0 if mask is None else mask.bool(), embeddings, origins)


def join(*parts: Fused) -> Fused:
    """One part after another, with no padding between them."""
    if len(parts) == 1:
        return parts[0]
    fields = zip(*(part[:3] for part in parts), strict=True)
    return Fused(*close_gaps(*(torch.cat(field, dim=1) for field in fields)))


class Text(NamedTuple):
    """The three parts of `input_ids`."""

    scene: Fused  # as wide as the processor's `scene_` tensors
    question: Fused
    end: Fused  # the closing token, one wide

    @classmethod
    def split(cls, tokens: Tensor, attention_mask: Tensor, scene_word_ids: Tensor) -> "Text":
        places = torch.arange(tokens.shape[1], device=tokens.device)
        scene, last = scene_word_ids >= 0, attention_mask.sum(dim=1, keepdim=True) - 1
        question = (places >= scene.sum(dim=1, keepdim=True)) & (places < last)
        end = Fused(last >= 0, tokens[places == last][:, None], last)
        return cls(Fused.of_text(scene, tokens[:, : scene.shape[1]]), Fused.of_text(question, tokens), end)

    @property
    def divider(self) -> Fused:
        """A closing token between two parts, which the pointer does not take for the end."""
        return Fused.of_vectors(self.end.embeddings)


@dataclass
class FusedEncoding(BaseModelOutput):
    """The encoder's output, with all else that the decoder reads. Stock `generate` repeats these tensors for beams."""

    mask: Tensor | None = None  # of the fused sequence
    origins: Tensor | None = None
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

    def in_input_order(self, values: Tensor) -> list[list[Any]]:
        """Move `values` (batch, length) to their tokens' places in `input_ids`."""
        places = self["origins"] + 1
        return values.new_zeros(len(values), int(places.max()) + 1).scatter_(1, places, values)[:, 1:].tolist()

    def drafters(self) -> list[Drafter]:
        sources = self.of_tokens(self["ids"])
        if self.selection is None:
            return list(map(Drafter, sources))
        chosen = ([at for at, logit in enumerate(row) if logit > 0] for row in self.of_tokens(self.selection))
        return list(map(Drafter, sources, chosen))
