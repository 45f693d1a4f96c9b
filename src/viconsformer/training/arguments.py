"""From a recipe and the hardware to `TrainingArguments`."""

import os
import shutil
import sys
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from transformers import TrainingArguments

from ..core.errors import InputError
from ..devices import GPU_REMEDY, gpu_fault, has_native_bf16, process_state
from ..utils.machine import usable_cores
from ..utils.ranks import local_world_size, world_size
from .schema import Recipe

_MOST_WORKERS = 4
_SHARED_MEMORY = Path("/dev/shm")
_SHARED_BYTES_OF_A_WORKER = 250_000_000  # a few batches of 64 pictures, each with 100 regions of 2,048 features


def split_batch(batch_size: int, processes: int, max_device_batch_size: int) -> tuple[int, int]:
    """Share an update's questions among the devices.

    Args:
        batch_size: questions in one update.
        processes: one for each device.
        max_device_batch_size: the most questions that a device takes at once.

    Returns:
        The largest batch for a device, and the accumulation steps, that make exactly `batch_size`.
    """
    share, rest = divmod(batch_size, processes)
    if rest:
        raise InputError(
            f"batch_size {batch_size} cannot be shared by {processes} devices. Give a multiple of {processes}."
        )
    device_batch = max(size for size in range(1, min(share, max_device_batch_size) + 1) if share % size == 0)
    return device_batch, share // device_batch


def _mixed_precision(stated: Mapping[str, Any], device: torch.device) -> str:
    """Choose "bf16", "fp16" or "no": as the recipe says, or else as accelerate's config does, or else the device."""
    for precision in ("fp16", "bf16"):
        if stated.get(precision):
            return precision
    if stated.get("bf16") is False:
        return "no"
    # `accelerate launch` gives "no" also where nothing was chosen.
    launched_with = os.environ.get("ACCELERATE_MIXED_PRECISION", "no").lower()
    if launched_with not in ("no", "bf16", "fp16"):
        raise InputError(f"accelerate's mixed_precision is {launched_with}. Set it to no, bf16 or fp16.")
    if launched_with != "no" and stated.get(launched_with) is not False:
        return launched_with
    return "bf16" if has_native_bf16(device) else "no"


def _join_processes(stated: Mapping[str, Any]) -> PartialState:
    """Start the process group with the recipe's settings, since `TrainingArguments` keeps one that it finds."""
    use_cpu = stated.get("use_cpu", False)
    if not use_cpu and (fault := gpu_fault()):
        raise InputError(f"this machine has a GPU that torch cannot use: {fault}. {GPU_REMEDY}, or add --use_cpu.")
    timeout = timedelta(seconds=stated.get("ddp_timeout", TrainingArguments.ddp_timeout))
    backend = stated.get("ddp_backend") if world_size() > 1 else None
    try:
        return process_state(use_cpu, timeout=timeout, backend=backend)
    except ValueError as error:
        raise InputError(f"the processes cannot join each other: {error}") from error


