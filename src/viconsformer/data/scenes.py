"""Reading and writing scenes files: JSON Lines, a picture a line."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError, located
from ..core.files import open_text, parse_json, write_text
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from .sources import is_clutter, locate


def read_scenes_file(path: Path) -> tuple[dict[str, Scene], bool]:
    """Return the scenes by `image_id`, and whether the file holds regions alone."""
    scenes: dict[str, Scene] = {}
    regions_alone = True
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if not line.strip():
                continue
            record = parse_json(line, f"{path}, line {number}")
            if not isinstance(record, dict) or record.get("image_id") is None:
                raise InputError(f'{path}, line {number}: no "image_id". Write one object a line, each with its id.')
            image_id = str(record["image_id"])
            with located(f"{path}, line {number} (image {image_id})"):
                if image_id in scenes:
                    raise InputError("this picture has an earlier line too. Keep one of them.")
                scenes[image_id] = Scene.from_dict(record)
            regions_alone = regions_alone and "texts" not in record
    if not scenes:
        raise InputError(f"{path}: no scenes. Check that it is the right file.")
    return scenes, regions_alone


def write_scenes_file(path: Path, scenes: Mapping[str, Scene]) -> None:
    records = ({"image_id": image_id} | scene.to_dict() for image_id, scene in scenes.items())
    write_text(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


def scene_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.jsonl")) if not is_clutter(path.name)]


def load_scenes(*sources: str | Path) -> SceneSet:
    """Read scenes files, or all those of a folder or a Hub data set. One may give text and another regions."""
    paths = [file for path in map(locate, sources) for file in (scene_files(path) if path.is_dir() else [path])]
    name = ", ".join(map(str, sources))
    if not paths:
        raise InputError(f"{name}: no scenes file. Give a .jsonl file, as docs/formats.md describes.")
    parts, regions_alone = zip(*map(read_scenes_file, paths), strict=True)
    return SceneSet(*parts, name=name, allow_missing=all(regions_alone))
