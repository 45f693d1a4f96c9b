"""Loading the questions and scenes that a recipe names."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, list_faults, located
from ..core.needs import SceneNeeds
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..data.finding import ADD_SCENES, find_scenes
from ..data.gathering import Gathered
from ..data.mixing import MixedScenes, with_set_name
from ..data.readers.questions import check_wording, has_answers, read_question_file, require_answers
from ..data.readers.sources import find_splits, is_single_file, locate
from ..data.spelling import spell_like_pictures
from ..data.splits import split_off_dev
from ..data.synthetic import make_data_set
from ..inference.saved_needs import saved_needs
from ..models import ARCHITECTURES
from ..utils.logging import get_logger
from .recipe import Recipe

logger = get_logger(__name__)

# More unreadable pictures than this are a fault of the data set, such as a broken download.
_UNREADABLE_SHARE = 0.01
_UNREADABLE_COUNT = 3  # in a small set


class Splits(NamedTuple):
    """A run's data.

    Args:
        train: the questions to learn from.
        dev: those by which the checkpoint is chosen.
        test: empty if there is no such split, or its answers are hidden.
        scenes: of all three.
    """

    train: list[Question]
    dev: list[Question]
    test: list[Question]
    scenes: SceneSet


def _with_declined_types(splits: dict[str, list[Question]], names: list[str]) -> dict[str, list[Question]]:
    """Make "none" the right answer to the questions of these types."""
    types = {question.type for question in splits["train"]}
    if unknown := [name for name in names if name not in types]:
        raise InputError(
            f"decline_types: no training question has the type {unknown[0]!r}. Give some of {sorted(types)}."
        )
    return {
        split: [question._replace(answers=("",)) if question.type in names else question for question in questions]
        for split, questions in splits.items()
    }


def _synthetic_data(recipe: Recipe) -> tuple[dict[str, list[Question]], SceneSet]:
    if not (count := recipe.made_up_scenes):
        raise InputError("this recipe needs data. Give --data with a folder, a question file or a Hub id.")
    questions, scenes = {}, dict[str, Scene]()
    for seed, split in enumerate(("train", "dev", "test")):
        size = max(1, count // 80) if seed else count
        questions[split], part = make_data_set(size, seed, objects=recipe.made_up_objects)
        scenes |= part
    return _with_declined_types(questions, recipe.decline_types), SceneSet(scenes)


def needs_of(recipe: Recipe) -> SceneNeeds:
    """Return the parts of a scene that the model of `recipe` will read, before that model exists."""
    if recipe.model:
        return saved_needs(recipe.model)
    defaults = ARCHITECTURES[recipe.architecture].config_class()
    reads_text = defaults.scene_needs()["text"]
    use_grid = recipe.config.get("use_grid", defaults.use_grid)
    return SceneNeeds(
        text=reads_text,
        use_region_boxes=recipe.extract_regions or use_grid or not reads_text,
        use_grid=use_grid,
        use_patches=bool(recipe.config.get("use_patches")),
    )


def _required_needs(recipe: Recipe, needs: SceneNeeds) -> SceneNeeds:
    """A text baseline such as LaTr reads patches if the scenes have them, and insists only if the recipe asks."""
    asks_for_vision = recipe.model or recipe.extract_regions or recipe.config.get("use_grid") or not needs.text
    return needs if asks_for_vision else replace(needs, use_region_boxes=False)


def _gather_scenes(recipe: Recipe, data: str, questions: list[Question], spare_store: Path) -> Gathered:
    needs = needs_of(recipe)
    way_out = " To train without objects, add --extract_regions false." if recipe.extract_regions else ""
    return find_scenes(
        questions,
        data,
        needs,
        spare_store,
        scenes=recipe.scenes,
        images=recipe.images,
        required=_required_needs(recipe, needs),
        remedy=ADD_SCENES + way_out,
    )


def _without_unreadable(
    splits: dict[str, list[Question]], unreadable: dict[Picture, InputError]
) -> dict[str, list[Question]]:
    """Leave a few unreadable pictures out of train. In dev and test their questions stay, and so count in the score."""
    faults = list(dict.fromkeys(unreadable.values()))
    count = len({question.picture for questions in splits.values() for question in questions})
    allowed = max(min(_UNREADABLE_COUNT, count // 3), int(_UNREADABLE_SHARE * count))
    train = [question for question in splits["train"] if question.picture not in unreadable]
    if len(faults) > allowed or not train:
        raise InputError(
            f"{len(faults)} of {count} pictures could not be read, which is too many to train without. "
            f"Mend them, or remove their questions.{list_faults(faults)}"
        )
    held_out = [question for name, questions in splits.items() if name != "train" for question in questions]
    unreadable_held_out = sum(question.picture in unreadable for question in held_out)
    logger.info(
        f"{len(faults)} of {count} pictures could not be read. {len(splits['train']) - len(train)} questions about "
        f"them are left out of training. {unreadable_held_out} in dev and test are asked without their picture, and "
        f"count in the scores.{list_faults(faults, most=len(faults))}"
    )
    return splits | {"train": train}


def _joined(splits_by_set: dict[str, dict[str, list[Question]]], recipe: Recipe) -> dict[str, list[Question]]:
    joined: dict[str, list[Question]] = {}
    for name, splits in splits_by_set.items():
        for split, questions in splits.items():
            joined.setdefault(split, []).extend(with_set_name(question, name) for question in questions)
    return _with_declined_types(joined, recipe.decline_types)


def _questions_by_set(recipe: Recipe) -> dict[str, dict[str, list[Question]]]:
    splits_by_set = {}
    for data_set in recipe.mixture:
        with located(f"data set {data_set.name}"):
            # A type need only be in one of the sets, so types are declined once they are joined.
            splits_by_set[data_set.name] = load_questions_of(replace(recipe.on(data_set), decline_types=[]))
    return splits_by_set


def load_questions_of(recipe: Recipe) -> dict[str, list[Question]]:
    """Read a recipe's questions, without their scenes.

    Args:
        recipe: names the data, and how a dev set is split off if it has none.

    Returns:
        The questions of `train`, `dev` and, if it has answers, `test`.
    """
    if recipe.data_sets:
        return _joined(_questions_by_set(recipe), recipe)
    if recipe.data is None:
        return _synthetic_data(recipe)[0]
    root = locate(recipe.data)
    files = {"train": root} if is_single_file(root) else find_splits(root)
    if "train" not in files:
        raise InputError(f"{recipe.data}: no training questions. Put 'train' in the name of their JSON or CSV file.")
    read = {name: read_question_file(file) for name, file in files.items() if name != "test" or recipe.score_test}
    if not has_answers(read.get("test", [])):
        read.pop("test", None)
    for name, questions in read.items():
        require_answers(questions, files[name])
    if "dev" not in read:
        read["train"], read["dev"] = split_off_dev(read["train"], recipe.dev_share, recipe.dev_by_picture)
    return _with_declined_types(read, recipe.decline_types)


def _with_scenes(
    recipe: Recipe, splits: dict[str, list[Question]], spare_store: Path
) -> tuple[dict[str, list[Question]], SceneSet]:
    all_questions = [question for questions in splits.values() for question in questions]
    for name, questions in splits.items():
        check_wording(questions, name)
    scenes, unreadable = _gather_scenes(recipe, str(recipe.data), all_questions, spare_store)
    scenes.check_distinct(all_questions)
    if unreadable:
        splits = _without_unreadable(splits, unreadable)
    return {name: spell_like_pictures(questions, scenes) for name, questions in splits.items()}, scenes


def _mixed_data(recipe: Recipe, spare_store: Path) -> tuple[dict[str, list[Question]], SceneSet]:
    splits_by_set, scenes_by_set = _questions_by_set(recipe), {}
    _joined(splits_by_set, recipe)  # so that a wrong type is refused before any picture is read
    for data_set in recipe.mixture:
        name, store = data_set.name, data_set.store_beside(spare_store)
        with located(f"data set {name}"):
            splits_by_set[name], scenes_by_set[name] = _with_scenes(recipe.on(data_set), splits_by_set[name], store)
        logger.info(f"{name}: {len(splits_by_set[name]['train'])} training questions, of weight {data_set.weight:g}.")
    return _joined(splits_by_set, recipe), MixedScenes(scenes_by_set)


def load_splits(recipe: Recipe, spare_store: Path) -> Splits:
    """Read all that a recipe trains and scores on.

    Args:
        recipe: names the data, and any scenes and pictures that are not with it.
        spare_store: where scenes go that have to be extracted, unless the recipe names a store.

    Returns:
        The splits and their scenes.
    """
    if recipe.data_sets:
        splits, scenes = _mixed_data(recipe, spare_store)
    elif recipe.data is None:
        splits, scenes = _synthetic_data(recipe)
    else:
        splits, scenes = _with_scenes(recipe, load_questions_of(recipe), spare_store)
    return Splits(splits["train"], splits["dev"], splits.get("test", []), scenes)
