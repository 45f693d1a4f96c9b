"""Vietnamese visual question answering with ViConsFormer and PAT."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names are imported on first use, because torch and transformers take seconds to load.
_HOMES = {
    "InputError": "core.errors",
    "Regions": "core.scene",
    "Scene": "core.scene",
    "starter_path": "utils.starters",
    "pipeline": "pipelines",
    "explain": "pipelines",
    "VQAPipeline": "pipelines",
    "normalize": "core.text",
    "answer": "inference.answering",
    "with_precision": "inference.precision",
    "load_word_vectors": "data.readers.vectors",
    "load_questions": "data.readers.questions",
    "load_scenes": "data.readers.scenes",
    "score": "metrics",
    "PATConfig": "models",
    "PATForVQA": "models",
    "PATProcessor": "models",
    "ViConsFormerConfig": "models",
    "ViConsFormerForTextVQA": "models",
    "ViConsFormerProcessor": "models",
    "VQACollator": "processing.collation",
    "AnswerMetrics": "training.evaluation",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
