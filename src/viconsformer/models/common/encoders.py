"""Using pretrained encoders that have absolute positions: BERT's family, and BART's own."""

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import AutoModelForSeq2SeqLM, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from ...layers.windows import Windows
from .backbone import position_limit

# The weights of a T5 that have a row for each token.
_TABLES = ("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "lm_head.weight")


def encode_in_windows(
    backbone: PreTrainedModel, embeddings: Tensor, mask: Tensor, is_question: Tensor, **stock_arguments: Any
) -> BaseModelOutput:
    """Run a backbone's encoder on a sequence of any length. Each window starts with the BOS token, as in pre-training.

    Args:
        backbone: a stock encoder or BART.
        embeddings: (batch, length, hidden), in place of its word embeddings.
        mask: (batch, length), true at real positions.
        is_question: (batch, length), true at the positions that every window repeats.
        stock_arguments: `output_attentions` and `output_hidden_states`.

    Returns:
        (batch, length, hidden) states. Any `attentions` are the windows' own, with the BOS token first.
    """
    config = backbone.config
    windows = Windows(mask, is_question, size=int(position_limit(config) or 0) - 1)
    bos_ids = torch.full((len(windows.mask), 1), config.bos_token_id, device=mask.device)
    bos = backbone.get_input_embeddings()(bos_ids)
    encoder = backbone.get_encoder() if config.is_encoder_decoder else backbone
    output = encoder(
        inputs_embeds=torch.cat([bos, windows.cut(embeddings).to(bos.dtype)], dim=1),
        attention_mask=pad(windows.mask.long(), (1, 0), value=1),
        return_dict=True,
        **stock_arguments,
    )
    every_layer = output.hidden_states and tuple(windows.join(states[:, 1:]) for states in output.hidden_states)
    return BaseModelOutput(windows.join(output.last_hidden_state[:, 1:]), every_layer, output.attentions)


def share_embeddings(decoder: PreTrainedModel, embeddings: nn.Embedding) -> None:
    """Let the light `decoder` read and score tokens with these `embeddings`."""
    decoder.set_input_embeddings(embeddings)
    decoder.lm_head.weight = embeddings.weight
    decoder.lm_head.out_features = len(embeddings.weight)


def build_light_decoder(config: PreTrainedConfig, embeddings: nn.Embedding) -> PreTrainedModel:
    """Make the decoder that answers from a pretrained encoder's states.

    It is a stock T5 without encoder layers, so stock `generate` and our fast decoder step both work on it.

    Args:
        config: a T5's, with no encoder layers.
        embeddings: the word embeddings with which it reads and scores tokens.

    Returns:
        The T5. The model that holds it has to declare `light_decoder_ties`.
    """
    config = deepcopy(config)
    config.vocab_size = 1  # its own tables are replaced, and a multilingual vocabulary's take seconds to fill
    decoder = AutoModelForSeq2SeqLM.from_config(config)
    decoder.encoder.final_layer_norm = nn.Identity()  # it never runs, and distributed training refuses idle weights
    decoder._tied_weights_keys, decoder.all_tied_weights_keys = {}, {}
    decoder._keep_in_fp32_modules = {"DenseReluDense.wo"}  # T5's own "wo" would also match the "word_embeddings"
    share_embeddings(decoder, embeddings)
    return decoder


def light_decoder_ties(has_own_embeddings: bool) -> dict[str, str]:
    """Return, for each of the light decoder's tables, the name of the weight that it is the same as."""
    own, *others = (f"light_decoder.{name}" for name in _TABLES)
    if has_own_embeddings:
        return dict.fromkeys(others, own)
    return dict.fromkeys([own, *others], "backbone.embeddings.word_embeddings.weight")
