"""Telling a folder that PEFT saved, which holds an adapter and the name of its base model."""

import json
from pathlib import Path

from transformers.utils import find_adapter_config_file

from ..core.errors import InputError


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
