"""Finding every fault of a data set in one go."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..core.errors import InputError, collected, located
from ..core.needs import feature_size
from ..core.question import Question, question_words
from ..core.scene import Scene
from ..core.scene_set import PictureIndex, SceneSet
from .readers.pictures import list_pictures, locate_pictures
from .readers.questions import has_answers, read_question_file
from .readers.scenes import load_scenes, scene_sources
from .readers.sources import find_splits, locate

Faults = list[InputError]


def _check_questions(file: object, questions: Sequence[Question], split: str, faults: Faults) -> None:
    labelled = has_answers(questions)
    if questions and not labelled and re.search("train|dev|val", split.lower()):
        faults.append(InputError(f"{file}: its answers are hidden or missing. Give a file with the answers."))
    for question in questions:
        with collected(faults), located(f"{file}, question {question.id}"):
            question_words(question.question)
            if labelled and not question.answers:
                raise InputError("it has no answer. Add one.")


def _check_widths(scene: Scene, widths: dict[str, int]) -> None:
    parts: dict[str, Any] = {"text": (scene.texts, scene), "regions": (scene.regions,) * 2, "grid": (scene.grid,) * 2}
    for part, (entries, holder) in parts.items():
        if len(entries) and (width := feature_size(holder.features)) != widths.setdefault(part, width):
            raise InputError(
                f"its scene has {width} features of {part}, and earlier ones {widths[part]}. Extract all alike."
            )


def _picture_checker(images: Path, faults: Faults) -> Callable[[Question], bool]:
    pictures = {picture.name: picture for picture in list_pictures(images)}
    index = PictureIndex(list(pictures))

    def is_there(question: Question) -> bool:
        name = index.find(question.image_id, question.file_name)
        if name in pictures:
            with collected(faults):
                pictures.pop(name).open()
        return name is not None

    return is_there


def check_data_set(
    data: str, sources: Sequence[str], images: str | None
) -> tuple[dict[str, list[Question]], SceneSet, Faults]:
    """Return the sound questions of each split, the sound scenes, and the faults."""
    root = locate(data)
    is_one_file = root.is_file() and root.suffix.lower() != ".zip"
    files = {root.name: root} if is_one_file else find_splits(root)
    if not files:
        raise InputError(f"{data}: no questions. Put 'train', 'dev' or 'test' in their file's name, or give that file.")
    folder, faults, scenes = root.parent if is_one_file else root, Faults(), SceneSet()
    if sources := sources or (list(map(str, scene_sources(folder))) if folder.is_dir() else []):
        with collected(faults):
            scenes = load_scenes(*sources, faults=faults)
    has_picture = None
    if images or not sources:
        has_picture = _picture_checker(locate_pictures(images or (str(folder) if is_one_file else data)), faults)
    splits = {}
    for split, file in files.items():
        with collected(faults):
            splits[split] = read_question_file(file, faults)
            _check_questions(file, splits[split], split, faults)
    seen, widths = set(), dict[str, int]()
    for split, questions in splits.items():
        if scenes.allow_missing and not has_picture:
            with collected(faults):
                scenes.count_missing(questions)
        for question in questions:
            if (picture := (question.image_id, question.file_name)) in seen:
                continue
            seen.add(picture)
            with collected(faults), located(f"{files[split]}, question {question.id}"):
                if scenes.has(*picture):
                    _check_widths(scenes.find(*picture), widths)
                elif not (has_picture(question) if has_picture else scenes.allow_missing):
                    raise InputError(f"no picture or sound scene for {picture[1] or picture[0]!r}. Add it.")
    return splits, scenes, faults
