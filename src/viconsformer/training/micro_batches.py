"""Splitting a padded batch into micro-batches, so that long scenes fit in memory."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from torch import Tensor

DEFAULT_DEVICE_BATCH_TOKENS = 8192


def count_micro_batches(batch: Mapping[str, Any], max_tokens: int) -> int:
    """Work out how many micro-batches a batch needs.

    Args:
        batch: a processor's tensors, with `labels`.
        max_tokens: the most positions in one micro-batch. Text, regions, labels and their padding all count.

    Returns:
        From 1 to the number of rows. A row that is longer than `max_tokens` goes alone.
    """
    rows = len(batch["labels"])
    # Each sequence that the model reads has a mask, with one entry for each position.
    masks = [tensor for name, tensor in batch.items() if name.endswith("_mask")]
    row_length = sum(tensor.numel() for tensor in [*masks, batch["labels"]]) // rows
    return ceil(rows / max(1, max_tokens // row_length))


def split_rows(batch: Mapping[str, Any], count: int) -> list[dict[str, Any]]:
    """Cut a batch into nearly equal micro-batches.

    Args:
        batch: tensors whose first axis is the batch. Any other value goes to every micro-batch.
        count: how many to make.

    Returns:
        The micro-batches, in order. Their tensors are views of the batch's.
    """
    parts = [dict(batch) for _ in range(count)]
    for name, value in batch.items():
        if isinstance(value, Tensor) and value.ndim:
            for part, rows in zip(parts, value.tensor_split(count), strict=True):
                part[name] = rows
    return parts
