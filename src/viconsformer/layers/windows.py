"""Reading a sequence that is longer than an encoder's positions, in overlapping windows."""

from math import ceil
from typing import NamedTuple

import torch
from torch import Tensor

_OVERLAP = 0.25  # of a window's room, so that a word near the edge of one window has its context in another


class _Window(NamedTuple):
    positions: list[int]  # of the sequence, in the order in which the encoder reads them
    weights: list[float]  # of each one's state in the result


def _split(real: list[int], question: list[int], size: int) -> list[_Window]:
    """Cover the positions `real` with windows of at most `size`, each of which ends with the `question`."""
    if len(real) <= size:
        return [_Window(real, [1.0] * len(real))]
    repeated = question[-(size // 2) :]  # of a very long question, the start is read like the scene
    body = sorted(set(real) - set(repeated))
    room = size - len(repeated)
    count = ceil((len(body) - room) / max(1, int(room * (1 - _OVERLAP)))) + 1
    starts = [round(number * (len(body) - room) / (count - 1)) for number in range(count)]
    # Two windows divide what they share in the middle, so each position comes from where it has more context.
    borders = [0, *((starts[number - 1] + room + starts[number]) // 2 for number in range(1, count)), len(body)]
    windows = []
    for number, start in enumerate(starts):
        owned = [float(borders[number] <= place < borders[number + 1]) for place in range(start, start + room)]
        windows.append(_Window(body[start : start + room] + repeated, owned + [1 / count] * len(repeated)))
    return windows


class Windows:
    """One way of cutting a batch into windows, and of joining their states again.

    Every window holds the question, whose states are averaged over the windows. A sequence that fits is one window.

    Args:
        mask: (batch, length), true at real positions.
        is_question: (batch, length), true at the positions that every window repeats.
        size: the most positions in a window.

    Attributes:
        mask: (windows, width), true at real positions.
    """

    def __init__(self, mask: Tensor, is_question: Tensor, size: int) -> None:
        self.batch_shape = mask.shape
        windows: list[_Window] = []
        for row, (row_mask, row_is_question) in enumerate(zip(mask, mask & is_question, strict=True)):
            offset = row * mask.shape[1]  # positions count through the flattened batch
            real, question = ((part.nonzero()[:, 0] + offset).tolist() for part in (row_mask, row_is_question))
            windows += _split(real, question, size)
        width = max(len(window.positions) for window in windows)
        positions = [window.positions + [-1] * (width - len(window.positions)) for window in windows]
        weights = [window.weights + [0.0] * (width - len(window.weights)) for window in windows]
        padded_positions = torch.tensor(positions, device=mask.device)
        self.mask = padded_positions >= 0
        self.positions = padded_positions.clamp(min=0)
        self.weights = torch.tensor(weights, device=mask.device)

    def cut(self, embeddings: Tensor) -> Tensor:
        """Turn (batch, length, hidden) into (windows, width, hidden)."""
        return embeddings.flatten(0, 1)[self.positions]

    def join(self, states: Tensor) -> Tensor:
        """Turn (windows, width, hidden) back into (batch, length, hidden), with zeros at padding."""
        weighted = (states * self.weights[..., None].to(states.dtype)).flatten(0, 1)
        joined = states.new_zeros(self.batch_shape.numel(), states.shape[-1])
        return joined.index_add(0, self.positions.flatten(), weighted).unflatten(0, self.batch_shape)
