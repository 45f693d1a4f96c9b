"""The pretrained models that ours are built on: their families, and loading one."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, PreTrainedConfig, PreTrainedModel

from ...core.errors import InputError
from ...hub.adapter_files import adapter_base
from ...utils.starters import STARTERS, starter_path

T5_FAMILY = ("t5", "mt5", "umt5", "longt5")
BART_FAMILY = ("bart", "mbart")  # BARTpho is an mbart
ENCODER_FAMILY = ("bert", "roberta", "xlm-roberta", "camembert")  # MiniLM is a bert, and PhoBERT a roberta
ALL_FAMILIES = T5_FAMILY + BART_FAMILY + ENCODER_FAMILY

_OUTPUT_WEIGHT = "lm_head.weight"


def check_family(config: PreTrainedConfig, families: Sequence[str], architecture: str) -> None:
    """Refuse a backbone's `config` unless its type is one of the `families` that `architecture` takes."""
    if not families:
        raise InputError(f"{architecture} takes no backbone. Give --backbone null.")
    if config.model_type not in families:
        raise InputError(
            f"the backbone is a {config.model_type} model. Give {architecture} one of: {', '.join(families)}."
        )


def check_backbone(name: str, model_class: Any, **hub_options: Any) -> PreTrainedConfig:
    """Read a backbone's config alone, and refuse one that a model cannot start from.

    Args:
        name: a Hub id or a folder.
        model_class: one of this package's models.
        hub_options: `revision`, `token` and the like.

    Returns:
        The backbone's config.
    """
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False, **hub_options)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: no such folder, and no model of that name could be read from the Hub. "
            "Check the name and the network, or give another backbone."
        ) from error
    check_family(config, model_class.backbone_families, model_class.config_class.model_type)
    return config


def _saved_config(name: str) -> dict[str, Any]:
    """That of a starter, a folder or a Hub id. Whoever loads it reports one that cannot be read."""
    source = str(starter_path(name)) if name in STARTERS else name
    try:
        saved, _ = PreTrainedConfig.get_config_dict(source)
        if not saved and (base := adapter_base(source)):
            return _saved_config(base)
    except (OSError, ValueError):
        return {}
    return saved


def saved_model_type(name: str) -> str | None:
    """Return the `model_type` of a starter, a folder or a Hub id, or `None` if it cannot be read."""
    return _saved_config(name).get("model_type")


def saved_backbone_type(name: str) -> str | None:
    """Return the `model_type` of a backbone, or of the one inside a checkpoint, or `None` if there is none."""
    saved = _saved_config(name)
    model_type = (saved.get("text_config") or saved).get("model_type")
    return model_type if model_type in ALL_FAMILIES else None


def is_backbone(name: str) -> bool:
    """Return whether a folder or a Hub id holds a stock model to start from, and not one of our checkpoints."""
    return saved_model_type(name) in ALL_FAMILIES


def dropout_fields(config: PreTrainedConfig) -> tuple[str, ...]:
    """Return the names that a backbone's `config` gives to its dropout rates. The first is on the hidden states."""
    if config.model_type in ENCODER_FAMILY:
        return "hidden_dropout_prob", "attention_probs_dropout_prob"
    if config.model_type in BART_FAMILY:
        return "dropout", "attention_dropout", "activation_dropout"
    return ("dropout_rate",)


def own_fields(config: PreTrainedConfig, changes: dict[str, Any]) -> dict[str, Any]:
    """Return `changes` to a backbone's `config` under that family's names. `dropout_rate` stands for all its rates."""
    changes = dict(changes)
    if "dropout_rate" in changes:
        changes = dict.fromkeys(dropout_fields(config), changes.pop("dropout_rate")) | changes
    if unknown := [field for field in changes if not hasattr(config, field)]:
        raise InputError(f"a {config.model_type} backbone's config has no field {unknown[0]!r}. Leave it out.")
    return changes


def position_limit(config: PreTrainedConfig) -> int | None:
    """Return the most positions that a backbone's encoder reads at once, or `None` for a T5, which has no limit."""
    if config.model_type in T5_FAMILY:
        return None
    if config.model_type in ("bert", *BART_FAMILY):
        return config.max_position_embeddings
    return config.max_position_embeddings - config.pad_token_id - 1  # RoBERTa counts on from its padding token's id


def is_untied(backbone: PreTrainedModel) -> bool:
    """Return whether `backbone` has an output layer that is not its embedding."""
    output = backbone.get_output_embeddings()
    return output is not None and output.weight is not backbone.get_input_embeddings().weight


def keep_untied(backbone: PreTrainedModel) -> None:
    """Stop transformers from tying a T5's output layer to its embeddings, as it would on saving or resizing."""
    if not is_untied(backbone):
        backbone.lm_head.weight = nn.Parameter(backbone.get_input_embeddings().weight.detach().clone())
    backbone._tied_weights_keys = {key: to for key, to in backbone._tied_weights_keys.items() if key != _OUTPUT_WEIGHT}
    backbone.all_tied_weights_keys.pop(_OUTPUT_WEIGHT, None)


def _auto_class(config: PreTrainedConfig) -> tuple[Any, dict[str, Any]]:
    if config.model_type in ENCODER_FAMILY:
        return AutoModel, {"add_pooling_layer": False}
    return AutoModelForSeq2SeqLM, {}


def build_backbone(config: PreTrainedConfig) -> PreTrainedModel:
    """Return the stock model of this `config`, with random weights."""
    auto_class, options = _auto_class(config)
    return auto_class.from_config(config, **options)


def load_backbone(name: str, model_class: Any, changes: dict[str, Any], **hub_options: Any) -> PreTrainedModel:
    """Load a pretrained backbone in float32.

    Args:
        name: a Hub id or a folder.
        model_class: the model that will hold it.
        changes: fields of its config, as `own_fields` takes them.
        hub_options: `revision`, `token` and the like.

    Returns:
        The stock model.
    """
    changes = own_fields(check_backbone(name, model_class, **hub_options), changes)
    config = AutoConfig.from_pretrained(name, trust_remote_code=False, **changes, **hub_options)
    auto_class, options = _auto_class(config)
    backbone = auto_class.from_pretrained(
        name, config=config, dtype=torch.float32, trust_remote_code=False, **options, **hub_options
    )
    if is_untied(backbone):
        keep_untied(backbone)
    return backbone
