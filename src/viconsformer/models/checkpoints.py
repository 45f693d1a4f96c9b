"""Opening a saved model together with its processor."""

from pathlib import Path
from typing import Any

from huggingface_hub.utils import HFValidationError, validate_repo_id
from safetensors import SafetensorError
from transformers import PreTrainedConfig

from ..core.errors import InputError, located
from ..core.starters import STARTERS, starter_path
from ..processing.base import VQAProcessor
from . import ARCHITECTURES
from .base import VQAModel


def load_checkpoint(name: str | Path, **config_fields: Any) -> tuple[VQAModel, VQAProcessor]:
    """Load a starter, a folder or a Hub id. Unlike `from_pretrained`, this refuses to make up missing weights."""
    name = str(starter_path(name) if isinstance(name, str) and name in STARTERS else name)
    with located(name):
        if not Path(name).is_dir():
            try:
                validate_repo_id(name)
            except HFValidationError:
                raise InputError("no such folder. Give the --output of a training run, or a Hub id.") from None
        try:
            model_type = PreTrainedConfig.get_config_dict(name)[0].get("model_type")
            if model_type not in ARCHITECTURES:
                raise InputError("not a viconsformer checkpoint. Give the --output of a finished training run.")
            model_class, processor_class = ARCHITECTURES[model_type]
            model, report = model_class.from_pretrained(name, output_loading_info=True, **config_fields)
            processor = processor_class.from_pretrained(name)
        except InputError:
            raise
        except (OSError, SafetensorError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot be loaded. Check the name, or copy it again. ({error})") from error
        if report["missing_keys"]:
            raise InputError(
                f"has no weights for {min(report['missing_keys'])}. Keep the settings it was trained with."
            )
    return model, processor
