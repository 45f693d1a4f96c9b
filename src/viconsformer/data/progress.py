"""Telling whether a stopped job still has the same input, and keeping the answers of a stopped `predict`."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import xxhash

from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..utils.files import read_json, write_json
from .store import FeatureStore


def digest(*values: object) -> str:
    return xxhash.xxh3_128_hexdigest(ascii(values).encode())


def _scene_digest(scene: Scene) -> str:
    parts = (scene.regions, scene.grid)
    arrays = (
        scene.corners,
        scene.features,
        *(each for part in parts for each in (part.boxes, part.features, part.scores)),
    )
    numbers = [None if array is None else xxhash.xxh3_64_intdigest(array.tobytes()) for array in arrays]
    return digest(scene.texts, scene.line_ids, scene.aspect, [part.labels for part in parts], numbers)


def scenes_digest(scenes: SceneSet) -> str:
    return digest(
        *(
            (source.extractors, sorted(source.fingerprints().items()))
            if isinstance(source, FeatureStore)
            else [(name, _scene_digest(scene)) for name, scene in source.items()]
            for source, _ in scenes.sources
        )
    )


class Progress:
    """Each part is filed under a hash of all that its answers depend on, so a changed run never gets old ones."""

    def __init__(self, folder: Path, *dependencies: object) -> None:
        self.folder, self.digest = folder, digest(*dependencies)

    def _file(self, part: Iterable[object]) -> Path:
        return self.folder / f"{digest(self.digest, part)}.json"

    def read(self, part: Iterable[object]) -> list[str] | None:
        return read_json(self._file(part)) if self._file(part).is_file() else None

    def write(self, part: Iterable[object], answers: list[str]) -> None:
        write_json(self._file(part), answers)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
