"""Running extractors over many pictures, into a feature store."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from filelock import FileLock
from tqdm.auto import tqdm

from ..core.errors import InputError
from ..core.messages import say
from ..core.needs import SceneNeeds
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..extractors.devices import best_device, usable_cores
from ..extractors.reader import SceneReader, can_run, extractors_for
from .pictures import PictureFile, locate_pictures, pictures_asked_about
from .scenes import load_scenes
from .store import FeatureStore, is_store

_PICTURES_IN_A_FILE = 16  # a kill loses at most this much work
_FAULTS_SHOWN = 20


def raise_faults(faults: Sequence[InputError], store: Path) -> None:
    if faults:
        listed = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN])
        raise InputError(
            f"{len(faults)} files could not be read. The rest are in {store}; mend these and run again.{listed}"
        )


def extract(pictures: Sequence[PictureFile], path: Path, extractors: Mapping[str, str], device: str) -> FeatureStore:
    """Add the pictures that the store lacks, or that have changed since.

    Under `accelerate launch` each process takes its share, then waits at the others' locks. That needs no process
    group, whose timeout a long extraction would pass.
    """
    store, reader = FeatureStore.open_or_create(path, extractors), SceneReader(extractors, device)
    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    size = max(_PICTURES_IN_A_FILE, 2 * usable_cores())
    faults = []
    for share in [*range(rank, processes), *range(rank)]:
        with FileLock(path / f".share-{share}.lock"):
            store.refresh()
            marked = [(picture, picture.fingerprint()) for picture in pictures[share::processes]]
            missing = [(picture, mark) for picture, mark in marked if not store.holds(picture.name, mark)]
            if not missing:
                continue
            say(f"Extracting {len(missing)} of {len(marked)} pictures into {path}: {reader.describe()}.")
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
    raise_faults(faults, path)
    return store


def scenes_with_pictures(
    questions: Sequence[Question],
    sources: Sequence[str],
    images: str,
    needs: SceneNeeds,
    spare_store: Path,
) -> SceneSet:
    """Load `sources`, and extract from `images` what they lack.

    New scenes go into the first source if that is a store that we can add to, or is yet to be made, and
    otherwise into `spare_store`.
    """
    path, others, extractors = spare_store, list(sources), {}
    if others:
        first = Path(others[0])
        stored = FeatureStore(first).extractors if is_store(first) else {}
        if stored and all(can_run(*entry) for entry in stored.items()):
            path, others, extractors = first, others[1:], stored
        elif not first.exists() and not first.suffix:
            path, others = first, others[1:]
    given = load_scenes(*others) if others else SceneSet()
    lacking = [question for question in questions if not given.has(question.image_id, question.file_name)]
    if not lacking:
        return given
    pictures = pictures_asked_about(lacking, locate_pictures(images))
    store = extract(pictures, path, extractors or extractors_for(needs), best_device())
    own = store.only(picture.name for picture in pictures)
    return SceneSet(*(source for source, _ in given.sources), own, name=", ".join([*others, str(path)]))
