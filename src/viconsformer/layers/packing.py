"""Working on real tokens only."""

import heapq
from collections.abc import Sequence
from math import ceil

import torch
from torch import Tensor

_ROW_SHARES = (1, 3 / 4, 1 / 2, 1 / 3, 1 / 4)


class RealTokens:
    """Takes the real positions out of (batch, length, ...) tensors, and puts them back among zeros.

    With `skip_padding=False` it leaves tensors as they are.
    """

    def __init__(self, mask: Tensor, skip_padding: bool = True) -> None:
        self.mask = mask
        self.index = mask.flatten().nonzero()[:, 0] if skip_padding and not mask.all() else None

    def take(self, padded: Tensor) -> Tensor:
        return padded if self.index is None else padded.flatten(0, 1).index_select(0, self.index)

    def put(self, tokens: Tensor) -> Tensor:
        if self.index is None:
            return tokens
        padded = tokens.new_zeros(self.mask.numel(), *tokens.shape[1:])
        return padded.index_copy_(0, self.index, tokens).unflatten(0, self.mask.shape)


def even_rows(lengths: Sequence[int], count: int) -> list[list[int]]:
    """Deal sequences, longest first, to whichever of `count` rows is shortest."""
    rows: list[tuple[int, list[int]]] = [(0, [])] * count
    for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        heapq.heapreplace(rows, (rows[0][0] + lengths[index], [*rows[0][1], index]))
    return [members for _, members in rows if members]


def cheapest_rows(lengths: Sequence[int], token_cost: int) -> list[list[int]]:
    """Fewer rows mean less padding and more attention. `token_cost` is a token's work, in pairs attended."""

    def cost(rows: list[list[int]]) -> int:
        width = max(sum(lengths[index] for index in row) for row in rows)
        return len(rows) * width * (token_cost + width)

    return min((even_rows(lengths, ceil(share * len(lengths))) for share in _ROW_SHARES), key=cost)


class Packing:
    """Lays sequences end to end in shared rows.

    A T5 sees only the distances between positions, so with `attention_mask` it reads each as if it were alone.
    """

    def __init__(self, mask: Tensor, rows: list[list[int]]) -> None:
        lengths, starts, ends = mask.sum(dim=1).tolist(), {}, []
        for number, row in enumerate(rows):
            end = 0
            for index in row:
                starts[index], end = (number, end), end + lengths[index]
            ends.append(end)
        self.shape, self.real = (len(rows), max(ends)), RealTokens(mask)
        offsets = [starts[index][0] * max(ends) + starts[index][1] for index in range(len(mask))]
        self.places = (torch.tensor(offsets, device=mask.device)[:, None] + mask.cumsum(dim=1) - 1)[mask]
        self.owners = self.pack(torch.arange(1, len(mask) + 1, device=mask.device)[:, None].expand_as(mask))

    def pack(self, padded: Tensor) -> Tensor:
        packed = padded.new_zeros(self.shape[0] * self.shape[1], *padded.shape[2:])
        tokens = self.real.take(padded).reshape(-1, *padded.shape[2:])
        return packed.index_copy_(0, self.places, tokens).unflatten(0, self.shape)

    def unpack(self, packed: Tensor) -> Tensor:
        tokens = packed.flatten(0, 1).index_select(0, self.places)
        return self.real.put(tokens).view(*self.real.mask.shape, *packed.shape[2:])

    def attention_mask(self, keys: "Packing", dtype: torch.dtype, causal: bool = False) -> Tensor:
        """(rows, 1, length, keys' length), to add to the scores."""
        own = (self.owners[:, :, None] == keys.owners[:, None, :]) | (self.owners[:, :, None] == 0)
        hidden = ~(own.tril() if causal else own)[:, None]
        return torch.zeros_like(hidden, dtype=dtype).masked_fill_(hidden, torch.finfo(dtype).min)
