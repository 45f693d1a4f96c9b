"""Encoders of a question's word vectors. Each takes (batch, length, size) vectors and their mask."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


class NgramEncoder(nn.Module):
    """The sum of convolutions over 1 to n words (PAT's hierarchical linguistic feature extractor).

    Without a convolution of width 1, the word vectors themselves are the unigram features, widened with zeros.

    Args:
        input_size: the width of the word vectors.
        hidden_size: the width of the result.
        widths: how many words each convolution spans.
    """

    def __init__(self, input_size: int, hidden_size: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.widths = list(widths)
        self.convolutions = nn.ModuleList(nn.Conv1d(input_size, hidden_size, width) for width in widths)

    def ngrams(self, vectors: Tensor, mask: Tensor) -> list[Tensor]:
        """Return the (batch, length, hidden) features of each width. Padding is read as zeros."""
        vectors = vectors * mask[..., None]
        ngrams = [
            convolution(pad(vectors.mT, ((width - 1) // 2, width // 2))).mT
            for width, convolution in zip(self.widths, self.convolutions, strict=True)
        ]
        if 1 not in self.widths:
            ngrams.append(pad(vectors, (0, ngrams[0].shape[-1] - vectors.shape[-1])))
        return ngrams

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Return the (batch, length, hidden) sum of the features of all widths."""
        first, *rest = self.ngrams(vectors, mask)
        return sum(rest, first)


class LSTMEncoder(nn.Module):
    """An LSTM that never sees padding. Its arguments are those of `nn.LSTM`."""

    def __init__(self, input_size: int, hidden_size: int, **options: Any) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True, **options)

    def run(self, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each position's state, and the (batch, size) last hidden and cell states of all layers."""
        lengths = mask.sum(dim=1).clamp(min=1).cpu()
        vectors = vectors.to(next(self.lstm.parameters()).dtype)
        packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
        with torch.autocast("cpu", enabled=False):  # oneDNN has no bf16 LSTM for some CPUs
            states, finals = self.lstm(packed)
        hidden, cell = (final.transpose(0, 1).flatten(1) for final in finals)
        return pad_packed_sequence(states, batch_first=True, total_length=mask.shape[1])[0], hidden, cell

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Return each position's state, as (batch, length, hidden)."""
        return self.run(vectors, mask)[0]
