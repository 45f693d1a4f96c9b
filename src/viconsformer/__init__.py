"""Vietnamese visual question answering with ViConsFormer and PAT."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Names are imported on first use, because torch and transformers take seconds to load.
_HOMES = {
    "InputError": "core.errors",
    "Answer": "core.answer",
    "Regions": "core.scene",
    "Scene": "core.scene",
    "starter_path": "utils.starters",
    "pipeline": "pipelines",
    "explain": "pipelines",
    "VQAPipeline": "pipelines",
    "predict": "predicting",
    "extract": "extracting",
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
    "VQATrainer": "training.trainer",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from .core.answer import Answer as Answer
    from .core.errors import InputError as InputError
    from .core.scene import Regions as Regions
    from .core.scene import Scene as Scene
    from .core.text import normalize as normalize
    from .data.readers.questions import load_questions as load_questions
    from .data.readers.scenes import load_scenes as load_scenes
    from .data.readers.vectors import load_word_vectors as load_word_vectors
    from .extracting import extract as extract
    from .inference.answering import answer as answer
    from .inference.precision import with_precision as with_precision
    from .metrics import score as score
    from .models import PATConfig as PATConfig
    from .models import PATForVQA as PATForVQA
    from .models import PATProcessor as PATProcessor
    from .models import ViConsFormerConfig as ViConsFormerConfig
    from .models import ViConsFormerForTextVQA as ViConsFormerForTextVQA
    from .models import ViConsFormerProcessor as ViConsFormerProcessor
    from .pipelines import VQAPipeline as VQAPipeline
    from .pipelines import explain as explain
    from .pipelines import pipeline as pipeline
    from .predicting import predict as predict
    from .processing.collation import VQACollator as VQACollator
    from .training.evaluation import AnswerMetrics as AnswerMetrics
    from .training.trainer import VQATrainer as VQATrainer
    from .utils.starters import starter_path as starter_path
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
