"""The processors' tensors by name, and stacking examples into a batch."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

IGNORED = -100  # the label that transformers leaves out of a loss
NO_ID = -1  # the models find padding by this value, since 0 is a real word, line or label

# `input_ids` is padded with the tokenizer's own token. Any tensor that is not named here is padded with 0.
PADDING_VALUES = {
    "labels": IGNORED,
    "target_ids": IGNORED,
    "scene_word_ids": NO_ID,
    "scene_line_ids": NO_ID,
    "scene_ids": NO_ID,
    "region_name_ids": NO_ID,
    "start_ids": NO_ID,
}
# These have one item for each of `input_ids`.
TOKEN_TENSORS = ("input_ids", "attention_mask", "copied", "token_vectors", "match_features")

Example = dict[str, np.ndarray]


def pad_to_longest(arrays: Sequence[np.ndarray], value: int = 0, length: int = 0, multiple_of: int = 1) -> np.ndarray:
    """Stack arrays of different shapes. Every axis keeps one place, so that an empty part still runs its layers.

    Args:
        arrays: all with the same number of axes.
        value: what fills the gaps.
        length: the least length of their first axis.
        multiple_of: that length is rounded up to a multiple of this.

    Returns:
        An array with one more axis, in front.
    """
    shape = [max(1, *sizes) for sizes in zip(*(array.shape for array in arrays), strict=True)]
    if shape:
        shape[0] = ceil(max(shape[0], length) / multiple_of) * multiple_of
    batch = np.full((len(arrays), *shape), value, dtype=arrays[0].dtype)
    for row, array in enumerate(arrays):
        place: tuple[Any, ...] = row, *map(slice, array.shape)
        batch[place] = array
    return batch


def pad_examples(examples: Sequence[Example], pad_token_id: int, length: int = 0, multiple_of: int = 1) -> Example:
    """Stack examples into a batch.

    Args:
        examples: each with the same tensors.
        pad_token_id: what fills `input_ids`.
        length: the least length of `input_ids`.
        multiple_of: every sequence's length is rounded up to a multiple of this.

    Returns:
        The same tensors, with the batch as their first axis.
    """
    values = PADDING_VALUES | {"input_ids": pad_token_id}
    return {
        name: pad_to_longest(
            [example[name] for example in examples],
            value=values.get(name, 0),
            length=length if name in TOKEN_TENSORS else 0,
            multiple_of=multiple_of,
        )
        for name in examples[0]
    }


def take_rows(values: np.ndarray | None, rows: np.ndarray, width: int) -> np.ndarray:
    """Return the first `width` columns of these `rows`, or zeros where a scene has no `values`."""
    return np.zeros((len(rows), width), dtype=np.float32) if values is None else values[rows, :width]
