"""Read a folder or zip file of pictures and PDFs into a feature store. Run it again to resume."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..utils.logging import get_logger
from .shared import positive, quieten_transformers

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("images", metavar="IMAGES", help="a folder, a zip file, a Parquet file or a Hub data set")
    parser.add_argument("--output", type=Path, required=True, metavar="STORE")
    parser.add_argument("--regions", nargs="?", const="", metavar="MODEL", help="also find objects, with DETR")
    parser.add_argument("--grid", nargs="?", const="", metavar="MODEL", help="also encode patches (default: SigLIP 2)")
    parser.add_argument("--no_text", action="store_true", help="leave out the OCR")
    parser.add_argument("--model", metavar="CHECKPOINT", help="use the extractors that this model needs")
    parser.add_argument("--device", help="cpu or cuda:N (default: a GPU if there is one)")
    parser.add_argument("--workers", type=positive, help="processes that read (default: one a core, if memory allows)")


def _chosen_extractors(arguments: Namespace) -> dict[str, str]:
    from ..data.extraction import choose_extractors, ocr_for
    from ..data.store import is_store
    from ..extractors.reader import extractors_for

    has_vision = arguments.regions is not None or arguments.grid is not None
    if arguments.model or has_vision:
        quieten_transformers()
    if arguments.model:
        from ..inference.saved_needs import saved_needs

        if has_vision or arguments.no_text:
            raise InputError("--model chooses the extractors. Leave out --regions, --grid and --no_text.")
        needs = saved_needs(arguments.model)
        keeps_ocr_of_store = needs.text and not needs.scene_feature_size and is_store(arguments.output)
        return extractors_for(needs) | ({"text": ocr_for(arguments.output)} if keeps_ocr_of_store else {})
    # An option without a value gives "", which stands for the default extractor.
    text = None if arguments.no_text else ""
    return choose_extractors(arguments.output, text=text, regions=arguments.regions, grid=arguments.grid)


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.extraction import extract
    from ..data.readers.pictures import list_pictures, locate_pictures

    if not re.fullmatch(r"cpu|cuda(:\d+)?", arguments.device or "cpu"):
        raise InputError(f"--device is {arguments.device!r}. Give cpu, cuda or cuda:N.")
    extractors = _chosen_extractors(arguments)
    if not extractors:
        raise InputError("nothing to extract. With --no_text, add --regions or --grid.")
    pictures = list_pictures(locate_pictures(arguments.images))
    if not pictures:
        raise InputError(f"{arguments.images}: no pictures. Give a folder or a zip file that holds some.")
    store = extract(pictures, arguments.output, extractors, arguments.device, arguments.workers)
    logger.info(f"{arguments.output} holds {len(store)} pictures.")
