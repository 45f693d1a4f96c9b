"""Features that SwinTextSpotter and VinVL saved: one `.npy` file a picture, each a pickled dict."""

import io
import pickle
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.errors import InputError, located
from ...core.scene import Regions, Scene
from .pickled_tensors import load_storage, rebuild_tensor

_SAFE_NAMES = {
    *(
        (f"numpy.{core}.{module}", name)
        for core in ("core", "_core")
        for module, name in [("multiarray", "_reconstruct"), ("multiarray", "scalar"), ("numeric", "_frombuffer")]
    ),
    ("numpy", "ndarray"),
    ("numpy", "dtype"),
    ("_codecs", "encode"),
    ("collections", "OrderedDict"),
}
_STAND_INS = {
    ("torch.storage", "_load_from_bytes"): load_storage,
    ("torch._utils", "_rebuild_tensor_v2"): rebuild_tensor,
}


class _DataUnpickler(pickle.Unpickler):
    """Builds arrays, tensors and containers, and calls nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _STAND_INS:
            return _STAND_INS[module, name]
        if (module, name) not in _SAFE_NAMES:
            raise InputError(f"loading it would run {module}.{name}. Save only arrays, tensors, lists and numbers.")
        return super().find_class(module.replace("numpy.core", "numpy._core"), name)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return value.item()
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _read_dict(content: bytes) -> dict[str, Any]:
    file = io.BytesIO(content)
    try:
        first_version = np.lib.format.read_magic(file) == (1, 0)
        (np.lib.format.read_array_header_1_0 if first_version else np.lib.format.read_array_header_2_0)(file)
        return {key: _plain(value) for key, value in _DataUnpickler(file).load().item().items()}
    except InputError:
        raise
    except Exception as error:  # a damaged pickle can raise anything
        raise InputError(
            f"not a whole .npy file with a dict in it ({type(error).__name__}). Export it again."
        ) from error


def _side_by_side(record: dict[str, Any], names: Sequence[str]) -> np.ndarray | None:
    parts = [record[name] for name in names if record.get(name) is not None and len(record[name])]
    try:
        return np.concatenate(parts, axis=1) if parts else None
    except ValueError as error:
        raise InputError(f"its {' and '.join(names)} do not have a row for each text. Export it again.") from error


def read_feature_file(content: bytes) -> Scene:
    """Return the scene in the `content` of one `.npy` file, without running any code that it holds."""
    record = _read_dict(content)
    size: dict[str, Any] = {"width": record.get("width", record.get("weight")), "height": record.get("height")}  # sic
    fields: dict[str, Any] = {"extractors": {}}
    if "texts" in record:
        fields |= {name: record[name] for name in ("texts", "boxes", "scores") if name in record}
        fields["features"] = _side_by_side(record, ("det_features", "rec_features"))
        fields["extractors"]["text"] = "swintextspotter"
    for part, prefix, labels in (("regions", "region", record.get("object_list")), ("grid", "grid", None)):
        if f"{prefix}_features" in record:
            with located(part):
                fields[part] = Regions(labels, record.get(f"{prefix}_boxes"), record[f"{prefix}_features"], **size)
            fields["extractors"][part] = "vinvl"
    if not fields["extractors"]:
        raise InputError(f"it has no texts, region_features or grid_features, only {', '.join(map(str, record))}.")
    return Scene(**fields, **size)
