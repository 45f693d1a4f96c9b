"""Loading the questions and scenes that a recipe names."""

from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.needs import SceneNeeds
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..data.readers.questions import has_answers, read_question_file, require_answers
from ..data.readers.scenes import load_scenes, scene_sources
from ..data.readers.sources import QUESTION_SUFFIXES, find_splits, locate
from ..data.splits import split_off_dev
from ..data.store import is_store
from ..data.synthetic import make_data_set
from ..inference.checkpoints import load_checkpoint
from ..models import ARCHITECTURES
from .recipe import Recipe


class Splits(NamedTuple):
    train: list[Question]
    dev: list[Question]
    test: list[Question]  # empty if there is none, or its answers are hidden
    scenes: SceneSet


def _made_up(recipe: Recipe) -> tuple[dict[str, list[Question]], SceneSet]:
    if not (count := recipe.made_up_scenes):
        raise InputError("this recipe needs data. Give --data with a folder, a question file or a Hub id.")
    questions, scenes = {}, dict[str, Scene]()
    for seed, split in enumerate(("train", "dev", "test")):
        size = max(1, count // 80) if seed else count
        questions[split], part = make_data_set(size, seed, objects=recipe.made_up_objects)
        scenes |= part
    return questions, SceneSet(scenes)


def needs_of(recipe: Recipe) -> SceneNeeds:
    if recipe.model:
        return load_checkpoint(recipe.model, **recipe.config)[1].scene_needs
    defaults = ARCHITECTURES[recipe.architecture].config_class()
    reads_text, use_grid = defaults.scene_needs()["text"], recipe.config.get("use_grid", defaults.use_grid)
    return SceneNeeds(
        reads_text, use_region_boxes=recipe.extract_regions or use_grid or not reads_text, use_grid=use_grid
    )


def _scenes(recipe: Recipe, root: Path, questions: list[Question], spare_store: Path) -> SceneSet:
    """Use the scenes and pictures that the recipe names, or else those that come with its data."""
    sources, images = recipe.scenes, recipe.images
    if not sources and (root.is_dir() or not (images or root.suffix.lower() == ".zip")):
        sources = list(map(str, scene_sources(root if root.is_dir() else root.parent)))
    if not sources and not images:
        images = str(root.parent if root.name.lower().endswith(QUESTION_SUFFIXES) else recipe.data)
    if not images:
        scenes = load_scenes(*sources)
        if not recipe.scenes and any(is_store(Path(source)) for source in sources):
            from ..data.extraction import refuse_stale

            refuse_stale(scenes, root if root.is_dir() else root.parent)
        return scenes
    from ..data.extraction import scenes_with_pictures

    return scenes_with_pictures(questions, sources, images, needs_of(recipe), spare_store)[0]


def load_questions_of(recipe: Recipe) -> dict[str, list[Question]]:
    """The questions of train, dev and, if it has answers, test."""
    if recipe.data is None:
        return _made_up(recipe)[0]
    root = locate(recipe.data)
    files = {"train": root} if root.is_file() and root.suffix.lower() != ".zip" else find_splits(root)
    if "train" not in files:
        raise InputError(f"{recipe.data}: no training questions. Put 'train' in the name of their JSON or CSV file.")
    read = {name: read_question_file(file) for name, file in files.items() if name != "test" or recipe.score_test}
    if not has_answers(read.get("test", [])):
        read.pop("test", None)
    for name, questions in read.items():
        require_answers(questions, files[name])
    if "dev" not in read:
        read["train"], read["dev"] = split_off_dev(read["train"], recipe.dev_share, recipe.dev_by_picture)
    for name, questions in read.items():
        read[name] = [each._replace(answers=("",)) if each.type in recipe.decline_types else each for each in questions]
    return read


def load_splits(recipe: Recipe, spare_store: Path) -> Splits:
    """Scenes that have to be extracted go into `spare_store`, unless the recipe names a store."""
    if recipe.data is None:
        read, scenes = _made_up(recipe)
    else:
        read = load_questions_of(recipe)
        every = [question for questions in read.values() for question in questions]
        scenes = _scenes(recipe, locate(recipe.data), every, spare_store)
    return Splits(read["train"], read["dev"], read.get("test", []), scenes)
