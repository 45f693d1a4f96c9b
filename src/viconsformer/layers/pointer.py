"""A pointer that copies from the encoder's input, and favours carrying on where it copied last."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, logsigmoid, pad

from .linear import ZeroLinear
from .loops import penalize_loops
from .masks import masked_softmax
from .unpadding import RealTokens

_LONGEST_RUN = 3
# How much each cue in `Pointer.forward` counts before training. The decoder's state then adjusts them at each step.
_CUE_WEIGHTS = (1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0)
_FLOOR = 1e-4  # no cue rules a position out altogether


class PointerSource(NamedTuple):
    """What the pointer needs to know of the input, worked out once for each question."""

    ids: Tensor  # (batch, source); -1 where there is nothing to copy
    keys: Tensor  # (batch, source, hidden)
    selection: Tensor  # (batch, source): the logit of "this position is part of the answer"
    jumps: Tensor  # (batch, 1 + source, source): the probability of being selected first, then next after each
    repeats: Tensor  # (batch, source): how many selected positions before this one hold the same token


def _matching_runs(matches: Tensor) -> Tensor:
    """How many of the last generated tokens equal the source up to each position: (batch, generated, source)."""
    runs = matches
    for _ in range(_LONGEST_RUN - 1):
        runs = matches * (1 + pad(runs, (1, 0, 1, 0))[:, :-1, :-1])
    return runs


def _mix(logits: Tensor, gate: Tensor, copy_probs: Tensor, ids: Tensor, steps: RealTokens) -> Tensor:
    """Add the probabilities of copying to the vocabulary's, in logs, touching only the tokens that the source holds."""
    same = ids[:, :, None] == ids[:, None, :]
    is_first = ~same.tril(-1).any(dim=-1) & (ids >= 0)  # a token that stands in several places is added to once
    index, is_first = (steps.unpad(part[:, None].expand_as(copy_probs)) for part in (ids.clamp(min=0), is_first))
    token_probs = steps.unpad(copy_probs @ same.float())
    log_vocabulary = logits.float().log_softmax(dim=-1) + logsigmoid(-steps.unpad(gate))
    before = log_vocabulary.gather(-1, index)
    after = torch.logaddexp(before, token_probs.clamp(min=1e-30).log())
    return log_vocabulary.scatter_add(-1, index, (after - before) * is_first)


class Pointer(nn.Module):
    """Mix the decoder's vocabulary with a distribution over the input's tokens.

    It keeps no state: where it copied last is inferred from the tokens generated so far. So one function serves
    training, cached decoding and beams.

    Args:
        hidden_size: the width of the encoder's and the decoder's states.
        loop_penalty: outside training, what `penalize_loops` takes off a repeat that the input does not have.
    """

    def __init__(self, hidden_size: int, loop_penalty: float = 0.0) -> None:
        super().__init__()
        self.loop_penalty = loop_penalty
        self.memory_norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.decoder_norm = nn.RMSNorm(hidden_size, eps=1e-6)
        self.key = nn.Linear(hidden_size, hidden_size)
        self.selector = nn.Sequential(nn.Linear(hidden_size, hidden_size), nn.GELU(), nn.Linear(hidden_size, 1))
        self.state = nn.Linear(3 * hidden_size, hidden_size)
        self.query = ZeroLinear(hidden_size, hidden_size)
        self.controls = ZeroLinear(hidden_size, 1 + len(_CUE_WEIGHTS))

    def prepare(self, memory: Tensor, ids: Tensor, eos_token_id: int) -> PointerSource:
        """Work out what does not change from one decoding step to the next.

        Args:
            memory: (batch, source, hidden), the encoder's states.
            ids: (batch, source), their tokens, with -1 where there is nothing to copy.
            eos_token_id: the token that ends both the input and an answer.

        Returns:
            The `source` that `forward` takes.
        """
        memory = self.memory_norm(memory.to(self.memory_norm.weight.dtype))
        # Few positions are in an answer. The EOS token always is, so that running out of them ends the answer.
        selection = self.selector(memory).squeeze(-1).float() - 2
        selection = selection.masked_fill(ids == eos_token_id, 20).masked_fill(ids < 0, -40)
        passed = pad(logsigmoid(-selection).cumsum(dim=1), (1, 0))  # (batch, 1 + source)
        log_jumps = logsigmoid(selection)[:, None] + (passed[:, None, :-1] - passed[:, :, None]).clamp(max=0)
        earlier_twins = (ids[:, :, None] == ids[:, None, :]).tril(-1)
        repeats = (earlier_twins * selection.detach().sigmoid()[:, None]).sum(dim=-1)
        # The lower bound keeps denormal numbers, which are slow on a CPU, out of the products.
        return PointerSource(ids, self.key(memory), selection, log_jumps.clamp(min=-30).exp().triu(), repeats)

    def forward(
        self, logits: Tensor, states: Tensor, generated: Tensor, source: PointerSource, real: RealTokens | None = None
    ) -> Tensor:
        """Mix copying into the decoder's last steps.

        Args:
            logits: (batch, steps, vocabulary), from the decoder.
            states: (batch, steps, hidden), the decoder's last states.
            generated: (batch, length), all of the decoder's input so far.
            source: from `prepare`.
            real: if `logits` are without their padding, where the real steps are.

        Returns:
            Log-probabilities, in the shape of `logits`.
        """
        steps, dtype = states.shape[1], source.keys.dtype
        matches = (generated[:, :, None] == source.ids[:, None, :]).float()
        runs = _matching_runs(matches)[:, -steps:]
        times_generated = matches.cumsum(dim=1)[:, -steps:]
        log_selected, repeats = logsigmoid(source.selection)[:, None], source.repeats[:, None]

        with torch.autocast(states.device.type, enabled=False):
            # The last token came from a selected position, after the same tokens, and its n-th use from its n-th twin.
            fit = 3 * runs + log_selected.detach().clamp(min=-6) - 2 * (times_generated - 1 - repeats).abs()
            cursor = masked_softmax(fit, runs > 0)  # (batch, steps, source)
            first = source.jumps[:, :1]
            onward = cursor @ source.jumps[:, 1:] + first * ~(runs > 0).any(dim=-1, keepdim=True)

        neighbours = [weights.to(dtype) @ source.keys for weights in (cursor, onward)]
        states = self.decoder_norm(states.to(self.decoder_norm.weight.dtype))
        states = gelu(self.state(torch.cat([states, *neighbours], dim=-1)))
        controls = self.controls(states).float()
        gate, weights = controls[..., :1], controls[..., 1:] + controls.new_tensor(_CUE_WEIGHTS)
        run_before = pad(runs, (1, 0))[..., :-1]
        cues = [
            (onward + _FLOOR).log(),
            (first + _FLOOR).log(),
            log_selected.clamp(min=-10),
            (times_generated - repeats).clamp(0, 1),  # it has been copied already
            *(run_before >= length for length in range(1, _LONGEST_RUN + 1)),
        ]
        scores = (self.query(states) @ source.keys.mT).float() * states.shape[-1] ** -0.5
        for index, cue in enumerate(cues):
            scores = scores + weights[..., index, None] * cue

        with torch.autocast(states.device.type, enabled=False):
            copy_probs = masked_softmax(scores, source.ids[:, None] >= 0) * gate.sigmoid()
            real = real or RealTokens(generated[:, -steps:], skip_padding=False)
            log_probs = _mix(logits, gate, copy_probs, source.ids, real)
        if self.training or not self.loop_penalty:
            return log_probs
        return penalize_loops(log_probs, generated, source.ids, self.loop_penalty)
