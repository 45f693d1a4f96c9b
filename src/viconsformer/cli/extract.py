"""Read a folder or zip file of pictures into a feature store. Run it again to resume."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..utils.logging import get_logger
from .shared import quieten_transformers

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("images", metavar="IMAGES", help="a folder, a zip file or a Hub data set")
    parser.add_argument("--output", type=Path, required=True, metavar="STORE")
    parser.add_argument("--regions", nargs="?", const="", metavar="MODEL", help="also find objects, with DETR")
    parser.add_argument("--grid", nargs="?", const="", metavar="MODEL", help="also encode patches (default: SigLIP 2)")
    parser.add_argument("--no_text", action="store_true", help="leave out the OCR")
    parser.add_argument("--model", metavar="CHECKPOINT", help="use the extractors that this model needs")
    parser.add_argument("--device", help="cpu or cuda:N (default: a GPU if there is one)")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.extraction import extract
    from ..data.readers.pictures import list_pictures, locate_pictures
    from ..extractors.reader import DEFAULT_EXTRACTORS, extractors_for

    if not re.fullmatch(r"cpu|cuda(:\d+)?", arguments.device or "cpu"):
        raise InputError(f"--device is {arguments.device!r}. Give cpu, cuda or cuda:N.")
    pictures = list_pictures(locate_pictures(arguments.images))
    if not pictures:
        raise InputError(f"{arguments.images}: no pictures. Give a folder or a zip file that holds some.")
    asked = {"text": None if arguments.no_text else "", "regions": arguments.regions, "grid": arguments.grid}
    extractors = {part: name or DEFAULT_EXTRACTORS[part] for part, name in asked.items() if name is not None}
    extractors = {part: str(Path(name).resolve()) if Path(name).is_dir() else name for part, name in extractors.items()}
    if arguments.model or extractors.keys() - {"text"}:
        quieten_transformers()
    if arguments.model:
        from ..inference.saved_needs import saved_needs

        if asked != {"text": "", "regions": None, "grid": None}:
            raise InputError("--model chooses the extractors. Leave out --regions, --grid and --no_text.")
        extractors = extractors_for(saved_needs(arguments.model))
    if not extractors:
        raise InputError("nothing to extract. With --no_text, add --regions or --grid.")
    store = extract(pictures, arguments.output, extractors, arguments.device)
    logger.info(f"{arguments.output} holds {len(store)} pictures.")
