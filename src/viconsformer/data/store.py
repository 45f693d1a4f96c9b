"""The feature store: a folder of Arrow files, each written whole and never changed."""

import json
import time
import uuid
from collections.abc import Container, Iterable, Iterator, Mapping
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..core.errors import InputError, located
from ..core.scene import Scene
from ..extractors.engines import can_run
from ..utils.cache import LRUCache, scene_bytes
from ..utils.files import read_json, remove_abandoned_drafts, write_json, writing
from ..utils.machine import usable_memory
from ..utils.versions import STORE_FORMAT, check_format

STORE_MANIFEST = "store.json"
_SHARDS = "[0-9]*.arrow"
_PARTS = ("text", "regions", "grid")
_MOST_CACHED_BYTES = 2_000_000_000
_MOST_CACHED_FEATURES = 8192  # numbers in a scene's regions and grid: 32 of DETR's objects
_CACHED_SHARE = 1 / 16  # of the free memory; each worker of a data loader can come to hold a copy
# Each scene is one record batch: its record as in a scenes file, and apart from that its parts' features.
_SCHEMA = pa.schema({"record": pa.string()} | {part: pa.list_(pa.float32()) for part in _PARTS})


class _Place(NamedTuple):
    shard: Path
    batch: int
    fingerprint: str


class _Outline(NamedTuple):
    """What stays in memory of a scene, and the widths of the large features that are read from disk each time."""

    scene: Scene
    region_feature_size: int
    grid_feature_size: int


_BLANK = _Place(Path(), 0, "unreadable")  # stands for an empty scene, in a view


def is_store(path: Path) -> bool:
    """Return whether the folder `path` is a feature store, rather than one with some other `store.json`."""
    manifest = path / STORE_MANIFEST
    return manifest.is_file() and (b'"extractors"' in manifest.read_bytes() or any(path.glob(_SHARDS)))


def check_can_add(path: Path, extractors: Mapping[str, str]) -> None:
    """Refuse a place for new scenes that holds anything else. Nothing is written.

    Args:
        path: a store, an empty folder, or one that is yet to be made.
        extractors: what makes the new scenes. A store's must be the same.
    """
    # This is looked at first, since another process may be making the store right now.
    is_taken = path.is_file() or any(path.glob("[!.]*"))
    if is_store(path):
        if (own := _read_extractors(path)) != extractors:
            raise InputError(f"{path}: this store was made with {own}, not {extractors}. Give a new folder.")
    elif is_taken:
        raise InputError(f"{path}: this exists, and is not a feature store. Give a new folder.")


def _read_extractors(path: Path) -> dict[str, str]:
    manifest = read_json(path / STORE_MANIFEST)
    with located(path):
        is_whole = isinstance(manifest, dict) and isinstance(manifest.get("extractors"), dict)
        if not is_whole or not str(manifest.get("format_version")).isdigit():
            raise InputError(f"its {STORE_MANIFEST} is damaged. Extract the pictures again.")
        check_format("feature store", int(manifest["format_version"]), STORE_FORMAT)
    return manifest["extractors"]


def _to_batch(scene: Scene) -> pa.RecordBatch:
    parts = (scene.features, scene.regions.features, scene.grid.features)
    features = [np.zeros((0, 0), np.float32) if part is None else part for part in parts]
    record = scene.to_dict(features=False) | {"feature_sizes": [part.shape[1] for part in features]}
    if scene.later_pages:  # which are rare, so their features stay in the record
        record["later_pages"] = [page.to_dict() for page in scene.later_pages]
    columns = [pa.ListArray.from_arrays([0, part.size], part.ravel()) for part in features]
    return pa.record_batch([pa.array([json.dumps(record, ensure_ascii=False)]), *columns], schema=_SCHEMA)


def _features(batch: pa.RecordBatch, part: str, size: int) -> np.ndarray | None:
    # A copy, so that the file need not stay mapped: its pages would count against the process.
    return batch[part].values.to_numpy().reshape(-1, size).copy() if size else None


def _outline(batch: pa.RecordBatch) -> _Outline:
    record = json.loads(batch["record"][0].as_py())
    text_size, region_size, grid_size = record["feature_sizes"]
    scene = Scene.from_dict(record | {"features": _features(batch, "text", text_size)})
    outline = _Outline(scene, region_size, grid_size)
    if len(batch["regions"].values) + len(batch["grid"].values) <= _MOST_CACHED_FEATURES:
        return _Outline(_filled_in(outline, batch), 0, 0)
    return outline


