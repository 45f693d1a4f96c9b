"""Remembering what was made from a picture, by the picture's content."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from PIL import Image

from ..core.scene import Scene
from . import tiff
from .pictures import PictureSource, open_frame

# Beside its arrays, a page comes to hold Python objects: its words, its lines and their encodings.
_BYTES_OF_A_PAGE, _BYTES_OF_A_WORD = 4000, 1000


def content_key(source: PictureSource) -> Hashable:
    """Return a value that is equal for two sources only if they hold the same picture or document."""
    if isinstance(source, Image.Image):
        pixels = content_key(np.asarray(open_frame(source)))
        content = tiff.file_content(source) if tiff.is_start_of_tiff(source) else None
        return pixels if content is None else (pixels, content_key(content))
    if isinstance(source, np.ndarray):
        return source.shape, source.dtype.str, xxhash.xxh3_128_digest(np.ascontiguousarray(source).data)
    if isinstance(source, bytes | bytearray | memoryview):
        return xxhash.xxh3_128_digest(source)
    if isinstance(source, str | os.PathLike):
        with suppress(OSError):
            if Path(source).is_file():
                with Path(source).open("rb") as file:
                    return hashlib.file_digest(file, xxhash.xxh3_128).digest()
    return object()  # it is no picture, and opening it says why


def scene_bytes(scene: Scene) -> int:
    """Return about how much memory `scene` takes, with all its pages."""
    total = 0
    for page in scene.pages:
        arrays = [page.corners, page.features, page.regions.features, page.grid.features]
        total += sum(array.nbytes for array in arrays if array is not None)
        total += _BYTES_OF_A_PAGE + _BYTES_OF_A_WORD * len(page.texts)
    return total


class LRUCache[Value]:
    """Keeps the values that were used last. Threads may share one, and a pickled one starts empty.

    Args:
        max_bytes: the most that the values take together.
        size_of: gives the bytes that one takes.
        max_items: the most values, if their number is limited too.
    """

    def __init__(self, max_bytes: int, size_of: Callable[[Value], int], max_items: int | None = None) -> None:
        self.max_bytes, self.size_of, self.max_items = max_bytes, size_of, max_items
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.max_bytes, self.size_of, self.max_items)

    def get(self, key: Hashable) -> Value | None:
        """Return the value that is kept under `key`, or `None`."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: Value) -> None:
        """Keep `value` under `key`, and forget the oldest values to make room. One that cannot fit is not kept."""
        size = self.size_of(value)
        with self._lock:
            if key in self._entries or size > self.max_bytes:
                return
            self._entries[key] = value, size
            self._bytes += size
            while self._bytes > self.max_bytes or (self.max_items and len(self._entries) > self.max_items):
                _, (_, freed) = self._entries.popitem(last=False)
                self._bytes -= freed


def read_once(
    sources: Sequence[PictureSource], read: Callable[[list[PictureSource]], list[Scene]], memory: LRUCache[Scene]
) -> list[Scene]:
    """Read only the pictures that are new.

    Args:
        sources: pictures or documents, which may repeat.
        read: gives a scene for each of some sources.
        memory: the scenes so far. The new ones are added.

    Returns:
        A scene for each of `sources`.
    """
    distinct = {id(source): source for source in sources}
    keys = {identity: content_key(source) for identity, source in distinct.items()}
    scenes = {key: scene for key in keys.values() if (scene := memory.get(key)) is not None}
    unread = {key: distinct[identity] for identity, key in keys.items() if key not in scenes}
    if unread:
        for key, scene in zip(unread, read(list(unread.values())), strict=True):
            scenes[key] = scene
            memory.put(key, scene)
    return [scenes[keys[id(source)]] for source in sources]
