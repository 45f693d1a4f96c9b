"""Getting every question the scene that a model needs: from the scenes given, and from pictures for the rest."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError, located
from ..core.needs import SceneNeeds
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..extractors.reader import extractors_for
from .extraction import Extraction
from .progress import digest
from .readers.pictures import PictureFile, locate_pictures, match_pictures
from .readers.scenes import load_scenes, parts_held
from .store import FeatureStore, is_store

_SCENES_SAMPLED = 20  # of each source, to learn early whether its features suit the model


class Gathered(NamedTuple):
    """The scenes of a job.

    Args:
        scenes: one for every question. An unreadable picture's lacks what was to be read from it.
        unreadable: why each such picture could not be read.
    """

    scenes: SceneSet
    unreadable: dict[Picture, InputError]


class _Task(NamedTuple):
    """Parts that have to come from some pictures."""

    questions: Sequence[Question]
    extractors: Mapping[str, str]
    store: FeatureStore | None = None  # which may hold them already


class _SpareStores:
    """Finds room for new scenes. A store takes one set of extractors, so other sets go into folders inside it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.extractors: Mapping[str, str] | None = FeatureStore(path).extractors if is_store(path) else None

    def path_for(self, extractors: Mapping[str, str]) -> Path:
        if self.extractors is None:
            self.extractors = extractors
        if self.extractors == extractors:
            return self.path
        return self.path / "-".join([*extractors, digest(sorted(extractors.items()))[:8]])


def _plan(
    questions: Sequence[Question], given: SceneSet, store: FeatureStore | None, needs: SceneNeeds
) -> Iterator[_Task]:
    given_parts = parts_held(given)
    unlisted = [question for question in questions if not given.has(*question.picture)]
    covered_parts: set[str] = set()
    if store is not None:
        covered_parts = set(store.extractors)
        # A picture that is listed in the other sources must not get the same part twice.
        yield _Task(unlisted if covered_parts & given_parts else questions, store.extractors, store)
    for_all = extractors_for(needs, leave_out=covered_parts | given_parts)
    yield _Task(questions, for_all)
    if unlisted:
        yield _Task(unlisted, extractors_for(needs, leave_out=covered_parts | for_all.keys()))


def _check_samples(source: Mapping[str, Scene], name: object, needs: SceneNeeds) -> None:
    if needs.extractors:  # only a trained model names them
        with located(name):
            for scene in islice(source.values(), _SCENES_SAMPLED):
                for page in scene.pages:
                    needs.check(page)


def _match_files(tasks: Sequence[_Task], images: str | Path) -> dict[Picture, PictureFile]:
    questions = [question for task in tasks for question in task.questions]
    return match_pictures(questions, locate_pictures(images)) if questions else {}


def scenes_with_pictures(
    questions: Sequence[Question],
    sources: Sequence[str | Path],
    images: str | Path,
    needs: SceneNeeds,
    spare_store: Path,
    update_first_source: bool = True,
) -> Gathered:
    """Load scenes, and extract from the pictures what they lack. All is checked before the first picture is read.

    Args:
        questions: all that the job asks.
        sources: scenes files and stores.
        images: a folder, a zip file or a Hub data set with the pictures.
        needs: the parts of a scene that the model reads.
        spare_store: where new scenes go.
        update_first_source: whether they go into the first source instead, if that is a store that this package can
            add to, or a folder that is yet to be made.

    Returns:
        The scenes, and the pictures that could not be read.
    """
    other_sources, own_store = list(sources), None
    if sources and update_first_source:
        first = Path(sources[0])
        if is_store(first) and (store := FeatureStore(first)).is_extractable:
            own_store, other_sources = store, other_sources[1:]
            _check_samples(own_store, first, needs)
        elif not first.exists() and not first.suffix:
            spare_store, other_sources = first, other_sources[1:]
    given = load_scenes(*other_sources) if other_sources else SceneSet()
    given.check_distinct(questions)
    scene_sources = [source for source, _ in given.sources]
    for source in scene_sources:
        _check_samples(source, given.name, needs)

    tasks = [task for task in _plan(questions, given, own_store, needs) if task.questions and task.extractors]
    files = _match_files(tasks, images)
    spare_stores = _SpareStores(spare_store)
    extractions = []
    for task in tasks:
        by_name = {files[question.picture].name: files[question.picture] for question in task.questions}
        pictures = [by_name[name] for name in sorted(by_name)]
        if task.store is None:
            extractions.append(Extraction(pictures, spare_stores.path_for(task.extractors), task.extractors))
            continue
        extraction = Extraction(pictures, task.store.path, task.extractors)
        pending = extraction.pending()
        if pending and not os.access(task.store.path, os.W_OK):
            # A read-only store gives what it has, and the rest goes elsewhere.
            scene_sources.append(task.store.only(by_name.keys() - {picture.name for picture in pending}))
            extraction = Extraction(pending, spare_stores.path_for(task.extractors), task.extractors)
        extractions.append(extraction)
    for extraction in extractions:
        if extraction.pending():
            extraction.load_extractors()

    faults: dict[str, InputError] = {}
    for extraction in extractions:
        names = [picture.name for picture in extraction.pictures]
        # A picture that could not be read may have an older scene in the store.
        scene_sources.append(extraction.run().only(names, blank=extraction.faults))
        faults |= extraction.faults
    unreadable = {picture: faults[file.name] for picture, file in files.items() if file.name in faults}
    return Gathered(SceneSet(*scene_sources, name=", ".join(map(str, [*sources, images]))), unreadable)