def _filled_in(outline: _Outline, batch: pa.RecordBatch) -> Scene:
    scene, region_size, grid_size = outline
    if not (region_size or grid_size):
        return scene
    return scene.with_regions(
        regions=scene.regions.with_features(_features(batch, "regions", region_size)),
        grid=scene.grid.with_features(_features(batch, "grid", grid_size)),
    )


def _outline_bytes(outline: _Outline) -> int:
    return scene_bytes(outline.scene)


class FeatureStore(Mapping[str, Scene]):
    """Scenes by picture, read from disk one at a time. Several processes may add to one store.

    The text of recent scenes stays in memory, so that it is ordered and encoded once for all its questions and epochs.

    Args:
        path: the store's folder.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.extractors = _read_extractors(path)
        self._places: dict[str, _Place] = {}
        self._shards: set[Path] = set()
        cached_bytes = min(_MOST_CACHED_BYTES, int(_CACHED_SHARE * usable_memory()))
        self._outlines = LRUCache(cached_bytes, size_of=_outline_bytes)
        self.refresh()

    @classmethod
    def open_or_create(cls, path: Path, extractors: Mapping[str, str]) -> "FeatureStore":
        """Open a store to add to it.

        Args:
            path: a store, an empty folder, or one that is yet to be made.
            extractors: what makes the new scenes. A store's must be the same.

        Returns:
            The store.
        """
        if not is_store(path):
            check_can_add(path, extractors)
            write_json(path / STORE_MANIFEST, {"format_version": STORE_FORMAT, "extractors": dict(extractors)})
        check_can_add(path, extractors)
        remove_abandoned_drafts(path)
        return cls(path)

    @property
    def is_extractable(self) -> bool:
        """Whether this package can make more such scenes from pictures."""
        return all(can_run(part, name) for part, name in self.extractors.items())

    def refresh(self) -> None:
        """Take in the files that were added since. Their names sort by time, so a picture's latest scene wins."""
        for shard in sorted(set(self.path.glob(_SHARDS)) - self._shards):
            try:
                with pa.memory_map(str(shard)) as file:
                    pictures = json.loads(pa.ipc.open_file(file).schema.metadata[b"pictures"])
            except (pa.ArrowException, OSError) as error:
                raise InputError(f"{shard}: cut short or damaged. Delete this file, and extract again.") from error
            for batch, (name, fingerprint) in enumerate(pictures):
                place = _Place(shard, batch, fingerprint)
                self._places[name] = max(place, self._places.get(name, place))
            self._shards.add(shard)

    def only(self, names: Iterable[str], blank: Container[str] = ()) -> "FeatureStore":
        """Make a view of some of the pictures.

        Args:
            names: the pictures that it lists.
            blank: those of them that have an empty scene in it, whatever the store holds.

        Returns:
            The view, which is only for reading.
        """
        view = copy(self)
        view._places = {name: _BLANK if name in blank else self._places[name] for name in names}
        return view

    def fingerprints(self) -> dict[str, str]:
        """Return, by picture, the fingerprint of what its scene was made from."""
        return {name: place.fingerprint for name, place in self._places.items()}

    def holds(self, name: str, fingerprint: str) -> bool:
        """Tell whether a picture's scene is up to date.

        Args:
            name: the picture's.
            fingerprint: of its file as that is now.

        Returns:
            Whether the store has a scene that was made from that file.
        """
        return name in self._places and self._places[name].fingerprint == fingerprint

    def add(self, scenes: list[tuple[str, str, Scene]]) -> None:
        """Save `scenes`, each with its picture's name and a fingerprint of what it was made from."""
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
        if place == _BLANK:
            return Scene()
        outline = self._outlines.get(place)
        if outline is not None and not (outline.region_feature_size or outline.grid_feature_size):
            return outline.scene
        try:
            with pa.memory_map(str(place.shard)) as file:
                batch = pa.ipc.open_file(file).get_batch(place.batch)
                batch.validate(full=True)
                if outline is None:
                    outline = _outline(batch)
                    self._outlines.put(place, outline)
                return _filled_in(outline, batch)
        except (pa.ArrowException, OSError, ValueError, KeyError) as error:
            raise InputError(f"{place.shard}: damaged at {name!r}. Delete this file, and extract again.") from error

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
