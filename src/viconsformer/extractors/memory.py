"""Remembering what was made from a picture, by the picture's content."""

import hashlib
import os
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import xxhash
from PIL import Image

from ..core.scene import Scene
from ..utils.cache import LRUCache
from . import tiff
from .pictures import PictureSource, open_frame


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
