"""A generative model's fused sequence, on its way into the encoder."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from ...layers.embeddings import required
from ...layers.masks import close_gaps
from ...processing.padding import NO_ID

# The fields of `Fused` that have an item for each position.
POSITION_FIELDS = ("mask", "embeddings", "token_ids", "origins", "is_question")


@dataclass(frozen=True)
class Fused:
    """The encoder's input, or a part of it.

    Args:
        mask: (batch, length), true at real positions.
        embeddings: (batch, length, hidden).
        token_ids: (batch, length), the token that the pointer can copy from each position, or -1.
        origins: (batch, length), that token's place in `input_ids`, or -1.
        is_question: (batch, length), true at the question's tokens.
        attention_bias: (batch, heads, length, length), which is added to every encoder layer's attention scores.
        intermediates: whatever else the model's `forward` returns of how the sequence was made.
    """

    mask: Tensor
    embeddings: Tensor
    token_ids: Tensor
    origins: Tensor
    is_question: Tensor
    attention_bias: Tensor | None = None
    intermediates: Any = None

    @classmethod
    def of_vectors(cls, embeddings: Tensor, mask: Tensor | None = None) -> "Fused":
        """Return a part made of (batch, length, hidden) `embeddings` that are not text, such as objects."""
        nothing = torch.full(embeddings.shape[:2], NO_ID, device=embeddings.device)
        everywhere = torch.ones_like(nothing, dtype=torch.bool)
        mask = everywhere if mask is None else mask.bool()
        return cls(mask, embeddings, token_ids=nothing, origins=nothing, is_question=~everywhere)

    def with_embeddings(self, embeddings: Tensor) -> "Fused":
        """Return the same positions with new `embeddings`."""
        return replace(self, embeddings=embeddings)

    def add_to_text(self, vectors: Tensor) -> "Fused":
        """Add a vector to each of the first tokens of `input_ids`, wherever they are in the sequence.

        Args:
            vectors: (batch, tokens, hidden). For the scene text, `tokens` is the length of the `scene_` tensors.

        Returns:
            The sequence, with those vectors added to the scene text alone.
        """
        is_scene_text = (self.origins >= 0) & (self.origins < vectors.shape[1]) & ~self.is_question
        places = self.origins.clamp(0, vectors.shape[1] - 1)
        added = vectors.take_along_dim(places[..., None], dim=1) * is_scene_text[..., None]
        return self.with_embeddings(self.embeddings + added)


def join(*parts: Fused) -> Fused:
    """Return one part after another, with no padding between them."""
    side_by_side = [torch.cat([getattr(part, name) for part in parts], dim=1) for name in POSITION_FIELDS]
    intermediates = next((part.intermediates for part in parts if part.intermediates is not None), None)
    fields: dict[str, Any] = dict(zip(POSITION_FIELDS, close_gaps(*side_by_side), strict=True))
    return Fused(**fields, intermediates=intermediates)


class Text(NamedTuple):
    """The parts of `input_ids`, with their word embeddings."""

    scene: Fused  # as long as the processor's `scene_` tensors
    question: Fused
    eos: Fused  # one position long

    @classmethod
    def split(
        cls, input_ids: Tensor, embeddings: Tensor, attention_mask: Tensor | None, scene_word_ids: Tensor | None
    ) -> "Text":
        """Tell the scene text, the question and the EOS token apart.

        Args:
            input_ids: (batch, length), from the processor.
            embeddings: (batch, length, hidden), their word embeddings.
            attention_mask: (batch, length). Without it, there is no padding.
            scene_word_ids: (batch, scene length), which is -1 after the scene text's end.

        Returns:
            The three parts.
        """
        is_scene = required(scene_word_ids, "scene_word_ids") >= 0
        is_real = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        places = torch.arange(input_ids.shape[1], device=input_ids.device).expand_as(input_ids)
        eos_places = is_real.long().sum(dim=1, keepdim=True) - 1  # (batch, 1)
        is_question = (places >= is_scene.sum(dim=1, keepdim=True)) & (places < eos_places)

        def part(mask: Tensor, where: Tensor, vectors: Tensor, of_question: bool) -> Fused:
            token_ids = input_ids.gather(1, where).masked_fill(~mask, NO_ID)
            return Fused(mask, vectors, token_ids, where.masked_fill(~mask, NO_ID), is_question=mask & of_question)

        scene_length = is_scene.shape[1]
        eos_embeddings = embeddings.take_along_dim(eos_places[..., None], dim=1)
        return cls(
            scene=part(is_scene, places[:, :scene_length], embeddings[:, :scene_length], of_question=False),
            question=part(is_question, places, embeddings, of_question=True),
            eos=part(eos_places >= 0, eos_places, eos_embeddings, of_question=True),
        )

    @property
    def divider(self) -> Fused:
        """An EOS token between two parts, which the pointer does not take for the end."""
        return Fused.of_vectors(self.eos.embeddings)

    def question_mean(self) -> Tensor:
        """Return the (batch, 1, hidden) mean embedding of the question and the EOS token."""
        weights = self.question.mask[:, None].to(self.question.embeddings.dtype)
        return (weights @ self.question.embeddings + self.eos.embeddings) / (weights.sum(dim=-1, keepdim=True) + 1)


def pad_to(fused: Fused, length: int) -> Fused:
    """Return `fused` with padding up to at least `length` positions."""
    missing = max(0, length - fused.mask.shape[1])
    return replace(
        fused,
        mask=pad(fused.mask, (0, missing)),
        embeddings=pad(fused.embeddings, (0, 0, 0, missing)),
        token_ids=pad(fused.token_ids, (0, missing), value=NO_ID),
        origins=pad(fused.origins, (0, missing), value=NO_ID),
        is_question=pad(fused.is_question, (0, missing)),
        attention_bias=None if fused.attention_bias is None else pad(fused.attention_bias, (0, missing, 0, missing)),
    )
