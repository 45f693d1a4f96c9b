"""Merging an adapter that PEFT saved into its base model."""

from safetensors import SafetensorError

from ..core.errors import InputError
from ..models.common.base import VQAModel
from ..utils.optional import require


def with_adapter(base: VQAModel, name: str) -> VQAModel:
    """Return `base` with the adapter of `name` merged into its weights."""
    peft = require("peft", "lora")
    frozen = {name for name, weight in base.named_parameters() if not weight.requires_grad}
    try:
        model = peft.PeftModel.from_pretrained(base, name, torch_device="cpu").merge_and_unload()
    except (SafetensorError, KeyError, RuntimeError) as error:
        raise InputError(
            f"the adapter is damaged, or does not fit {base.name_or_path}. Copy it again, or correct "
            f"base_model_name_or_path in its adapter_config.json. ({' '.join(str(error).split()):.300})"
        ) from error
    for weight_name, weight in model.named_parameters():
        weight.requires_grad_(weight_name not in frozen)  # PEFT has frozen them all
    # The base's files no longer hold these weights, so they must not be read again in their place.
    model.name_or_path = name
    model.config.starting_weights = None
    return model.eval()
