"""Removing padding, so that layers which treat each token by itself do no work on it."""

from typing import NamedTuple

from torch import Tensor


class RealTokens:
    """Where a batch's real tokens are, as opposed to its padding.

    Args:
        mask: (batch, length), true at real tokens.
        skip_padding: with `False`, both methods leave tensors as they are.
    """

    def __init__(self, mask: Tensor, skip_padding: bool = True) -> None:
        self.mask = mask
        self.index = mask.flatten().nonzero()[:, 0] if skip_padding and not mask.all() else None

    def unpad(self, padded: Tensor) -> Tensor:
        """Turn (batch, length, ...) into (real tokens, ...)."""
        return padded if self.index is None else padded.flatten(0, 1).index_select(0, self.index)

    def put(self, tokens: Tensor) -> Tensor:
        """Put what `unpad` gave back into (batch, length, ...), with zeros at padding."""
        if self.index is None:
            return tokens
        padded = tokens.new_zeros(self.mask.numel(), *tokens.shape[1:])
        return padded.index_copy_(0, self.index, tokens).unflatten(0, self.mask.shape)


class Tokens(NamedTuple):
    """A batch of sequences of vectors. Layers pass it on without knowing whether its padding is held.

    Args:
        states: the vectors, on the last axis. Apply a linear layer, a norm or an activation to them directly.
        real: where they belong in the batch.
    """

    states: Tensor
    real: RealTokens

    @classmethod
    def of(cls, padded: Tensor, mask: Tensor, skip_padding: bool = True) -> "Tokens":
        """Take (batch, length, hidden) vectors and their (batch, length) mask."""
        real = RealTokens(mask.bool(), skip_padding)
        return cls(real.unpad(padded), real)

    @property
    def mask(self) -> Tensor:
        """(batch, length), true at real tokens."""
        return self.real.mask

    def with_states(self, states: Tensor) -> "Tokens":
        """Return the same tokens with new vectors."""
        return Tokens(states, self.real)

    def padded(self) -> Tensor:
        """Return the vectors as (batch, length, hidden)."""
        return self.real.put(self.states)
