"""The feature store: a folder of Arrow files, each written whole and never changed."""

import json
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..core.errors import InputError, located
from ..core.scene import Scene
from ..utils.files import read_json, write_json, writing
from ..utils.versions import STORE_FORMAT, check_format

STORE_MANIFEST = "store.json"
_PARTS = ("text", "regions", "grid")
# Each scene is one record batch: its record as in a scenes file, and apart from that its parts' features.
_SCHEMA = pa.schema({"record": pa.string()} | {part: pa.list_(pa.float32()) for part in _PARTS})


class _Place(NamedTuple):
    shard: Path
    batch: int
    fingerprint: str


def is_store(path: Path) -> bool:
    return (path / STORE_MANIFEST).is_file()


def _to_batch(scene: Scene) -> pa.RecordBatch:
    parts = (scene.features, scene.regions.features, scene.grid.features)
    features = [np.zeros((0, 0), np.float32) if part is None else part for part in parts]
    record = scene.to_dict(features=False) | {"feature_sizes": [part.shape[1] for part in features]}
    columns = [pa.ListArray.from_arrays([0, part.size], part.ravel()) for part in features]
    return pa.record_batch([pa.array([json.dumps(record, ensure_ascii=False)]), *columns], schema=_SCHEMA)


def _from_batch(batch: pa.RecordBatch) -> Scene:
    record = json.loads(batch["record"][0].as_py())
    for part, size in zip(_PARTS, record["feature_sizes"], strict=True):
        if size:
            holder = record if part == "text" else record.setdefault(part, {})
            # A copy, so that the file need not stay mapped: its pages would count against the process.
            holder["features"] = batch[part].values.to_numpy().reshape(-1, size).copy()
    return Scene.from_dict(record)


class FeatureStore(Mapping[str, Scene]):
    """Scenes by picture, read from disk one at a time. Several processes may add to one store."""

    def __init__(self, path: Path) -> None:
        manifest = read_json(path / STORE_MANIFEST)
        with located(path):
            if not (
                isinstance(manifest, dict)
                and "extractors" in manifest
                and str(manifest.get("format_version")).isdigit()
            ):
                raise InputError(f"its {STORE_MANIFEST} is damaged. Extract the pictures again.")
            check_format("feature store", int(manifest["format_version"]), STORE_FORMAT)
        self.path = path
        self.extractors: dict[str, str] = manifest["extractors"]
        self._places: dict[str, _Place] = {}
        self._shards: set[Path] = set()
        self.refresh()

    @classmethod
    def open_or_create(cls, path: Path, extractors: Mapping[str, str]) -> "FeatureStore":
        """Open a store to add to it. Its scenes must come from the same extractors."""
        others = path.exists() and (path.is_file() or any(not file.name.startswith(".") for file in path.iterdir()))
        if not is_store(path):
            if others:
                raise InputError(f"{path}: this exists, and is not a feature store. Give a new folder.")
            write_json(path / STORE_MANIFEST, {"format_version": STORE_FORMAT, "extractors": dict(extractors)})
        store = cls(path)
        if store.extractors != extractors:
            raise InputError(
                f"{path}: this store was made with {store.extractors}, not {extractors}. Give a new folder."
            )
        return store

    def refresh(self) -> None:
        """Take in the files that were added since. Their names sort by time, so a picture's latest scene wins."""
        for shard in sorted(set(self.path.glob("[0-9]*.arrow")) - self._shards):
            try:
                with pa.memory_map(str(shard)) as file:
                    pictures = json.loads(pa.ipc.open_file(file).schema.metadata[b"pictures"])
            except (pa.ArrowException, OSError) as error:
                raise InputError(f"{shard}: cut short or damaged. Delete this file, and extract again.") from error
            for batch, (name, fingerprint) in enumerate(pictures):
                place = _Place(shard, batch, fingerprint)
                self._places[name] = max(place, self._places.get(name, place))
            self._shards.add(shard)

    def only(self, names: Iterable[str]) -> "FeatureStore":
        """A view of some of the pictures."""
        view = copy(self)
        view._places = {name: self._places[name] for name in names}
        return view

    def fingerprints(self) -> dict[str, str]:
        return {name: place.fingerprint for name, place in self._places.items()}

    def holds(self, name: str, fingerprint: str) -> bool:
        return name in self._places and self._places[name].fingerprint == fingerprint

    def add(self, scenes: list[tuple[str, str, Scene]]) -> None:
        """Save scenes, each with its picture's name and a fingerprint of what it was made from."""
        if not scenes:
            return
        schema = _SCHEMA.with_metadata({"pictures": json.dumps([scene[:2] for scene in scenes])})
        latest = max((int(shard.name[:20]) for shard in self._shards), default=0)  # clocks differ between machines
        shard = self.path / f"{max(time.time_ns(), latest + 1):020d}-{uuid.uuid4().hex[:8]}.arrow"
        with writing(shard) as file, pa.ipc.new_file(file, schema) as writer:
            for *_, scene in scenes:
                writer.write_batch(_to_batch(scene))
        self.refresh()

    def __getitem__(self, name: str) -> Scene:
        place = self._places[name]
        try:
            with pa.memory_map(str(place.shard)) as file:
                batch = pa.ipc.open_file(file).get_batch(place.batch)
                batch.validate(full=True)
                return _from_batch(batch)
        except (pa.ArrowException, OSError, ValueError, KeyError) as error:
            raise InputError(f"{place.shard}: damaged at {name!r}. Delete this file, and extract again.") from error

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
