"""Finding every fault of a data set in one go."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, collected, located
from ..core.needs import feature_size
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from .readers.pictures import locate_pictures, match_pictures
from .readers.questions import check_wording, has_answers, read_question_file
from .readers.scenes import extractable_stores, load_scenes, scenes_with_data
from .readers.sources import find_splits, is_single_file, locate, pictures_with_data, splits_named_in
from .spelling import spell_like_pictures

Faults = list[InputError]


class Checked(NamedTuple):
    """What `check_data_set` found.

    Args:
        splits: the sound questions of each split.
        scenes: the sound scenes.
        faults: each with its file, its record and its remedy.
    """

    splits: dict[str, list[Question]]
    scenes: SceneSet
    faults: Faults


def _check_questions(file: object, questions: Sequence[Question], split: str, faults: Faults) -> None:
    labelled = has_answers(questions)
    if not labelled and {"train", "dev"} & set(splits_named_in(split)):
        faults.append(InputError(f"{file}: its answers are hidden or missing. Give a file with the answers."))
    check_wording(questions, file, faults)
    for question in questions:
        if labelled and not question.answers:
            faults.append(InputError(f"{file}, question {question.id}: it has no answer. Add one."))


def _check_widths(scene: Scene, widths: dict[str, int]) -> None:
    """`widths` keeps the width of each part's features in the first scene that had that part."""
    parts = {
        "text": (len(scene.texts), scene.features),
        "regions": (len(scene.regions), scene.regions.features),
        "grid": (len(scene.grid), scene.grid.features),
    }
    for part, (count, features) in parts.items():
        width = feature_size(features)
        if count and width != widths.setdefault(part, width):
            raise InputError(
                f"its scene has {width} features of {part}, and earlier ones {widths[part]}. Extract all alike."
            )


def _check_scenes(
    splits: Mapping[str, list[Question]], files: Mapping[str, object], scenes: SceneSet, faults: Faults
) -> list[tuple[object, Question]]:
    """Return a question, with its file, for each picture that has no scene."""
    seen: set[Picture] = set()
    widths: dict[str, int] = {}
    with_scene, without_scene = [], []
    for split, questions in splits.items():
        for question in questions:
            if question.picture in seen:
                continue
            seen.add(question.picture)
            with collected(faults), located(f"{files[split]}, question {question.id}"):
                if scenes.has(*question.picture):
                    for page in scenes.find(*question.picture).pages:
                        _check_widths(page, widths)
                    with_scene.append(question)
                else:
                    without_scene.append((files[split], question))
    with collected(faults):
        scenes.check_distinct(with_scene)
    return without_scene


def _check_pictures(questions: Sequence[Question], images: Path, faults: Faults) -> None:
    files = match_pictures(questions, images, faults)
    for file in {file.name: file for file in files.values()}.values():
        with collected(faults):
            for open_page in file.pages():
                open_page()


def check_data_set(data: str, sources: Sequence[str], images: str | None) -> Checked:
    """Read a data set as training would, without stopping at a fault.

    Args:
        data: a question file, a folder, a zip file or a Hub data set.
        sources: scenes files or stores; if there are none, those that come with `data`.
        images: a folder or zip file with the pictures that those lack.

    Returns:
        What is sound, and the faults.
    """
    root = locate(data)
    files = {root.name: root} if is_single_file(root) else find_splits(root)
    if not files:
        raise InputError(f"{data}: no questions. Put 'train', 'dev' or 'test' in their file's name, or give that file.")
    faults, scenes = Faults(), SceneSet()
    scene_paths = sources or scenes_with_data(root, images)
    if scene_paths:
        with collected(faults):
            scenes = load_scenes(*scene_paths, faults=faults)
    if not images and (not scene_paths or (not sources and extractable_stores(scenes))):
        images = pictures_with_data(data)
    splits = {}
    for split, file in files.items():
        with collected(faults):
            splits[split] = read_question_file(file, faults)
            _check_questions(file, splits[split], split, faults)

    without_scene = _check_scenes(splits, files, scenes, faults)
    if images:
        _check_pictures([question for _, question in without_scene], locate_pictures(images), faults)
    elif scenes.allow_missing:
        for questions in splits.values():
            with collected(faults):
                scenes.count_missing(questions)
    else:
        for source, question in without_scene:
            missing = f"no picture or sound scene for {question.picture.name!r}. Add it."
            faults.append(InputError(f"{source}, question {question.id}: {missing}"))
    if not faults:
        splits = {split: spell_like_pictures(questions, scenes) for split, questions in splits.items()}
    return Checked(splits, scenes, faults)
