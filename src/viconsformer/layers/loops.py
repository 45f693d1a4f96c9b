"""Keeping an answer from going round in a loop, while the repeats that its input has stay free."""

from torch import Tensor
from torch.nn.functional import pad


def _times_after(pairs: Tensor, tokens: Tensor, like: Tensor, is_known: Tensor | bool = True) -> Tensor:
    """How often each token of the vocabulary follows each step's `pairs` in `tokens`: (batch, steps, vocabulary)."""
    trigrams = pad(tokens, (2, 0), value=-1).unfold(1, 3, 1)  # (batch, length, 3), each ending at its own position
    follows = (pairs[:, :, None] == trigrams[:, None, :, :2]).all(dim=-1)  # (batch, steps, length)
    follows = follows & (trigrams >= 0).all(dim=-1)[:, None] & is_known
    return like.new_zeros(like.shape).scatter_add(-1, tokens.clamp(min=0)[:, None].expand_as(follows), follows.to(like))


def penalize_loops(log_probs: Tensor, generated: Tensor, source_ids: Tensor, penalty: float) -> Tensor:
    """Lower the chance of a token that would repeat a trigram more often than the input does.

    The n-th repeat too many costs `penalty` times n squared. So a model that is sure may say a phrase again, as in a
    list, and none says it for ever.

    Args:
        log_probs: (batch, steps, vocabulary), of the tokens after the last `steps` of `generated`.
        generated: (batch, length), the decoder's input so far. Negative numbers are padding.
        source_ids: (batch, source), the input's tokens, with -1 where there is none.
        penalty: in nats.

    Returns:
        The new log-probabilities.
    """
    steps, length = log_probs.shape[1], generated.shape[1]
    pairs = pad(generated, (1, 0), value=-1).unfold(1, 2, 1)[:, -steps:]  # (batch, steps, 2)
    is_past = generated.new_ones(steps, length).tril(length - steps).bool()
    said = _times_after(pairs, generated, like=log_probs, is_known=is_past)
    allowed = _times_after(pairs, source_ids, like=log_probs).clamp(min=1)
    excess = (said + 1 - allowed).clamp(min=0)
    return (log_probs - penalty * excess**2).log_softmax(dim=-1)
