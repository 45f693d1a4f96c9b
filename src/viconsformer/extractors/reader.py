"""From pictures to scenes, through the extractors that a checkpoint or a store names."""

import threading
from collections.abc import Callable, Container, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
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

OwnOCR = Callable[[Image.Image], Scene]

DEFAULT_EXTRACTORS = {
    "text": OCR_NAME,
    "regions": "facebook/detr-resnet-50",
    "grid": "google/siglip2-base-patch16-224",
}


@cache
def _warn_of_other_ocr(name: str) -> None:
    logger.warning(
        f"The model was trained on the words of {name}, and pictures are read with {OCR_NAME}, so it may answer "
        "worse. Give it that engine's scenes, or in Python that engine itself as ocr=..."
    )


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
        if part == "text" and name and not runs:
            _warn_of_other_ocr(name)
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


class _OwnEngine:
    """The user's OCR. It gets one picture at a time, since few engines are safe to share among threads."""

    device = "its own device"

    def __init__(self, ocr: OwnOCR) -> None:
        if not callable(ocr):
            raise InputError(f"ocr is {ocr!r:.60}. Give a function from a PIL image to a Scene.")
        self.ocr = ocr
        self._lock = threading.Lock()

    def __call__(self, picture: Image.Image) -> Scene:
        with self._lock:
            scene = self.ocr(picture)
        if not isinstance(scene, Scene):
            raise InputError(f"the ocr returned {scene!r:.60}. Return Scene(texts, boxes, width=..., height=...).")
        # Answers give their boxes in the picture's pixels, even if the engine read a smaller copy.
        boxes = scene.corners * picture.size if scene.has_boxes else None
        return scene.replace(boxes=boxes, width=picture.width, height=picture.height)


class SceneReader:
    """Runs extractors on pictures. Threads may share one.

    Args:
        extractors: such as `{"text": "rapidocr-vi-2"}`.
        device: where they run.
        cores: how many it may use; by default, all.
        ocr: the user's own, to read the text with. Any name that `extractors` has for it is only recorded.
    """

    def __init__(
        self, extractors: Mapping[str, str], device: str = "cpu", cores: int | None = None, ocr: OwnOCR | None = None
    ) -> None:
        self.extractors, self.device, self.cores = dict(extractors), device, cores or usable_cores()
        self.ocr = ocr
        self._own_engines = {} if ocr is None else {"text": _OwnEngine(ocr)}
        self._lock = threading.Lock()

    def _engines(self, ocr_threads: int) -> dict[str, Any]:
        with self._lock:
            return self._own_engines | {
                part: _engine(part, name, self.device, ocr_threads if part == "text" else 0)
                for part, name in self.extractors.items()
                if part not in self._own_engines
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
