"""From a recipe and the hardware to `TrainingArguments`."""

from pathlib import Path
from typing import Any

import torch
from transformers import TrainingArguments

from ..core.errors import InputError
from ..inference.devices import has_native_bf16, process_state
from .recipe import Recipe


def split_batch(batch_size: int, processes: int, max_device_batch_size: int) -> tuple[int, int]:
    """The largest batch for a device, and the accumulation steps, that make exactly `batch_size`."""
    share, rest = divmod(batch_size, processes)
    if rest:
        raise InputError(
            f"batch_size {batch_size} cannot be shared by {processes} devices. Give a multiple of {processes}."
        )
    device_batch = max(size for size in range(1, min(share, max_device_batch_size) + 1) if share % size == 0)
    return device_batch, share // device_batch


def training_arguments(recipe: Recipe, output: Path) -> TrainingArguments:
    stated = dict(recipe.training)
    stated.pop("resume_from_checkpoint", None)
    if recipe.objective != "answering":
        stated |= {"eval_strategy": "no", "load_best_model_at_end": False}  # there are no answers to score
    state = process_state(stated.get("use_cpu", False))
    if state.num_processes == 1 and state.device.type == "cuda" and torch.cuda.device_count() > 1:
        raise InputError(
            "several GPUs need `accelerate launch -m viconsformer train`. For one, set CUDA_VISIBLE_DEVICES=0."
        )
    device_batch, accumulation = split_batch(recipe.batch_size, state.num_processes, recipe.max_device_batch_size)
    strategy = stated.get("eval_strategy", "steps" if stated.get("eval_steps") else "epoch")
    defaults: dict[str, Any] = {
        "use_cpu": state.device.type == "cpu",
        "bf16": has_native_bf16(state.device) and not stated.get("fp16"),
        "eval_strategy": strategy,
        "save_strategy": "steps" if strategy == "no" else strategy,
        "save_steps": stated.get("eval_steps") or 500,
        "save_total_limit": 2,
        "load_best_model_at_end": strategy != "no",
        "metric_for_best_model": "exact_match",
        "greater_is_better": True,
        "restore_callback_states_from_checkpoint": True,
        "per_device_eval_batch_size": recipe.max_device_batch_size,
        "logging_steps": 100,
        "remove_unused_columns": False,
        "dataloader_pin_memory": state.device.type == "cuda",
        "ddp_find_unused_parameters": False,
        "report_to": "none",
    }
    if stated.get("dataloader_persistent_workers"):
        raise InputError("persistent workers would repeat the first epoch's examples. Leave that setting off.")
    try:
        return TrainingArguments(
            output_dir=str(output),
            per_device_train_batch_size=device_batch,
            gradient_accumulation_steps=accumulation,
            train_sampling_strategy="sequential",  # `EpochExamples` shuffles
            **defaults | stated,
        )
    except (ValueError, TypeError) as error:
        raise InputError(f"the training settings are not valid: {error}") from error
