"""Loading the questions and scenes that a recipe names."""

from typing import NamedTuple

from ..core.errors import InputError
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.questions import has_answers, read_question_file, require_answers
from ..data.scenes import load_scenes
from ..data.sources import find_splits, locate
from ..data.splits import split_off_dev
from ..data.synthetic import make_data_set
from .recipe import Recipe


class Splits(NamedTuple):
    train: list[Question]
    dev: list[Question]
    test: list[Question]  # empty if there is none, or its answers are hidden
    scenes: SceneSet


def _made_up(count: int) -> Splits:
    sizes = (count, max(1, count // 80), max(1, count // 80))
    (train, dev, test), scenes = zip(*(make_data_set(size, seed) for seed, size in enumerate(sizes)), strict=True)
    return Splits(train, dev, test, SceneSet({name: scene for part in scenes for name, scene in part.items()}))


def load_splits(recipe: Recipe) -> Splits:
    if recipe.data is None:
        if not recipe.made_up_scenes:
            raise InputError("this recipe needs data. Give --data with a folder, a question file or a Hub id.")
        return _made_up(recipe.made_up_scenes)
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
    scenes = load_scenes(*recipe.scenes or [str(root if root.is_dir() else root.parent)])
    return Splits(read["train"], read["dev"], read.get("test", []), scenes)
