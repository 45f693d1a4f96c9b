"""Reading and writing scenes files: JSON Lines, a picture a line."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...core.errors import InputError, collected, located
from ...core.scene import Scene
from ...core.scene_set import SceneSet
from ...utils.files import open_text, parse_json, write_text
from ..store import STORE_MANIFEST, FeatureStore, is_store
from .sources import is_clutter, locate


def _add_line(scenes: dict[str, Scene], line: str, place: str) -> dict[str, Any]:
    if line.strip() in ("[", "{"):
        raise InputError(f"{place}: this is indented JSON. Write JSON Lines: one picture's object on each line.")
    record = parse_json(line, place)
    if not isinstance(record, dict) or record.get("image_id") is None:
        raise InputError(f'{place}: no "image_id". Write one object a line, each with its id.')
    image_id = str(record["image_id"])
    with located(f"{place} (image {image_id})"):
        if image_id in scenes:
            raise InputError("this picture has an earlier line too. Keep one of them.")
        scenes[image_id] = Scene.from_dict(record)
    return record


def read_scenes_file(path: Path, faults: list[InputError] | None = None) -> tuple[dict[str, Scene], bool]:
    """Return the scenes by `image_id`, and whether the file holds regions alone."""
    scenes: dict[str, Scene] = {}
    regions_alone = True
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if line.strip():
                with collected(faults):
                    regions_alone &= "texts" not in _add_line(scenes, line, f"{path}, line {number}")
    if not scenes:
        raise InputError(f"{path}: no scenes. Check that it is the right file.")
    return scenes, regions_alone


def write_scenes_file(path: Path, scenes: Mapping[str, Scene]) -> None:
    records = ({"image_id": image_id} | scene.to_dict() for image_id, scene in scenes.items())
    write_text(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


def scene_sources(path: Path) -> list[Path]:
    """`path` itself if it is a scenes file or a store, or else those that this folder holds."""
    if not path.is_dir() or is_store(path):
        return [path]
    found = [*path.glob("*.jsonl"), *(file.parent for file in path.glob(f"*/{STORE_MANIFEST}"))]
    return sorted(source for source in found if not is_clutter(source.name))


def _read(path: Path, faults: list[InputError] | None) -> tuple[Mapping[str, Scene], bool]:
    return (FeatureStore(path), False) if path.is_dir() else read_scenes_file(path, faults)


def load_scenes(*sources: str | Path, faults: list[InputError] | None = None) -> SceneSet:
    """Read scenes files and feature stores, or all those of a folder or a Hub data set.

    One may give a picture's text, and another its regions. With `faults`, a faulty line is added to them and skipped.
    """
    paths = [found for path in map(locate, sources) for found in scene_sources(path)]
    name = ", ".join(map(str, sources))
    if not paths:
        raise InputError(f"{name}: no scenes. Give a .jsonl file or a feature store as --scenes, or give --images.")
    parts, regions_alone = zip(*(_read(path, faults) for path in paths), strict=True)
    return SceneSet(*parts, name=name, allow_missing=all(regions_alone))
