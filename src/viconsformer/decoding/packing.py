"""Laying several sequences end to end in one row, so that a stock T5 does little work on padding."""

import heapq
from collections.abc import Sequence
from math import ceil

import torch
from torch import Tensor

from ..layers.unpadding import RealTokens

_ROW_SHARES = (1, 3 / 4, 1 / 2, 1 / 3, 1 / 4)  # of the batch size: the numbers of rows that are tried


def even_rows(lengths: Sequence[int], count: int) -> list[list[int]]:
    """Deal sequences, longest first, to whichever of `count` rows is shortest. Return each row's indices."""
    rows: list[tuple[int, list[int]]] = [(0, [])] * count
    for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        row_length, members = rows[0]
        heapq.heapreplace(rows, (row_length + lengths[index], [*members, index]))
    return [members for _, members in rows if members]


def cheapest_rows(lengths: Sequence[int], token_cost: int) -> list[list[int]]:
    """Choose the rows that cost least. Fewer rows mean less padding, and more attention.

    Args:
        lengths: of the sequences.
        token_cost: the linear layers' work on one token, in units of one attended pair.

    Returns:
        For each row, the indices of its sequences.
    """

    def cost(rows: list[list[int]]) -> int:
        width = max(sum(lengths[index] for index in row) for row in rows)
        return len(rows) * width * (token_cost + width)

    return min((even_rows(lengths, ceil(share * len(lengths))) for share in _ROW_SHARES), key=cost)


class Packing:
    """One way of laying a batch out in shared rows.

    A T5 sees only the distances between positions, so with `attention_mask` it reads each sequence as if alone.

    Args:
        mask: (batch, length), true at real tokens.
        rows: for each row, the indices of its sequences.
    """

    def __init__(self, mask: Tensor, rows: list[list[int]]) -> None:
        lengths = mask.sum(dim=1).tolist()
        width = max(sum(lengths[index] for index in row) for row in rows)
        starts = [0] * len(mask)  # of each sequence, in the flattened rows
        for number, row in enumerate(rows):
            start = number * width
            for index in row:
                starts[index] = start
                start += lengths[index]
        self.shape = (len(rows), width)
        self.real = RealTokens(mask)
        self.places = (torch.tensor(starts, device=mask.device)[:, None] + mask.cumsum(dim=1) - 1)[mask]
        # Each position's sequence, counted from 1. Padding has 0.
        self.owners = self.pack(torch.arange(1, len(mask) + 1, device=mask.device)[:, None].expand_as(mask))

    def pack(self, padded: Tensor) -> Tensor:
        """Turn (batch, length, ...) into (rows, width, ...)."""
        packed = padded.new_zeros(self.shape[0] * self.shape[1], *padded.shape[2:])
        tokens = self.real.unpad(padded).reshape(-1, *padded.shape[2:])
        return packed.index_copy_(0, self.places, tokens).unflatten(0, self.shape)

    def real_tokens(self, packed: Tensor) -> Tensor:
        """Turn (rows, width, ...) into what `RealTokens.unpad` gives for the batch."""
        tokens = packed.flatten(0, 1).index_select(0, self.places)
        return tokens.unflatten(0, self.real.mask.shape) if self.real.index is None else tokens

    def unpack(self, packed: Tensor) -> Tensor:
        """Turn (rows, width, ...) back into (batch, length, ...), with zeros at padding."""
        return self.real.put(self.real_tokens(packed))

    def attention_mask(self, keys: "Packing", dtype: torch.dtype, causal: bool = False) -> Tensor:
        """Return the (rows, 1, width, width of `keys`) scores to add, which hide the row's other sequences."""
        own = (self.owners[:, :, None] == keys.owners[:, None, :]) | (self.owners[:, :, None] == 0)
        hidden = ~(own.tril() if causal else own)[:, None]
        return torch.zeros_like(hidden, dtype=dtype).masked_fill_(hidden, torch.finfo(dtype).min)
