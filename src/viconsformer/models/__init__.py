"""The models. Importing this registers them with the Auto classes of transformers."""

from typing import Any

from transformers import AutoConfig, AutoModelForVisualQuestionAnswering, AutoProcessor

from ..processing.classification import PATProcessor
from ..processing.generative import ViConsFormerProcessor
from .pat.configuration_pat import PATConfig
from .pat.modeling_pat import PATForVQA
from .viconsformer.configuration_viconsformer import ViConsFormerConfig
from .viconsformer.modeling_viconsformer import ViConsFormerForTextVQA

__all__ = [
    "PATConfig",
    "PATForVQA",
    "PATProcessor",
    "ViConsFormerConfig",
    "ViConsFormerForTextVQA",
    "ViConsFormerProcessor",
]

ARCHITECTURES: dict[str, tuple[Any, Any]] = {
    "viconsformer": (ViConsFormerForTextVQA, ViConsFormerProcessor),
    "pat": (PATForVQA, PATProcessor),
}

for _name, (_model, _processor) in ARCHITECTURES.items():
    AutoConfig.register(_name, _model.config_class)
    AutoModelForVisualQuestionAnswering.register(_model.config_class, _model)
    AutoProcessor.register(_model.config_class, _processor)
