"""Bringing what other extractors have saved into a feature store."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tqdm.auto import tqdm

from ..core.errors import InputError, collected, located
from ..core.picture_names import PictureName
from ..core.scene import Scene
from ..core.scene_set import join_scenes
from ..utils.logging import get_logger
from .extraction import unreadable_files_error
from .readers.feature_files import read_feature_file
from .readers.ocr_files import OCRFile, OCRFiles, list_ocr_files
from .readers.pictures import fingerprint
from .readers.sources import is_clutter
from .store import FeatureStore

logger = get_logger(__name__)

_SCENES_IN_A_FILE = 64

SavedFile = Path | OCRFile  # a plain path is a `.npy` file, which is named after its picture's id


def _path(file: SavedFile) -> Path:
    return file.path if isinstance(file, OCRFile) else file


def _list_files(folder: Path) -> Sequence[SavedFile]:
    feature_files = [file for file in sorted(folder.glob("*.npy")) if not is_clutter(file.name)]
    if files := feature_files or list_ocr_files(folder):
        return files
    raise InputError(f"{folder}: no .npy or .json files. Give the folder that holds one for each picture.")


def _by_picture(files: Sequence[SavedFile]) -> dict[str, list[SavedFile]]:
    """Each picture's files, under the name of its scene: its id if there are `.npy` files, or else its file's name."""
    goes_by_id = any(isinstance(file, Path) for file in files)
    groups: dict[object, tuple[str, list[SavedFile]]] = {}
    for file in files:
        name = file.picture if isinstance(file, OCRFile) else file.stem
        if goes_by_id:
            name = PictureName.parse(name).key
        groups.setdefault(PictureName.parse(name), (name, []))[1].append(file)
    return dict(groups.values())


def _fingerprint(files: Sequence[SavedFile], ocr_files: OCRFiles) -> str:
    contents = sorted(fingerprint(_path(file).read_bytes()) for file in files)
    pictures = [ocr_files.picture_fingerprint(file) for file in files if isinstance(file, OCRFile)]
    return "+".join(contents + pictures)


def _read(file: SavedFile, ocr_files: OCRFiles) -> Scene:
    if isinstance(file, OCRFile):
        return ocr_files.read(file)
    with located(file):
        return read_feature_file(file.read_bytes())


def _extractors_of(files: Sequence[SavedFile], folder: Path, ocr_files: OCRFiles) -> dict[str, str]:
    """Those of the first file that can be read, and that shows them."""
    faults: list[InputError] = []
    for file in files:
        with collected(faults):
            if extractors := _read(file, ocr_files).extractors:
                return extractors
    raise faults[0] if faults else InputError(f"{folder}: all its files are empty. Run the OCR again.")


def _scene_of(files: Sequence[SavedFile], extractors: Mapping[str, str], ocr_files: OCRFiles) -> Scene:
    place = " and ".join(str(_path(file)) for file in files)
    if sum(isinstance(file, OCRFile) for file in files) > 1:
        raise InputError(
            f"{place} name the same picture. Keep one of them. If they are about two pictures, put them in subfolders "
            "as the pictures are, and import the one folder above those."
        )
    parts = [_read(file, ocr_files) for file in files]
    # An OCR's empty result does not show which engine gave it.
    parts = [part if part.extractors else Scene(extractors={"text": extractors.get("text", "")}) for part in parts]
    with located(place):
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
            `.json` files may be in subfolders, as their pictures are.
        path: the store's folder. Pictures whose files it holds already are skipped.
        images: the pictures, for an OCR that gives boxes in pixels without the picture's size.

    Returns:
        The store. Files that cannot be read are named in an `InputError`, once the rest are in it.
    """
    ocr_files = OCRFiles(images)
    all_files: list[SavedFile] = []
    extractors: dict[str, str] = {}
    for folder in folders:
        listed = _list_files(folder)
        extractors |= _extractors_of(listed, folder, ocr_files)
        all_files += listed
    store = FeatureStore.open_or_create(path, extractors)
    faults: list[InputError] = []
    scenes, replaced = [], []
    for name, files in tqdm(_by_picture(all_files).items(), desc="Importing", unit="picture", leave=False):
        with collected(faults):
            files_fingerprint = _fingerprint(files, ocr_files)
            if not store.holds(name, files_fingerprint):
                scenes.append((name, files_fingerprint, _scene_of(files, extractors, ocr_files)))
                if name in store:
                    replaced.append(name)
        if len(scenes) == _SCENES_IN_A_FILE:
            store.add(scenes)
            scenes = []
    store.add(scenes)
    if replaced:
        logger.info(f"{len(replaced)} pictures, such as {replaced[0]}, differ from the store's and take their place.")
    if faults:
        raise unreadable_files_error(faults, path)
    return store
