"""Encoders of a question's word vectors. Each takes (batch, length, size) vectors and their mask."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


class NgramEncoder(nn.Module):
    """The sum of convolutions over 1 to n words (PAT's hierarchical linguistic feature extractor).

    Without a convolution of width 1, the word vectors themselves are the unigram features, widened with zeros.
    """

    def __init__(self, input_size: int, hidden_size: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.widths = list(widths)
        self.convolutions = nn.ModuleList(nn.Conv1d(input_size, hidden_size, width) for width in widths)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        vectors = vectors * mask[..., None]
        ngrams = [
            convolution(pad(vectors.mT, ((width - 1) // 2, width // 2))).mT
            for width, convolution in zip(self.widths, self.convolutions, strict=True)
        ]
        if 1 not in self.widths:
            ngrams.append(pad(vectors, (0, ngrams[0].shape[-1] - vectors.shape[-1])))
        return sum(ngrams[1:], ngrams[0])


class LSTMEncoder(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        lengths = mask.sum(dim=1).clamp(min=1).cpu()
        packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
        with torch.autocast("cpu", enabled=False):  # oneDNN has no bf16 LSTM for some CPUs
            states, _ = self.lstm(packed)
        return pad_packed_sequence(states, batch_first=True, total_length=mask.shape[1])[0]
