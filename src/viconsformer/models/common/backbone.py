"""Holding a stock T5 without losing an output layer that is its own."""

from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerFast

from ...core.errors import InputError
from ...core.text import strip_accents
from ...processing.objectives import SENTINELS
from ...processing.tokenizers import with_letters
from ...utils.starters import STARTERS, starter_path

T5_FAMILY = ("t5", "mt5", "umt5", "longt5")
_OUTPUT_WEIGHT = "lm_head.weight"


def check_family(config: PreTrainedConfig) -> None:
    if config.model_type not in T5_FAMILY:
        raise InputError(f"the backbone is a {config.model_type} model. Give one of: {', '.join(T5_FAMILY)}.")


def check_backbone(name: str, model_class: Any, **hub_options: Any) -> PreTrainedConfig:
    """Read a backbone's config alone, and refuse one that `model_class` cannot start from."""
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False, **hub_options)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: no such folder, and no model of that name could be read from the Hub. "
            "Check the name and the network, or give another backbone."
        ) from error
    if not hasattr(model_class, "from_backbone"):
        raise InputError(f"{model_class.config_class.model_type} takes no backbone. Give --backbone null.")
    check_family(config)
    return config


def saved_model_type(name: str) -> str | None:
    """Of a starter, a folder or a Hub id. Whoever loads it reports one that cannot be read."""
    try:
        return PreTrainedConfig.get_config_dict(str(starter_path(name)) if name in STARTERS else name)[0].get(
            "model_type"
        )
    except (OSError, ValueError):
        return None


def is_backbone(name: str) -> bool:
    return saved_model_type(name) in T5_FAMILY


def is_untied(backbone: PreTrainedModel) -> bool:
    return backbone.lm_head.weight is not backbone.shared.weight


def keep_untied(backbone: PreTrainedModel) -> None:
    """transformers ties every T5's output layer to its embeddings, on saving, loading and resizing, unless told."""
    if not is_untied(backbone):
        backbone.lm_head.weight = nn.Parameter(backbone.shared.weight.detach().clone())
    backbone._tied_weights_keys = {key: to for key, to in backbone._tied_weights_keys.items() if key != _OUTPUT_WEIGHT}
    backbone.all_tied_weights_keys.pop(_OUTPUT_WEIGHT, None)


def load_backbone(name: str, overrides: dict[str, Any], **hub_options: Any) -> PreTrainedModel:
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False, **overrides, **hub_options)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: no such folder, and no model of that name could be read from the Hub. "
            "Check the name and the network, or give another backbone."
        ) from error
    check_family(config)
    backbone = AutoModelForSeq2SeqLM.from_pretrained(
        name, config=config, dtype=torch.float32, trust_remote_code=False, **hub_options
    )
    if is_untied(backbone):
        keep_untied(backbone)
    return backbone


def _make_room(backbone: PreTrainedModel, tokenizer: PreTrainedTokenizerFast) -> None:
    if len(tokenizer) > backbone.config.vocab_size:
        backbone.resize_token_embeddings(len(tokenizer), mean_resizing=False)


@torch.no_grad()
def fit_tokenizer(backbone: PreTrainedModel, tokenizer: Tokenizer, texts: Iterable[str]) -> PreTrainedTokenizerFast:
    """Add the letters that `tokenizer` lacks, and start the embedding of each near its unaccented letter's."""
    grown, letters = with_letters(tokenizer, texts)
    _make_room(backbone, grown)
    for weight in {backbone.shared.weight, backbone.lm_head.weight}:
        spread = weight[: tokenizer.get_vocab_size()].std(dim=0)
        for letter in letters:
            new, old = grown.convert_tokens_to_ids(letter), tokenizer.token_to_id(strip_accents(letter))
            # The noise tells apart letters that differ only in their marks.
            noise = torch.randn(len(spread), generator=torch.Generator().manual_seed(new))
            weight[new] = 0.7 * (weight[grown.unk_token_id if old is None else old] + spread * noise)
    return grown


def add_sentinels(backbone: PreTrainedModel, tokenizer: PreTrainedTokenizerFast) -> PreTrainedTokenizerFast:
    """Pretrained T5s have them already. One that was started from scratch does not."""
    tokenizer.add_tokens(list(SENTINELS), special_tokens=True)
    _make_room(backbone, tokenizer)
    return tokenizer
