"""Reading many pictures into a feature store, from Python."""

from pathlib import Path
from typing import TYPE_CHECKING

from .core.errors import InputError
from .core.scene_set import SceneSet
from .data import extraction
from .data.readers.arrow_rows import dataset_rows
from .data.readers.pictures import list_pictures, locate_pictures, unpack_pictures
from .data.readers.scenes import load_scenes
from .extractors.engines import can_run
from .extractors.reader import OwnOCR

if TYPE_CHECKING:
    from datasets import Dataset


def extract(
    images: "str | Path | Dataset",
    output: str | Path,
    *,
    ocr: OwnOCR | None = None,
    ocr_name: str | None = None,
    regions: str | None = None,
    grid: str | None = None,
    device: str | None = None,
) -> SceneSet:
    """Read pictures into a feature store. Those that it holds already are skipped.

    Args:
        images: a folder, a zip file, a Parquet file, a Hub data set, or a `datasets.Dataset` with an `image` column.
        output: the store's folder, which need not exist yet.
        ocr: a function from a PIL image to a `Scene`, in place of the package's OCR.
        ocr_name: what the store calls `ocr`, so that two engines' words are never mixed in it.
        regions: a detector of objects, such as `facebook/detr-resnet-50`.
        grid: a vision encoder, for patches.
        device: where the package's extractors run; by default, on a GPU if there is one.

    Returns:
        The store's scenes, as `load_scenes` gives them.

    Raises:
        InputError: if some pictures cannot be read, once the others are in the store.
    """
    if (ocr is None) != (not ocr_name) or can_run("text", ocr_name or ""):
        raise InputError('give ocr together with a name of its own, as in ocr=read, ocr_name="easyocr".')
    if isinstance(images, str | Path):
        pictures = list_pictures(locate_pictures(images))
        fault = f"{images}: no pictures. Give a folder, or a data set that has an image column."
    else:
        pictures = unpack_pictures(dataset_rows(images))
        fault = 'the data set has no pictures. If a column holds their paths, use cast_column("image", Image()).'
    if not pictures:
        raise InputError(fault)
    extractors = extraction.choose_extractors(
        Path(output), text=ocr_name or "", regions=regions or None, grid=grid or None
    )
    extraction.extract(pictures, Path(output), extractors, device, ocr=ocr)
    return load_scenes(output)
