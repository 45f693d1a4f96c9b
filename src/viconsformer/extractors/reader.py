"""From pictures to scenes, through the extractors that a checkpoint or a store names."""

import threading
from collections.abc import Callable, Container, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from PIL import Image

from ..core.errors import InputError
from ..core.needs import SceneNeeds
from ..core.scene import Scene
from ..utils.logging import get_logger
from ..utils.machine import usable_cores
from .engines import OCR_NAME, can_run
from .ocr import VietnameseOCR
from .ocr.networks import NoGpuError

logger = get_logger(__name__)

DEFAULT_EXTRACTORS = {
    "text": OCR_NAME,
    "regions": "facebook/detr-resnet-50",
    "grid": "google/siglip2-base-patch16-224",
}


def extractors_for(needs: SceneNeeds, leave_out: Container[str] = ()) -> dict[str, str]:
    """The extractors that make what a model reads from raw pictures.

    Words, labels and boxes mean the same from any extractor. Features have to come from the one it was trained with.
    """
    chosen = {}
    for part, feature_size in needs.parts.items():
        if part in leave_out:
            continue
        name = needs.extractors.get(part, "")
        runs = can_run(part, name)
        if feature_size and not runs:
            raise InputError(
                f"the model reads features of {part} from {name or 'an unnamed extractor'}, which this package "
                "cannot run on pictures. Give it scenes from that extractor; `viconsformer import` reads .npy files."
            )
        chosen[part] = name if runs else DEFAULT_EXTRACTORS[part]
    return chosen


def _ocr(name: str, device: str, threads: int) -> VietnameseOCR:
    try:
        return VietnameseOCR(device, threads, name)
    except NoGpuError:
        from ..devices import torch_has

        if not torch_has(device):
            raise
    # The GPU was meant for torch's models too, and they can use it.
    logger.warning(
        f"The OCR runs on the CPU, since onnxruntime cannot use {device}. For that, install onnxruntime-gpu."
    )
    return VietnameseOCR("cpu", threads, name)


@lru_cache(maxsize=8)
def _engine(part: str, name: str, device: str, threads: int = 0) -> Any:
    if part == "text":
        return _ocr(name, device if device.startswith("cuda") else "cpu", threads)
    from .vision import GridEncoder, RegionDetector

    return (RegionDetector if part == "regions" else GridEncoder)(name, device)


class SceneReader:
    """Runs `extractors`, such as `{"text": "rapidocr-vi-2"}`, on pictures. Threads may share one."""

    def __init__(self, extractors: Mapping[str, str], device: str = "cpu", cores: int | None = None) -> None:
        self.extractors, self.device, self.cores = dict(extractors), device, cores or usable_cores()
        self._lock = threading.Lock()

    def _engines(self, ocr_threads: int) -> dict[str, Any]:
        with self._lock:
            return {
                part: _engine(part, name, self.device, ocr_threads if part == "text" else 0)
                for part, name in self.extractors.items()
            }

    def devices(self) -> dict[str, str]:
        """Load the extractors, and return the device on which each part is really read."""
        return {part: engine.device for part, engine in self._engines(1).items()}

    def describe(self) -> str:
        """Each extractor, and the device that it really runs on."""
        return ", ".join(f"{self.extractors[part]} on {device}" for part, device in self.devices().items())

    def read_each(self, openers: Sequence[Callable[[], Image.Image]]) -> list[Scene | InputError]:
        """Read a batch in threads. A picture that cannot be opened gives its error, and does not stop the rest."""
        cores = self.cores
        # A picture for each core is the fastest way, but a lone picture should have them all.
        workers = cores if 2 * len(openers) > cores and len(openers) > 1 else 1
        engines = self._engines(cores // workers)
        ocr = engines.pop("text", None)

        def start(opener: Callable[[], Image.Image]) -> tuple[Scene, dict[str, Any]] | InputError:
            try:
                picture = opener()
            except InputError as error:
                return error
            scene = Scene(width=picture.width, height=picture.height) if ocr is None else ocr(picture)
            return scene, {part: engine.prepare(picture) for part, engine in engines.items()}

        with ThreadPoolExecutor(workers) as pool:
            started = list(pool.map(start, openers))
        opened = [item for item in started if not isinstance(item, InputError)]
        found = {part: iter(engine([prepared[part] for _, prepared in opened])) for part, engine in engines.items()}
        return [
            item
            if isinstance(item, InputError)
            else item[0].replace(extractors=self.extractors, **{part: next(rest) for part, rest in found.items()})
            for item in started
        ]
