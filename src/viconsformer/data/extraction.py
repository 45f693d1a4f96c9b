"""Running extractors over many pictures, into a feature store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from tqdm.auto import tqdm

from ..core.errors import InputError, list_faults
from ..core.picture_names import PictureIndex
from ..core.scene import Scene
from ..extractors.documents import DocumentReader
from ..extractors.engines import OCR_NAME, can_run
from ..extractors.reader import DEFAULT_EXTRACTORS, OwnOCR
from ..utils import ranks
from ..utils.files import stamp
from ..utils.logging import get_logger
from .progress import digest
from .readers.pictures import PictureFile
from .reading_pool import read_pictures
from .store import FeatureStore, check_can_add, is_store

logger = get_logger(__name__)

_PICTURES_IN_A_FILE = 16  # a kill loses at most this much work
# This ends the fingerprint of a TIFF of several pages. A stored scene without it is of the first page alone.
_ALL_PAGES = " all-pages"


def recorded_name(extractor: str) -> str:
    """Return what a store calls an `extractor`: its Hub id, or the whole path of its folder."""
    return str(Path(extractor).resolve()) if Path(extractor).is_dir() else extractor


def ocr_for(path: Path) -> str:
    """Return the release of the package's OCR that the store at `path` began with, or else the latest.

    A store goes on with its own, so that all its features are alike.
    """
    stored = FeatureStore(path).extractors.get("text", "") if is_store(path) else ""
    return stored if can_run("text", stored) else OCR_NAME


def choose_extractors(path: Path, *, text: str | None, regions: str | None, grid: str | None) -> dict[str, str]:
    """Name the extractor of each part as a store records it. `None` leaves a part out, and `""` takes its default.

    Args:
        path: the store's folder, which need not exist yet.
        text: the name of the user's own OCR.
        regions: a detector of objects.
        grid: a vision encoder.

    Returns:
        The extractors, by the part of a scene that each makes.
    """
    extractors = {} if text is None else {"text": text or ocr_for(path)}
    for part, name in (("regions", regions), ("grid", grid)):
        if name is not None:
            extractors[part] = recorded_name(name or DEFAULT_EXTRACTORS[part])
    return extractors


def _extractors_version(extractors: Mapping[str, str]) -> str:
    """What is added to a picture's fingerprint, so that it is read again if an extractor in a local folder changes."""
    local = [stamp(Path(name)) for name in extractors.values() if Path(name).is_dir()]
    return f" {digest(local)}" if local else ""


