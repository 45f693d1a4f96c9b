"""Scoring a classifier's answers by the words that spell them."""

import torch
from torch import Tensor, nn

from .linear import ZeroLinear

_SIMILARITY_WEIGHT = 0.3


class AnswerWords(nn.Module):
    """Lets answers share what their words have learnt in questions, and know when the question already says them.

    Args:
        answers: the number of classes.
        longest: the most words in an answer.
        hidden_size: the width of the fused vector and of the word vectors.
    """

    word_ids: Tensor  # (answers, longest), padded with 0

    def __init__(self, answers: int, longest: int, hidden_size: int) -> None:
        super().__init__()
        self.register_buffer("word_ids", torch.zeros(answers, longest, dtype=torch.long))
        self.overlap_weights = ZeroLinear(hidden_size, 3)

    def overlap(self, question_ids: Tensor) -> Tensor:
        """Return (batch, answers, 3): whether the question says all of an answer, how much of it, and whether any."""
        real = self.word_ids > 0
        said = (self.word_ids[None, :, :, None] == question_ids[:, None, None, :]).any(dim=-1) & real
        # A word that many answers have, such as "con", counts for little.
        rarity = real / self.word_ids.flatten().bincount()[self.word_ids]
        share = (said * rarity).sum(dim=-1) / rarity.sum(dim=-1).clamp(min=1e-6)
        return torch.stack([share > 0.9999, share, share > 0], dim=-1)

    def forward(self, fused: Tensor, question_ids: Tensor, words: nn.Embedding | None) -> Tensor:
        """Return what to add to the (batch, answers) logits. Any table of `words` is as wide as `fused`."""
        overlap = self.overlap(question_ids).to(fused.dtype) @ self.overlap_weights(fused)[..., None]
        if words is None:
            return overlap.squeeze(-1)
        real = (self.word_ids > 0)[..., None]
        answers = (words(self.word_ids) * real).sum(dim=1) / real.sum(dim=1).clamp(min=1)
        return _SIMILARITY_WEIGHT * fused @ answers.T + overlap.squeeze(-1)
