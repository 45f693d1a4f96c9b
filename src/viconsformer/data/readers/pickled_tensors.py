"""Tensors inside a pickle, read as float32 arrays. torch has no way to load them that runs none of their code."""

import io
import pickle
from typing import Any

import numpy as np

_VALUE_TYPES = {
    "DoubleStorage": "<f8",
    "FloatStorage": "<f4",
    "HalfStorage": "<f2",
    "BFloat16Storage": "<u2",
    "LongStorage": "<i8",
    "IntStorage": "<i4",
    "ShortStorage": "<i2",
    "CharStorage": "i1",
    "ByteStorage": "u1",
    "BoolStorage": "?",
}
_COUNT_BYTES = 8


class _HeaderUnpickler(pickle.Unpickler):
    """Gives a storage's type by its name, and calls nothing."""

    def find_class(self, module: str, name: str) -> str:
        if module != "torch" or name not in _VALUE_TYPES:
            raise pickle.UnpicklingError(f"{module}.{name} is no storage of numbers")
        return name

    def persistent_load(self, description: Any) -> Any:
        return description


def load_storage(content: bytes) -> np.ndarray:
    """Stand in for `torch.storage._load_from_bytes`: five pickles, the number of values, and the values."""
    file = io.BytesIO(content)
    _magic, _version, _system, description, _keys = (_HeaderUnpickler(file).load() for _ in range(5))
    storage_type = description[1]
    count = int.from_bytes(file.read(_COUNT_BYTES), "little")
    values = np.frombuffer(content, _VALUE_TYPES[storage_type], count, offset=file.tell())
    if storage_type == "BFloat16Storage":  # the upper half of a float32
        return (values.astype(np.uint32) << 16).view(np.float32)
    return values.astype(np.float32)


def rebuild_tensor(
    storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_autograd_state: Any
) -> np.ndarray:
    """Stand in for `torch._utils._rebuild_tensor_v2`. Indexing checks the bounds, which a strided view would not."""
    steps = (index * stride for index, stride in zip(np.indices(shape, sparse=True), strides, strict=True))
    return np.asarray(storage[sum(steps, start=offset)])
