"""Bringing what other extractors have saved into a feature store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from tqdm.auto import tqdm

from ..core.errors import InputError, collected, located
from ..core.picture_names import PictureName
from ..core.scene import Scene
from ..core.scene_set import join_scenes
from .extraction import unreadable_files_error
from .readers.feature_files import read_feature_file
from .readers.ocr_files import OCRFiles
from .readers.pictures import fingerprint
from .readers.sources import is_clutter
from .store import FeatureStore

_SCENES_IN_A_FILE = 64


def _list_files(folder: Path) -> list[Path]:
    for pattern in ("*.npy", "*.json"):
        if files := [file for file in sorted(folder.glob(pattern)) if not is_clutter(file.name)]:
            return files
    raise InputError(f"{folder}: no .npy or .json files. Give the folder that holds one for each picture.")


def _read(file: Path, ocr_files: OCRFiles) -> Scene:
    if file.suffix == ".json":
        return ocr_files.read(file)
    with located(file):
        return read_feature_file(file.read_bytes())


def _extractors_of(files: Sequence[Path], ocr_files: OCRFiles) -> dict[str, str]:
    """Those of the first file that can be read, and that shows them."""
    faults: list[InputError] = []
    for file in files:
        with collected(faults):
            if extractors := _read(file, ocr_files).extractors:
                return extractors
    raise faults[0] if faults else InputError(f"{files[0].parent}: all its files are empty. Run the OCR again.")


def _scene_of(files: Sequence[Path], extractors: Mapping[str, str], ocr_files: OCRFiles) -> Scene:
    parts = [_read(file, ocr_files) for file in files]
    # An OCR's empty result does not show which engine gave it.
    parts = [part if part.extractors else Scene(extractors={"text": extractors.get("text", "")}) for part in parts]
    with located(" and ".join(map(str, files))):
        scene = join_scenes(parts)
        if lacking := extractors.keys() - scene.extractors.keys():
            raise InputError(f"other pictures have {min(lacking)}, but no file gives it for this one. Add it.")
        if scene.extractors.get("text") != extractors.get("text"):
            raise InputError(
                f"its text is from {scene.extractors['text']}, unlike the others'. Import each OCR into its own store."
            )
    return scene


def import_features(folders: Sequence[Path], path: Path, images: str | Path | None = None) -> FeatureStore:
    """Turn the files that other extractors saved into a store.

    Args:
        folders: each with one `.npy` or `.json` file for each picture. A picture's files are joined into one scene.
        path: the store's folder. Pictures whose files it holds already are skipped.
        images: the pictures, for an OCR that gives boxes in pixels without the picture's size.

    Returns:
        The store. Files that cannot be read are named in an `InputError`, once the rest are in it.
    """
    ocr_files = OCRFiles(images)
    by_picture: dict[str, list[Path]] = defaultdict(list)
    extractors: dict[str, str] = {}
    for folder in folders:
        files = _list_files(folder)
        extractors |= _extractors_of(files, ocr_files)
        for file in files:
            by_picture[PictureName.parse(ocr_files.picture_name(file)).key].append(file)
    store = FeatureStore.open_or_create(path, extractors)
    faults: list[InputError] = []
    scenes = []
    for name, files in tqdm(by_picture.items(), desc="Importing", unit="picture", leave=False):
        with collected(faults):
            files_fingerprint = "+".join(sorted(fingerprint(file.read_bytes()) for file in files))
            files_fingerprint += ocr_files.picture_fingerprint(files[0])
            if not store.holds(name, files_fingerprint):
                scenes.append((name, files_fingerprint, _scene_of(files, extractors, ocr_files)))
        if len(scenes) == _SCENES_IN_A_FILE:
            store.add(scenes)
            scenes = []
    store.add(scenes)
    if faults:
        raise unreadable_files_error(faults, path)
    return store
