"""Opening a saved model together with its processor."""

from functools import partial
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from huggingface_hub.utils import HFValidationError, validate_repo_id
from safetensors import SafetensorError, safe_open
from transformers import GenerationConfig, PreTrainedConfig
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME, cached_file, find_adapter_config_file

from ..core.errors import InputError, located
from ..hub.adapter_files import adapter_base
from ..models import ARCHITECTURES
from ..models.common.base import VQAModel
from ..processing.base import VQAProcessor
from ..utils.starters import STARTERS, starter_path
from .adapters import with_adapter
from .precision import with_precision


def load_checkpoint(name: str | Path, **config_fields: Any) -> tuple[VQAModel, VQAProcessor]:
    """Load a model and its processor. Unlike `from_pretrained`, this refuses to make up missing weights.

    Args:
        name: a starter's name, a folder or a Hub id. A PEFT adapter is merged into the base model that it names.
        config_fields: changes to the model's config.

    Returns:
        The model and its processor.
    """
    name = str(starter_path(name) if isinstance(name, str) and name in STARTERS else name)
    with located(name):
        if not Path(name).is_dir():
            try:
                validate_repo_id(name)
            except HFValidationError:
                raise InputError("no such folder. Give the --output of a training run, or a Hub id.") from None
        try:
            saved = PreTrainedConfig.get_config_dict(name)[0]
            model_type = saved.get("model_type")
            if model_type is None and (base := adapter_base(name)):
                model, processor = load_checkpoint(base, **config_fields)
                return with_adapter(model, name), processor
            if model_type not in ARCHITECTURES:
                raise InputError(
                    f"its architecture is {model_type!r}. Add --architecture FILE.py:Class, as it was trained."
                    if "format_version" in saved
                    else "not a viconsformer checkpoint. Give the --output of a finished training run."
                )
            model_class = ARCHITECTURES[model_type]
            model, report = model_class.from_pretrained(name, output_loading_info=True, **config_fields)
            processor = model_class.processor_class.from_pretrained(name, trust_remote_code=False)
            # transformers goes on with defaults where these are missing or cut short.
            if not processor.needs:
                raise OSError("no processor_config.json")
            if model.can_generate():
                GenerationConfig.from_pretrained(name)
        except InputError:
            raise
        except (OSError, SafetensorError, UnpicklingError, ValueError, RuntimeError) as error:
            raise InputError(
                f"cannot be loaded. Check the name, or copy it again. For a private or gated one, run `hf auth login`. "
                f"({' '.join(str(error).split())})"
            ) from error
        if report["missing_keys"]:
            raise InputError(
                f"has no weights for {min(report['missing_keys'])}. Keep the settings it was trained with."
            )
    return model, processor


def saved_folder(model: VQAModel) -> Path:
    """Return where `model` was loaded from; for a Hub id, its place in the cache."""
    name = model.name_or_path
    return Path(find_adapter_config_file(name) or cached_file(name, CONFIG_NAME)).parent


def _read_weight(path: str, key: str) -> torch.Tensor | None:
    """A mapped file's pages stay in memory for as long as any of its tensors lives, so each gets its own mapping."""
    with safe_open(path, "pt") as file:
        return file.get_tensor(key) if key in file.keys() else None  # noqa: SIM118


def place_for_answering(model: VQAModel, device: Any, precision: str | None) -> None:
    """Move a `model` that is straight from `load_checkpoint` to `device`, and change it to any `precision`."""
    model.to(device)
    if precision:
        path = saved_folder(model) / SAFE_WEIGHTS_NAME  # a sharded checkpoint has no such file
        with_precision(model, precision, partial(_read_weight, str(path)) if path.is_file() else None)
