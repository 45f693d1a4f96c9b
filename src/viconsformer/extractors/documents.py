"""From pictures and documents to scenes, with a scene for every page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice

from PIL import Image

from ..core.errors import InputError
from ..core.scene import Scene
from ..utils.cache import LRUCache, scene_bytes
from .memory import content_key, read_once
from .pictures import PageOpener, PictureSource, list_pages, open_picture
from .reader import OwnOCR, SceneReader

PageLister = Callable[[], list[PageOpener]]

_PAGES_AT_ONCE = 8
_SCENES_REMEMBERED, _BYTES_OF_SCENES = 32, 512_000_000
_BYTES_OF_SHOWN_PAGES = 64_000_000  # four A4 pages; Pillow takes 4 bytes for a pixel

_shown_pages = LRUCache[Image.Image](_BYTES_OF_SHOWN_PAGES, size_of=lambda page: 4 * page.width * page.height)


class DocumentReader:
    """Reads every page of pictures and documents. A photo is a document of one page. Threads may share one.

    Args:
        extractors: by the part of a scene that each makes, such as `{"regions": "facebook/detr-resnet-50"}`.
        device: where they run.
        cores: how many it may use; by default, all.
        ocr: the user's own, to read the text with.
    """

    def __init__(
        self, extractors: Mapping[str, str], device: str = "cpu", cores: int | None = None, ocr: OwnOCR | None = None
    ) -> None:
        self.page_reader = SceneReader(extractors, device, cores, ocr)
        self._recent = LRUCache(_BYTES_OF_SCENES, size_of=scene_bytes, max_items=_SCENES_REMEMBERED)

    def read_each(self, documents: Sequence[PageLister]) -> list[Scene | InputError]:
        """Read documents, a few pages at a time.

        Args:
            documents: for each, a function that lists its pages.

        Returns:
            Each one's scene, or its error if any of its pages cannot be opened. That does not stop the others.
        """
        pages: list[list[Scene]] = [[] for _ in documents]
        faults: dict[int, InputError] = {}

        def openers() -> Iterator[tuple[int, PageOpener]]:
            for index, list_its_pages in enumerate(documents):
                try:
                    yield from ((index, opener) for opener in list_its_pages() if index not in faults)
                except InputError as error:
                    faults[index] = error

        waiting = openers()
        while batch := list(islice(waiting, max(_PAGES_AT_ONCE, 2 * self.page_reader.cores))):
            results = self.page_reader.read_each([opener for _, opener in batch])
            for (index, _), result in zip(batch, results, strict=True):
                if isinstance(result, InputError):
                    faults.setdefault(index, result)
                else:
                    pages[index].append(result)
        return [faults[index] if index in faults else _joined(scenes) for index, scenes in enumerate(pages)]

    def _read_all(self, sources: list[PictureSource]) -> list[Scene]:
        # Listing pages is quick, so a bad file is refused before any other is read.
        listed = [list_pages(source) for source in sources]
        scenes = []
        for result in self.read_each([partial(list, pages) for pages in listed]):
            if isinstance(result, InputError):
                raise result
            scenes.append(result)
        return scenes

    def __call__(self, sources: Sequence[PictureSource]) -> list[Scene]:
        """Return a scene for each of `sources`. Recent ones are remembered by their content, so each is read once."""
        return read_once(sources, self._read_all, self._recent)


def _joined(pages: list[Scene]) -> Scene:
    first, *later_pages = pages
    return first.replace(later_pages=later_pages) if later_pages else first


@lru_cache(maxsize=4)
def shared_reader(extractors: tuple[tuple[str, str], ...], device: str) -> DocumentReader:
    """Return this process's reader for `extractors`, which are pairs of a part and a name, on `device`."""
    return DocumentReader(dict(extractors), device)


def page_to_show(source: PictureSource, page: int) -> Image.Image:
    """Open a page to draw on. The last few are remembered, so further questions do not render them again.

    Args:
        source: a picture or a document.
        page: counted from 1.

    Returns:
        An upright RGB image, which the caller may change.
    """
    key = content_key(source), page
    picture = _shown_pages.get(key)
    if picture is None:
        picture = open_picture(source, page=page).copy()
        _shown_pages.put(key, picture)
    return picture.copy()
