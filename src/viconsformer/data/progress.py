"""Telling whether a stopped job still has the same input, and keeping the answers of a stopped `predict`."""

import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import xxhash

from ..core.answer import Answer
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..utils.files import write_json
from .store import FeatureStore


def digest(*values: object) -> str:
    """Return a hash of how `values` print."""
    return xxhash.xxh3_128_hexdigest(ascii(values).encode())


def _scene_digest(scene: Scene) -> str:
    parts = (scene.regions, scene.grid)
    arrays = [scene.corners, scene.features]
    for part in parts:
        arrays += [part.boxes, part.features, part.scores]
    numbers = [None if array is None else xxhash.xxh3_64_intdigest(array.tobytes()) for array in arrays]
    later_pages = [_scene_digest(page) for page in scene.later_pages]
    return digest(scene.texts, scene.line_ids, scene.aspect, [part.labels for part in parts], numbers, *later_pages)


def scenes_digest(scenes: SceneSet) -> str:
    """Return a hash that changes if any of `scenes` does. A store's scenes are not read for it."""
    summaries: list[object] = []
    for source, _ in scenes.sources:
        if isinstance(source, FeatureStore):
            summaries.append((source.extractors, sorted(source.fingerprints().items())))
        else:
            summaries.append([(name, _scene_digest(scene)) for name, scene in source.items()])
    return digest(*summaries)


class Progress:
    """The answers so far. Each part is filed under a hash of all that it depends on, so a changed run gets none.

    Args:
        folder: where they are kept.
        dependencies: whatever else than its questions would change a part's answers.
    """

    def __init__(self, folder: Path, *dependencies: object) -> None:
        self.folder, self.digest = folder, digest(*dependencies)

    def _file(self, part: Iterable[object]) -> Path:
        return self.folder / f"answers-{digest(self.digest, part)}.json"

    def read(self, part: Iterable[object]) -> list[Answer] | None:
        """Return the answers that were kept for the questions of `part`, or `None`."""
        if not self._file(part).is_file():
            return None
        records = json.loads(self._file(part).read_bytes())
        return [
            Answer(record["answer"], record["score"], tuple(map(tuple, record["boxes"])), page=record.get("page"))
            for record in records
        ]

    def write(self, part: Iterable[object], answers: Sequence[Answer]) -> None:
        """Keep the answers to one part.

        Args:
            part: its questions.
            answers: one for each.
        """
        write_json(self._file(part), [answer.to_dict() for answer in answers])

    def remove(self) -> None:
        """Delete the folder, with all that is in it."""
        shutil.rmtree(self.folder, ignore_errors=True)
