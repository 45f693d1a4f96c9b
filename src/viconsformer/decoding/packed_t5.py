"""Calling a stock T5 on several examples in each row, so that it does little work on padding."""

from math import ceil
from typing import Any

from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from .packing import Packing, cheapest_rows, even_rows

_ANSWERS_IN_A_ROW = 8


def encode_packed(t5: Any, embeddings: Tensor, mask: Tensor) -> Tensor:
    """Return the (batch, length, hidden) states that the encoder of `t5` gives to `embeddings` under `mask`."""
    # Against its linear layers' work on a token, attention to one more position costs about this much less.
    rows = cheapest_rows(mask.sum(dim=1).tolist(), t5.config.d_model + t5.config.d_ff // 2)
    if len(rows) == len(mask):
        return t5.encoder(inputs_embeds=embeddings, attention_mask=mask.long(), return_dict=True).last_hidden_state
    packing = Packing(mask, rows)
    own = packing.attention_mask(packing, embeddings.dtype)
    encoded = t5.encoder(inputs_embeds=packing.pack(embeddings), attention_mask=own, return_dict=True)
    return packing.unpack(encoded.last_hidden_state)


def decode_packed(t5: Any, memory: Tensor, memory_mask: Tensor, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Run the decoder on whole answers, as in training.

    Args:
        t5: a stock T5 or mT5.
        memory: (batch, length, hidden), the encoder's states.
        memory_mask: (batch, length), true at their real positions.
        inputs: (batch, steps), the decoder's input.
        mask: (batch, steps), true at the steps that are wanted.

    Returns:
        The logits of the wanted steps, as `RealTokens(mask).unpad` gives them, and the (batch, steps, hidden) last
        states, which are zero outside `mask`.
    """
    # A position of the memory passes through two of a layer's matrices, and one of the answer through about 14.
    work = memory_mask.sum(dim=1) + 7 * mask.sum(dim=1)
    rows = even_rows(work.tolist(), ceil(len(mask) / _ANSWERS_IN_A_ROW))
    source, target = Packing(memory_mask, rows), Packing(mask, rows)
    outputs = t5(
        encoder_outputs=BaseModelOutput(source.pack(memory)),
        attention_mask=target.attention_mask(source, memory.dtype),
        decoder_input_ids=target.pack(inputs),
        decoder_attention_mask=target.attention_mask(target, memory.dtype, causal=True),
        output_hidden_states=True,
        use_cache=False,
        return_dict=True,
    )
    return target.real_tokens(outputs.logits), target.unpack(outputs.decoder_hidden_states[-1])
