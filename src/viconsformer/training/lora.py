"""Training a backbone through LoRA. The adapters are merged into its weights before the model is saved."""

from ..core.errors import InputError
from ..models.common.base import VQAModel
from ..utils.optional import require
from .schema import Recipe


def check_lora(recipe: Recipe, backbone_type: str | None) -> None:
    """Refuse a `recipe` with LoRA that has no pretrained weights to adapt. `backbone_type` is its model's."""
    require("peft", "lora")
    if backbone_type is None or not (recipe.backbone or recipe.model):
        raise InputError("LoRA adapts a pretrained backbone. Give --backbone or --model, or leave out lora_rank.")


def add_lora(model: VQAModel, recipe: Recipe) -> None:
    """Freeze the backbone of `model`, and add the adapters of `recipe` to it. The other layers still learn in full."""
    peft = require("peft", "lora")
    config = peft.LoraConfig(
        r=recipe.lora_rank,
        lora_alpha=recipe.lora_alpha or 2 * recipe.lora_rank,
        lora_dropout=recipe.lora_dropout,
        target_modules=recipe.lora_target_modules or "all-linear",
    )
    # No `PeftModel` wraps the model, so `Trainer` saves every weight, and a stopped run resumes as any other does.
    peft.inject_adapter_in_model(config, model.backbone)


def merge_lora(model: VQAModel) -> None:
    """Add the adapters of `add_lora` to the weights of `model`, and put its plain layers back."""
    lora = require("peft.tuners.lora", "lora")
    for name, layer in list(model.named_modules()):
        if isinstance(layer, lora.LoraLayer):
            layer.merge()
            model.set_submodule(name, layer.get_base_layer())
    del model.backbone.peft_config
