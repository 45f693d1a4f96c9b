"""Finding the scenes and the pictures that come with a data set, in the same way for every command."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import located
from ..core.needs import SceneNeeds
from ..core.question import Question
from .extraction import refuse_stale
from .gathering import Gathered, scenes_with_pictures
from .readers.pictures import list_pictures
from .readers.scenes import extractable_stores, load_scenes, missing_parts, parts_held, require_parts, scenes_with_data
from .readers.sources import is_hub_id, locate, pictures_with_data
from .store import is_store

ADD_SCENES = "Add --images, or scenes that have them."


def with_scenes_of_data(sources: Sequence[str | Path], data: str, needs: SceneNeeds) -> list[str | Path]:
    """Complete a run's store, which holds only the parts that its data's own scenes lack.

    Args:
        sources: the scenes files and stores that the user named.
        data: where the questions are from.
        needs: the parts of a scene that the model reads.

    Returns:
        `sources` and, if they are stores that lack a part, those of the data's scenes that have only other parts.
    """
    if not sources or not all(is_store(Path(source)) for source in sources):
        return list(sources)
    stores = load_scenes(*sources)
    if not missing_parts(stores, needs):
        return list(sources)
    held = parts_held(stores)
    return [
        *sources,
        *(path for path in scenes_with_data(locate(data), None) if not parts_held(load_scenes(path)) & held),
    ]


def find_scenes(
    questions: Sequence[Question],
    data: str,
    needs: SceneNeeds,
    spare_store: Path,
    *,
    scenes: Sequence[str | Path] = (),
    images: str | None = None,
    required: SceneNeeds | None = None,
    remedy: str = ADD_SCENES,
) -> Gathered:
    """Use the scenes and pictures that the user named, or else those that come with the data.

    Args:
        questions: all that the job asks.
        data: where they are from: a file, a folder, a zip file or a Hub data set.
        needs: the parts of a scene that the model reads.
        spare_store: where scenes go that have to be extracted.
        scenes: the scenes files and stores that the user named.
        images: the pictures that the user named.
        required: the parts that the model cannot do without; by default, all of `needs`.
        remedy: for scenes that lack such a part, where there are no pictures to read it from.

    Returns:
        The scenes, and the pictures that could not be read.
    """
    root, required = locate(data), required or needs
    picture_source = images or pictures_with_data(data)
    folder = Path(pictures_with_data(str(root)))
    sources = [str(source) for source in scenes or scenes_with_data(root, images)]
    # Where the output is the data's own folder, an earlier run's store is a cache to bring up to date, not data.
    other_sources = [source for source in sources if Path(source).resolve() != spare_store.resolve()]
    if not scenes and other_sources != sources and (images or list_pictures(folder)):
        sources = other_sources
    if images or not sources:
        return scenes_with_pictures(questions, sources, picture_source, needs, spare_store)

    found = load_scenes(*sources)
    lacking = " or ".join(missing_parts(found, required))
    stores = extractable_stores(found)
    lacks_pictures = stores and not all(found.has(*question.picture) for question in questions)
    stores_of_data = [] if scenes else stores
    pictures = list_pictures(folder) if lacking or lacks_pictures or stores_of_data else []
    for store in stores_of_data:
        refuse_stale(store, pictures)
    if (lacking or lacks_pictures) and (pictures or is_hub_id(data)):
        with located(f"{found.name} has no {lacking or 'scene for some pictures'}, so the pictures are read"):
            return scenes_with_pictures(
                questions, sources, picture_source, needs, spare_store, update_first_source=False
            )
    require_parts(found, required, remedy=remedy)
    return Gathered(found, unreadable={})
