"""Running extractors over many pictures, into a feature store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from tqdm.auto import tqdm

from ..core.errors import InputError
from ..core.needs import SceneNeeds
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import PictureIndex, SceneSet
from ..extractors.devices import best_device, usable_cores
from ..extractors.engines import can_run
from ..extractors.reader import SceneReader, extractors_for
from ..utils import ranks
from ..utils.files import stamp
from ..utils.logging import get_logger
from .progress import digest
from .readers.pictures import PictureFile, list_pictures, locate_pictures, pictures_asked_about
from .readers.scenes import load_scenes
from .store import FeatureStore, is_store

logger = get_logger(__name__)

_PICTURES_IN_A_FILE = 16  # a kill loses at most this much work
_FAULTS_SHOWN = 20


def raise_faults(faults: Sequence[InputError], store: Path) -> None:
    if faults:
        listed = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN])
        raise InputError(
            f"{len(faults)} files could not be read. The rest are in {store}; mend these and run again.{listed}"
        )


def _version(extractors: Mapping[str, str]) -> str:
    """What is added to a picture's fingerprint, so that it is read again if an extractor in a local folder changes."""
    local = [stamp(Path(name)) for name in extractors.values() if Path(name).is_dir()]
    return f" {digest(local)}" if local else ""


def refuse_stale(scenes: SceneSet, root: Path) -> None:
    """Where a data set's folder holds both a store and its pictures, check that they still agree."""
    stores = [source for source, _ in scenes.sources if isinstance(source, FeatureStore)]
    pictures = list_pictures(root) if stores else []
    for store in (store for store in stores if all(can_run(*entry) for entry in store.extractors.items())):
        marks, index = store.fingerprints(), PictureIndex(list(store))
        found = defaultdict(set)
        for picture in pictures:
            with suppress(InputError):  # a name that fits several is no proof of a change
                found[index.find(picture.name)].add(picture.fingerprint())
        for name, mark in marks.items():
            if name in found and mark.partition(" ")[0] not in found[name]:
                raise InputError(
                    f"{store.path}: {name} has changed since. Run `viconsformer extract` into this store again."
                )


def extract(
    pictures: Sequence[PictureFile],
    path: Path,
    extractors: Mapping[str, str],
    device: str,
    unread: list[InputError] | None = None,
) -> FeatureStore:
    """Add the pictures that the store lacks, or that have changed since.

    Under `accelerate launch` each process takes its share, then waits at the others' locks. That needs no process
    group, whose timeout a long extraction would pass. With `unread`, the faults of bad pictures go there, and are not
    raised.
    """
    store, reader = FeatureStore.open_or_create(path, extractors), SceneReader(extractors, device)
    rank, processes = ranks.rank(), ranks.world_size()
    size = max(_PICTURES_IN_A_FILE, 2 * usable_cores())
    version = _version(extractors)
    faults = [] if unread is None else unread
    for share in [*range(rank, processes), *range(rank)]:
        with FileLock(path / f".share-{share}.lock"):
            store.refresh()
            marked = [(picture, picture.fingerprint() + version) for picture in pictures[share::processes]]
            missing = [(picture, mark) for picture, mark in marked if not store.holds(picture.name, mark)]
            if not missing:
                continue
            logger.info(f"Extracting {len(missing)} of {len(marked)} pictures into {path}: {reader.describe()}.")
            if changed := [picture.name for picture, _ in missing if picture.name in store]:
                logger.info(
                    f"{len(changed)} of them, such as {changed[0]}, differ from the store's and take their place."
                )
            with tqdm(total=len(missing), desc="Extracting", unit="picture", position=rank, leave=False) as bar:
                for start in range(0, len(missing), size):
                    batch = missing[start : start + size]
                    results = list(zip(batch, reader.read_each([picture.open for picture, _ in batch]), strict=True))
                    faults += [result for _, result in results if isinstance(result, InputError)]
                    store.add(
                        [
                            (file.name, mark, scene)
                            for (file, mark), scene in results
                            if not isinstance(scene, InputError)
                        ]
                    )
                    bar.update(len(batch))
    if unread is None:
        raise_faults(faults, path)
    return store


def _parts_of(source: Mapping[str, Scene]) -> set[str]:
    if isinstance(source, FeatureStore):
        return set(source.extractors)
    held = {"text": "texts", "regions": "regions", "grid": "grid"}
    return {part for part, name in held.items() if any(getattr(scene, name) for scene in source.values())}


def scenes_with_pictures(
    questions: Sequence[Question],
    sources: Sequence[str],
    images: str,
    needs: SceneNeeds,
    spare_store: Path,
    unread: list[InputError] | None = None,
) -> tuple[SceneSet, list[Question]]:
    """Load `sources`, and extract from `images` the pictures and the parts that they lack.

    If the first source is a store that we can add to, it is kept up to date. If it is yet to be made, it takes the
    place of `spare_store`. Also return the questions whose pictures could be read, which without `unread` is all.
    """
    others, own = list(sources), None
    if others and is_store(first := Path(others[0])):
        if all(can_run(*entry) for entry in FeatureStore(first).extractors.items()):
            own = FeatureStore(Path(others.pop(0)))
    elif others and not first.exists() and not first.suffix:
        spare_store = Path(others.pop(0))
    given = load_scenes(*others) if others else SceneSet()
    found = [source for source, _ in given.sources]
    offered = set().union(*map(_parts_of, found))

    lost: set[Question] = set()

    def add(asked: Sequence[Question], path: Path, extractors: Mapping[str, str]) -> None:
        if asked and extractors:
            pictures = pictures_asked_about(asked, locate_pictures(images))
            store = extract(pictures, path, extractors, best_device(), unread)
            if unread:  # a picture that could not be read may have an older scene in the store
                version = _version(extractors)
                pictures = [each for each in pictures if store.holds(each.name, each.fingerprint() + version)]
            found.append(store.only(each.name for each in pictures))
            if unread:
                read = SceneSet(found[-1])
                lost.update(each for each in asked if not read.has(each.image_id, each.file_name))

    lacking = [question for question in questions if not given.has(question.image_id, question.file_name)]
    own_parts = set(own.extractors) if own is not None else set()
    if own is not None:
        add(lacking if own_parts & offered else questions, own.path, own.extractors)
    whole = extractors_for(needs, leave_out=offered | own_parts)
    add(questions, spare_store, whole)
    if lacking:
        add(lacking, spare_store / "more" if whole else spare_store, extractors_for(needs, own_parts | whole.keys()))
    return SceneSet(*found, name=", ".join([*sources, images])), [each for each in questions if each not in lost]