def _loader_defaults(recipe: Recipe, device: torch.device) -> dict[str, Any]:
    """On a GPU, workers prepare the next batches during a step. `EpochExamples` gives the same ones either way."""
    if sys.platform != "linux":
        return {}
    # Forked workers start at once, and inherit the scenes that are encoded already. By Python's default method, they
    # would import torch and unpickle the data in every epoch.
    forked = {"dataloader_multiprocessing_context": "fork"}
    if "dataloader_num_workers" in recipe.training:
        return forked if recipe.training["dataloader_num_workers"] else {}
    if device.type != "cuda":
        return {}
    if recipe.processor.get("token_vectors"):  # an encoder's vectors would be forgotten with each epoch's workers
        return {}
    # Batches travel through shared memory, of which Docker gives 64 MB unless it is told otherwise.
    shared_memory = shutil.disk_usage(_SHARED_MEMORY).free if _SHARED_MEMORY.is_dir() else 0
    workers = min(_MOST_WORKERS, usable_cores() - 1, shared_memory // local_world_size() // _SHARED_BYTES_OF_A_WORKER)
    if not workers:
        return {}
    return forked | {"dataloader_num_workers": workers}


def _check_gpu_count(device: torch.device, processes: int) -> None:
    if processes == 1 and device.type == "cuda" and torch.cuda.device_count() > 1:
        raise InputError(
            "several GPUs need `accelerate launch -m viconsformer train`. For one, set CUDA_VISIBLE_DEVICES=0."
        )


def _evaluation_defaults(stated: Mapping[str, Any]) -> dict[str, Any]:
    """Save at each evaluation, so that the best one can be kept."""
    strategy = stated.get("eval_strategy", "steps" if stated.get("eval_steps") else "epoch")
    if strategy == "epoch" and "save_steps" in stated and "save_strategy" not in stated:
        raise InputError("a checkpoint is saved at each evaluation, so save_steps does nothing. Give eval_steps.")
    return {
        "eval_strategy": strategy,
        "save_strategy": "steps" if strategy == "no" else strategy,
        "save_steps": stated.get("eval_steps") or 500,
        "save_total_limit": 2,
        "load_best_model_at_end": strategy != "no",
        "metric_for_best_model": "exact_match",
        "greater_is_better": stated.get("metric_for_best_model") not in ("loss", "eval_loss"),
        "restore_callback_states_from_checkpoint": True,
    }


def training_arguments(recipe: Recipe, output: Path) -> TrainingArguments:
    """Work out `Trainer`'s arguments. Under `accelerate launch`, this joins the other processes.

    Args:
        recipe: its `training` section overrules the defaults.
        output: the folder for the checkpoints.

    Returns:
        Arguments whose updates have `recipe.batch_size` questions, on any number of devices.
    """
    stated = dict(recipe.training)
    stated.pop("resume_from_checkpoint", None)
    checkpointing = stated.pop("gradient_checkpointing", False)
    if recipe.objective != "answering":
        stated |= {"eval_strategy": "no", "load_best_model_at_end": False}  # there are no answers to score
    if stated.get("warmup_steps") and stated.get("lr_scheduler_type") == "constant":
        stated["lr_scheduler_type"] = "constant_with_warmup"  # the plain one ignores the warm-up
    if stated.get("dataloader_persistent_workers"):
        raise InputError("persistent workers would repeat the first epoch's examples. Leave that setting off.")

    state = _join_processes(stated)
    _check_gpu_count(state.device, state.num_processes)
    device_batch, accumulation = split_batch(recipe.batch_size, state.num_processes, recipe.max_device_batch_size)
    precision = _mixed_precision(stated, state.device)
    defaults = _evaluation_defaults(stated) | {
        "use_cpu": state.device.type == "cpu",
        "bf16": precision == "bf16",
        "fp16": precision == "fp16",
        "per_device_eval_batch_size": recipe.max_device_batch_size,
        "logging_steps": 100,
        "remove_unused_columns": False,
        "dataloader_pin_memory": state.device.type == "cuda",
        "ddp_find_unused_parameters": False,
        "report_to": "none",
    }
    defaults |= _loader_defaults(recipe, state.device)
    try:
        arguments = TrainingArguments(
            output_dir=str(output),
            per_device_train_batch_size=device_batch,
            gradient_accumulation_steps=accumulation,
            train_sampling_strategy="sequential",  # `EpochExamples` shuffles
            **defaults | stated,
        )
    except (ValueError, TypeError) as error:
        raise InputError(f"the training settings are not valid: {error}") from error
    # With both of its flags off, transformers takes the launcher's precision.
    arguments.mixed_precision = precision
    if checkpointing:  # transformers is renaming this argument, and its constructor warns of the name that we document
        arguments.gradient_checkpointing = arguments.activation_checkpointing = True
    return arguments
