"""Opening a folder that PEFT saved, which holds an adapter and the name of its base model."""

import json
from pathlib import Path

from safetensors import SafetensorError
from transformers.utils import find_adapter_config_file

from ..core.errors import InputError
from ..models.common.base import VQAModel
from ..utils.optional import require


def adapter_base(name: str) -> str | None:
    """Return the checkpoint that the adapter in a folder or a Hub repository names, or `None` if it has no adapter."""
    file = find_adapter_config_file(name)
    if file is None:
        return None
    base = json.loads(Path(file).read_bytes()).get("base_model_name_or_path")
    if not base or find_adapter_config_file(base):
        raise InputError(
            "this adapter names no whole model as its base. Set base_model_name_or_path in its adapter_config.json."
        )
    return str(base)


def with_adapter(base: VQAModel, name: str) -> VQAModel:
    """Return `base` with the adapter of `name` merged into its weights."""
    peft = require("peft", "lora")
    try:
        model = peft.PeftModel.from_pretrained(base, name, torch_device="cpu").merge_and_unload()
    except (SafetensorError, KeyError, RuntimeError) as error:
        raise InputError(
            f"the adapter is damaged, or does not fit {base.name_or_path}. Copy it again, or correct "
            f"base_model_name_or_path in its adapter_config.json. ({' '.join(str(error).split()):.300})"
        ) from error
    # The base's files no longer hold these weights, so they must not be read again in their place.
    model.name_or_path = name
    model.config.starting_weights = None
    return model.eval()
