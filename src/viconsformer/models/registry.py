"""The architectures by name, a researcher's own among them."""

import importlib.util
import sys
from functools import cache
from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoModelForVisualQuestionAnswering, AutoProcessor

from ..core.errors import InputError
from .common.base import VQAModel

ARCHITECTURES: dict[str, Any] = {}


def register(model: Any) -> str:
    """Make a model class known to recipes, `pipeline` and the Auto classes.

    A subclass without a `model_type` of its own gets its class's name in lower case, so that its checkpoints are
    never taken for its parent's.

    Args:
        model: a subclass of one of this package's models.

    Returns:
        Its name, which a recipe gives as its `architecture`.
    """
    if ARCHITECTURES.get(model.config_class.model_type, model) is not model:
        fields = {"model_type": model.__name__.lower(), "__module__": model.__module__}
        model.config_class = type(f"{model.__name__}Config", (model.config_class,), fields)
    name = model.config_class.model_type
    if ARCHITECTURES.setdefault(name, model) is not model:
        raise InputError(f"the architecture {name!r} exists already. Give {model.__name__} another name.")
    AutoConfig.register(name, model.config_class, exist_ok=True)
    AutoModelForVisualQuestionAnswering.register(model.config_class, model, exist_ok=True)
    AutoProcessor.register(model.config_class, model.processor_class, exist_ok=True)
    return name


@cache
def _run_file(path: Path) -> Any:
    spec: Any = importlib.util.spec_from_file_location(f"viconsformer_variant_{path.stem}", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def resolve_architecture(name: str) -> str:
    """Run and register a `FILE.py:Class`, and return its name. Only for what the user typed: it runs that file."""
    file, _, class_name = name.rpartition(":")
    if not file:
        return name
    if not (file.endswith(".py") and Path(file).is_file()):
        raise InputError(f"{file}: no such Python file. Give --architecture FILE.py:Class.")
    model = getattr(_run_file(Path(file).resolve()), class_name, None)
    if not (isinstance(model, type) and issubclass(model, VQAModel)):
        raise InputError(f"{file} has no model class {class_name!r}. Name a subclass of one of this package's models.")
    return register(model)
