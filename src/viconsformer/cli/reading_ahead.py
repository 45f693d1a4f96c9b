"""Reading a photo while torch and the model load, which takes several seconds of one core."""

import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ..core.needs import SceneNeeds
from ..core.scene import Scene
from ..extractors.documents import DocumentReader
from ..extractors.pictures import PageOpener
from ..extractors.reader import extractors_for
from ..utils.starters import STARTERS, starter_path


def _local_extractors(model: str) -> dict[str, str]:
    """Those that a starter or a folder needs, found without transformers. Loading the model reports any fault."""
    folder = starter_path(model) if model in STARTERS else Path(model)
    try:
        settings = json.loads((folder / "processor_config.json").read_bytes())
        return extractors_for(SceneNeeds(**settings["needs"]))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def start_reading(pages: list[PageOpener], model: str) -> Future[list[Scene]] | None:
    """Start the OCR on the CPU, if that is all that `model` needs and there is one page. A GPU would start later."""
    extractors = _local_extractors(model)
    if len(pages) != 1 or extractors.keys() != {"text"}:
        return None
    picture, reader = pages[0](), DocumentReader(extractors)
    pool = ThreadPoolExecutor(1)
    reading = pool.submit(reader, [picture])
    pool.shutdown(wait=False)
    return reading
