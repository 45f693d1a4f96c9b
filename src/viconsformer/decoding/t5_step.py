"""A lean step of a stock T5's decoder, over that model's own layers."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad, rms_norm, scaled_dot_product_attention

from ..layers.attention import join_heads, split_heads
from ..layers.unpadding import Tokens
from .paths import onednn_linear

_FORGOTTEN = 2**30  # as a position, later than any query's
_FEW_ROWS = 32
_LARGE_WEIGHT = 2**17

# (logits, decoder states, all that was generated, the question of each row) -> new logits
Rescore = Callable[[Tensor, Tensor, Tensor, Tensor], Tensor]


def _project(layer: Any, inputs: Tensor) -> Tensor:
    """`layer(inputs)`. For a few rows, MKL spends most of its time copying the weights, and oneDNN does not."""
    rows = inputs.numel() // inputs.shape[-1]
    if (
        type(layer) is nn.Linear
        and rows <= _FEW_ROWS
        and layer.weight.numel() >= _LARGE_WEIGHT
        and inputs.is_cpu
        and inputs.dtype == layer.weight.dtype == torch.float32
        and not torch.is_autocast_enabled("cpu")
        and (multiply := onednn_linear())
    ):
        columns = multiply(layer.weight, inputs.reshape(rows, -1), None, "none", [], "")
        return columns.T.contiguous().view(*inputs.shape[:-1], -1)
    return layer(inputs)


def _normed(norm: Any, states: Tensor) -> Tensor:
    return rms_norm(states, norm.weight.shape, norm.weight, norm.variance_epsilon)


def _feed_forward(dense: Any, states: Tensor) -> Tensor:
    if hasattr(dense, "wi"):
        return _project(dense.wo, dense.act(_project(dense.wi, states)))
    return _project(dense.wo, dense.act(_project(dense.wi_0, states)) * _project(dense.wi_1, states))


class T5Step:
    """Feeds tokens to the decoder and keeps its cache.

    Each question has the same number of rows, its beams, next to each other. They share one copy of the question's
    cross-attention keys and values.

    Args:
        t5: a stock T5 or mT5.
        memory: (questions, length, hidden), the encoder's states.
        mask: (questions, length), true at their real positions.
        rescore: changes each step's logits, as the pointer does.
    """

    def __init__(self, t5: Any, memory: Tensor, mask: Tensor, rescore: Rescore | None = None) -> None:
        self.t5, self.rescore, self.device = t5, rescore, memory.device
        self.layers = [tuple(block.layer) for block in t5.decoder.block]
        self.heads = t5.config.num_heads
        self.memory_mask = None if mask.all() else mask.bool()[:, None, None]
        source = Tokens.of(memory, mask)
        self.crossed: list[list[Tensor]] = []  # each layer's cross-attention keys and values
        for _, cross, _ in self.layers:
            projected = (layer(source.states) for layer in (cross.EncDecAttention.k, cross.EncDecAttention.v))
            self.crossed.append([split_heads(source.real.put(states), self.heads) for states in projected])
        self.questions = self.slots = torch.arange(len(memory), device=self.device)  # `slots` index `crossed`
        self.cache: list[list[Tensor]] = [[] for _ in self.layers]
        self.positions = self.questions.new_zeros(len(memory), 0)  # (rows, cached)
        self.distance_bias = memory.new_zeros(self.heads, 0)

    def _bias(self, queries: Tensor, longest: int) -> Tensor:
        """(rows, heads, new, cached): T5's bias by distance, which also hides later and forgotten tokens."""
        if self.distance_bias.shape[1] <= longest:
            size = 2 * longest + 32
            by_key = self.layers[0][0].SelfAttention.compute_bias(1, size, past_seen_tokens=size - 1)[0, :, 0]
            self.distance_bias = pad(by_key.flip(-1), (1, 0), value=-torch.inf)
        distances = (queries[:, :, None] - self.positions[:, None, :]).clamp_(min=-1) + 1
        return self.distance_bias[:, distances].transpose(0, 1).contiguous()

    def _attend_to_self(self, attention: Any, states: Tensor, cache: list[Tensor], bias: Tensor) -> Tensor:
        queries, *new = (
            split_heads(_project(layer, states), self.heads) for layer in (attention.q, attention.k, attention.v)
        )
        cache[:] = [torch.cat(pair, dim=2) for pair in zip(cache, new, strict=True)] if cache else new
        read = scaled_dot_product_attention(queries, cache[0], cache[1], bias, scale=1.0)
        return _project(attention.o, join_heads(read))

    def _attend_to_memory(self, attention: Any, states: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        queries = split_heads(_project(attention.q, states).view(len(self.slots), -1, attention.inner_dim), self.heads)
        if spare := len(self.slots) < len(keys):
            queries = queries.new_zeros(len(keys), *queries.shape[1:]).index_copy_(0, self.slots, queries)
        read = scaled_dot_product_attention(queries, keys, values, self.memory_mask, scale=1.0)
        read = read[self.slots] if spare else read
        return _project(attention.o, read.transpose(1, 2).reshape(*states.shape[:2], -1))

    def __call__(self, generated: Tensor, new: int) -> Tensor:
        """Return the (rows, new, vocabulary) logits after each of the last `new` tokens of `generated` (rows, length).

        The tokens before those have been fed already. Shorter rows are padded on the left, with numbers below -1.
        """
        queries = (generated >= 0).cumsum(dim=1)[:, -new:] - 1
        self.positions = torch.cat([self.positions, queries], dim=1)
        bias = self._bias(queries, generated.shape[1])
        states = self.t5.decoder.embed_tokens(generated[:, -new:])
        for (own, cross, dense), cache, crossed in zip(self.layers, self.cache, self.crossed, strict=True):
            states = states + self._attend_to_self(own.SelfAttention, _normed(own.layer_norm, states), cache, bias)
            states = states + self._attend_to_memory(cross.EncDecAttention, _normed(cross.layer_norm, states), *crossed)
            states = states + _feed_forward(dense.DenseReluDense, _normed(dense.layer_norm, states))
        states = _normed(self.t5.decoder.final_layer_norm, states)
        scaled = self.t5.config.model_type == "t5" and self.t5.config.scale_decoder_outputs
        logits = _project(self.t5.lm_head, states * states.shape[-1] ** -0.5 if scaled else states)
        if self.rescore is not None:
            questions = self.questions.repeat_interleave(len(generated) // len(self.questions))
            logits = self.rescore(logits, states, generated, questions)
        return logits.float()

    def forget_from(self, lengths: list[int]) -> None:
        """Keep only the first `lengths[row]` tokens of each row."""
        wrong = self.positions >= self.positions.new_tensor(lengths)[:, None]
        end = int((~wrong).any(dim=0).nonzero().max()) + 1
        self.positions = self.positions.masked_fill(wrong, _FORGOTTEN)[:, :end]
        self.cache = [[part[:, :, :end] for part in cache] for cache in self.cache]

    def keep(self, rows: list[int], questions: list[int]) -> None:
        """Go on with these rows, which may repeat, and which belong to these of the present questions."""
        index = self.positions.new_tensor(rows)
        self.positions = self.positions[index]
        for cache in self.cache:
            cache[:] = [part.index_select(0, index) for part in cache]
        self.questions, self.slots = self.questions[questions], self.slots[questions]
        # Copying the keys and values costs several steps' reading of them, so it waits until half are idle.
        if 2 * len(self.slots) <= len(self.crossed[0][0]):
            for crossed in self.crossed:
                crossed[:] = [part[self.slots] for part in crossed]
            self.memory_mask = None if self.memory_mask is None else self.memory_mask[self.slots]
            self.slots = torch.arange(len(self.slots), device=self.device)
