"""The answers of a `predict` that has not finished, kept so that it can go on."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import xxhash

from ..core.files import read_json, write_json


def stamp(*sources: str | Path) -> list[object]:
    """Changes if any of these files does, or a file in these folders."""
    paths = (path for source in map(Path, sources) for path in sorted([source, *source.glob("[!.]*")]))
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.is_file()]


class Progress:
    """Each part is filed under a hash of all that its answers depend on, so a changed run never gets old ones."""

    def __init__(self, folder: Path, *dependencies: object) -> None:
        self.folder, self.digest = folder, xxhash.xxh3_128_hexdigest(ascii(dependencies).encode())

    def _file(self, part: Iterable[object]) -> Path:
        return self.folder / f"{xxhash.xxh3_128_hexdigest(ascii((self.digest, part)).encode())}.json"

    def read(self, part: Iterable[object]) -> list[str] | None:
        return read_json(self._file(part)) if self._file(part).is_file() else None

    def write(self, part: Iterable[object], answers: list[str]) -> None:
        write_json(self._file(part), answers)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
