"""Reading and writing scenes files: JSON Lines, a picture a line."""

import json
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ...core.errors import InputError, collected, located
from ...core.needs import SceneNeeds
from ...core.scene import Scene
from ...core.scene_set import SceneSet
from ...utils.files import open_text, parse_json
from ...utils.logging import get_logger
from ...utils.ownership import write_output
from ..store import STORE_MANIFEST, FeatureStore, is_store
from .sources import is_clutter, is_single_file, locate, starts_with_a_question

logger = get_logger(__name__)

_LINES_SAMPLED = 20
_SCENE_KEY = re.compile(rb'"(texts|labels|boxes|features|regions|grid)"\s*:')
_ENOUGH_TO_TELL = 5  # pictures


def _add_line(scenes: dict[str, Scene], line: str, place: str) -> dict[str, Any]:
    if line.strip() in ("[", "{"):
        raise InputError(f"{place}: this is indented JSON. Write JSON Lines: one picture's object on each line.")
    record = parse_json(line, place)
    if not isinstance(record, dict) or record.get("image_id") is None:
        raise InputError(f'{place}: no "image_id". Write one object a line, each with its id.')
    image_id = str(record["image_id"]).strip()
    with located(f"{place} (image {image_id})"):
        if image_id in scenes:
            raise InputError("this picture has an earlier line too. Keep one of them.")
        scenes[image_id] = Scene.from_dict(record)
    return record


def read_scenes_file(path: Path, faults: list[InputError] | None = None) -> tuple[dict[str, Scene], bool]:
    """Read one scenes file.

    Args:
        path: the file.
        faults: if given, a faulty line is added to them and skipped.

    Returns:
        The scenes by `image_id`, and whether the file holds regions alone.
    """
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
    """Write a file that `load_scenes` reads.

    Args:
        path: a file there is replaced only if this package wrote it.
        scenes: by `image_id`.
    """
    records = ({"image_id": image_id} | scene.to_dict() for image_id, scene in scenes.items())
    write_output(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


def _holds_scenes(path: Path) -> bool:
    """Whether a `.jsonl` file is meant to hold scenes. It is not parsed, so that a faulty one is still reported."""
    with path.open("rb") as file:
        start = b"".join(islice(file, _LINES_SAMPLED))
    if b'"image_id"' in start and _SCENE_KEY.search(start):
        return True
    if not starts_with_a_question(path):
        logger.info(f'{path} is not read: its lines have no "image_id" with "texts" or "regions".')
    return False


def scene_sources(path: Path) -> list[Path]:
    """Return `path` itself if it is a file or a store, or else the scenes files and stores that this folder holds."""
    if not path.is_dir() or is_store(path):
        return [path]
    files = [file for file in path.glob("*.jsonl") if file.is_file() and not is_clutter(file.name)]
    folders = [file.parent for file in path.glob(f"*/{STORE_MANIFEST}") if not is_clutter(file.parent.name)]
    return sorted([*filter(_holds_scenes, files), *filter(is_store, folders)])


def scenes_with_data(root: Path, images: str | None) -> list[Path]:
    """Find the scenes that come with a data set.

    Args:
        root: its folder, its zip file or its one file of questions.
        images: the pictures that the user named. With them, the scenes beside a single file are not looked at.

    Returns:
        Scenes files and stores; perhaps none.
    """
    if root.is_dir():
        return scene_sources(root)
    return scene_sources(root.parent) if is_single_file(root) and not images else []


def _read(path: Path, faults: list[InputError] | None) -> tuple[Mapping[str, Scene], bool]:
    return (FeatureStore(path), False) if path.is_dir() else read_scenes_file(path, faults)


def load_scenes(*sources: str | Path, faults: list[InputError] | None = None) -> SceneSet:
    """Read the text and the regions of pictures.

    Args:
        sources: scenes files, feature stores, or folders and Hub data sets that hold some. One source may give a
            picture's text, and another its regions.
        faults: if given, a faulty line is added to them and skipped.

    Returns:
        A mapping from a picture's id or file name to its `Scene`.

    Examples:
        >>> from viconsformer import load_scenes
        >>> scenes = load_scenes("examples/scenes.jsonl")
        >>> scenes["shop.jpg"].lines[2].text
        'NGÂN MY'
    """
    paths = [found for path in map(locate, sources) for found in scene_sources(path)]
    name = ", ".join(map(str, sources))
    if not paths:
        raise InputError(f"{name}: no scenes. Give a .jsonl file or a feature store as --scenes, or give --images.")
    parts, regions_alone = zip(*(_read(path, faults) for path in paths), strict=True)
    return SceneSet(*parts, name=name, allow_missing=all(regions_alone))


def extractable_stores(scenes: SceneSet) -> list[FeatureStore]:
    """Return the sources of `scenes` that this package extracted from pictures."""
    return [source for source, _ in scenes.sources if isinstance(source, FeatureStore) and source.is_extractable]


def parts_held(scenes: SceneSet) -> set[str]:
    """Return which of `text`, `regions` and `grid` the sources of `scenes` have."""
    parts: set[str] = set()
    for source, _ in scenes.sources:
        if isinstance(source, FeatureStore) and source.extractors:
            parts.update(source.extractors)
            continue
        for scene in (page for document in source.values() for page in document.pages):
            contents = {"text": scene.texts, "regions": scene.regions, "grid": scene.grid}
            parts.update(part for part, content in contents.items() if content or part in scene.extractors)
    return parts


def missing_parts(scenes: SceneSet, needs: SceneNeeds) -> list[str]:
    """Find the inputs of a model that were never extracted.

    Args:
        scenes: all that a job has.
        needs: what the model reads.

    Returns:
        Some of `text`, `regions` and `grid`.
    """
    are_stores = all(isinstance(source, FeatureStore) for source, _ in scenes.sources)
    held = parts_held(scenes)
    if not are_stores and (not held or len(scenes) < _ENOUGH_TO_TELL):
        return []  # a file does not say whether nothing was found, or nothing was looked for
    return [part for part in needs.parts if part not in held]


def require_parts(scenes: SceneSet, needs: SceneNeeds, remedy: str) -> None:
    """Refuse scenes with which a model would silently go without one of its inputs.

    Args:
        scenes: all that the job has.
        needs: what the model reads.
        remedy: the end of the message.
    """
    if missing := missing_parts(scenes, needs):
        raise InputError(
            f"{scenes.name}: none of these scenes has {' or '.join(missing)}, which the model reads. {remedy}"
        )