class Extraction:
    """The work of bringing a store up to date. Making one checks the store and writes nothing.

    Args:
        pictures: those that the store is to hold.
        path: the store's folder, which need not exist yet.
        extractors: by the part of a scene that each makes.
        device: where they run; by default, on a GPU if there is one.
        workers: the processes that read on the CPU; by default, as many as the cores and the memory allow.
        ocr: the user's own, which `extractors` names as the one for `text`.
    """

    def __init__(
        self,
        pictures: Sequence[PictureFile],
        path: Path,
        extractors: Mapping[str, str],
        device: str | None = None,
        workers: int | None = None,
        ocr: OwnOCR | None = None,
    ) -> None:
        check_can_add(path, extractors)
        self.pictures, self.path, self.extractors, self.device = list(pictures), path, extractors, device
        self.workers, self.ocr = workers, ocr
        self.store = FeatureStore(path) if is_store(path) else None
        self.faults: dict[str, InputError] = {}  # by the name of each picture that could not be read
        version = _extractors_version(extractors)
        self._fingerprints = {
            picture.name: picture.fingerprint() + version + (_ALL_PAGES if picture.is_tiff_with_later_pages() else "")
            for picture in pictures
        }

    def _is_pending(self, picture: PictureFile) -> bool:
        return self.store is None or not self.store.holds(picture.name, self._fingerprints[picture.name])

    def pending(self) -> list[PictureFile]:
        """Return the pictures that the store lacks, or that have changed since."""
        return [picture for picture in self.pictures if self._is_pending(picture)]

    def load_extractors(self) -> DocumentReader:
        """Return the extractors, loaded, so that a wrong name or device fails before any picture is read."""
        from ..devices import best_device

        reader = DocumentReader(self.extractors, self.device or best_device(), ocr=self.ocr)
        reader.page_reader.describe()
        return reader

    def _read_into(self, store: FeatureStore, reader: DocumentReader, pictures: list[PictureFile]) -> None:
        extractors = reader.page_reader.describe()
        logger.info(f"Extracting {len(pictures)} of {len(self.pictures)} pictures into {self.path}: {extractors}.")
        if changed := [picture.name for picture in pictures if picture.name in store]:
            logger.info(f"{len(changed)} of them, such as {changed[0]}, differ from the store's and take their place.")
        results = read_pictures(pictures, reader, self.workers)
        bar = tqdm(results, total=len(pictures), desc="Extracting", unit="picture", position=ranks.rank(), leave=False)
        entries: list[tuple[str, str, Scene]] = []
        try:
            for picture, result in zip(pictures, bar, strict=True):
                if isinstance(result, InputError):
                    self.faults[picture.name] = result
                else:
                    entries.append((picture.name, self._fingerprints[picture.name], result))
                if len(entries) == _PICTURES_IN_A_FILE:
                    store.add(entries)
                    entries = []
        finally:  # after Ctrl-C or a worker's death too
            store.add(entries)

    def run(self) -> FeatureStore:
        """Read the pending pictures. Those that cannot be read are left in `faults`.

        Under `accelerate launch` each process takes its shard, then waits at the others' locks. That needs no process
        group, whose timeout a long extraction would pass.

        Returns:
            The store. A complete one is not written to, so it may be on a read-only disk.
        """
        if self.store is not None and not self.pending():
            return self.store
        reader = self.load_extractors()
        store = self.store = FeatureStore.open_or_create(self.path, self.extractors)
        rank, processes = ranks.rank(), ranks.world_size()
        for shard in [*range(rank, processes), *range(rank)]:
            with FileLock(self.path / f".share-{shard}.lock"):
                store.refresh()
                if pending := [picture for picture in self.pictures[shard::processes] if self._is_pending(picture)]:
                    self._read_into(store, reader, pending)
        return store


def extract(
    pictures: Sequence[PictureFile],
    path: Path,
    extractors: Mapping[str, str],
    device: str | None = None,
    workers: int | None = None,
    ocr: OwnOCR | None = None,
) -> FeatureStore:
    """Add the pictures that a store lacks, or that have changed since.

    Args:
        pictures: those that the store is to hold.
        path: the store's folder, which need not exist yet.
        extractors: such as `{"regions": "facebook/detr-resnet-50"}`.
        device: where they run; by default, on a GPU if there is one.
        workers: the processes that read on the CPU; by default, as many as the cores and the memory allow.
        ocr: the user's own, which `extractors` names as the one for `text`.

    Returns:
        The store. Pictures that cannot be read are named in an `InputError`, once the rest are in it.
    """
    extraction = Extraction(pictures, path, extractors, device, workers, ocr)
    store = extraction.run()
    if faults := list(extraction.faults.values()):
        raise unreadable_files_error(faults, path)
    return store


def unreadable_files_error(faults: Sequence[InputError], store: Path) -> InputError:
    """Word the end of an extraction or an import that had to skip files.

    Args:
        faults: one for each such file.
        store: where the other files went.

    Returns:
        The error to raise.
    """
    return InputError(
        f"{len(faults)} files could not be read. The rest are in {store}; mend these and run again."
        + list_faults(faults)
    )


def refuse_stale(store: FeatureStore, pictures: Sequence[PictureFile]) -> None:
    """Check that a store still agrees with the pictures that it was made from.

    Args:
        store: one that was found in a data set's folder.
        pictures: those of the same folder.
    """
    index = PictureIndex(store)
    current: dict[str | None, dict[str, PictureFile]] = defaultdict(dict)
    for picture in pictures:
        with suppress(InputError):  # a name that fits several is no proof of a change
            current[index.find(picture.name)][picture.fingerprint()] = picture
    remedy = "Run `viconsformer extract` into this store again."
    for name, stored in store.fingerprints().items():
        if name not in current:
            continue
        unchanged = current[name].get(stored.partition(" ")[0])  # the rest says how the picture was read
        if unchanged is None:
            raise InputError(f"{store.path}: {name} has changed since. {remedy}")
        if not stored.endswith(_ALL_PAGES) and unchanged.is_tiff_with_later_pages():
            logger.warning(f"{store.path}: it holds only the first page of {name}. {remedy}")
