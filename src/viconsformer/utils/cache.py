"""Keeping recent values in a bounded amount of memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from ..core.scene import Scene

# Beside its arrays, a page comes to hold Python objects: its words, its lines and their encodings.
_BYTES_OF_A_PAGE, _BYTES_OF_A_WORD = 4000, 1000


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
