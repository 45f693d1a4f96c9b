"""A split that is kept in several Parquet files, such as `train-00000-of-00003.parquet`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import InputError
from ...utils.files import Readable

_NUMBER = re.compile(r"-(\d+)-of-(\d+)(?:-[0-9a-f]+)?(?=\.parquet$)")  # older uploads end in a hash


@dataclass(frozen=True)
class Shards:
    """All the files of one split.

    Args:
        files: in order.
    """

    files: tuple[Readable, ...]

    @property
    def name(self) -> str:
        """Their name, with `*` for the number."""
        return _NUMBER.sub("-*", self.files[0].name)

    def __str__(self) -> str:
        return _NUMBER.sub("-*", str(self.files[0]))


QuestionFile = Readable | Shards


def files_of(file: QuestionFile) -> tuple[Readable, ...]:
    """Return the shards of `file`, or else that one file."""
    return file.files if isinstance(file, Shards) else (file,)


def join_shards(files: Sequence[Readable]) -> list[QuestionFile]:
    """Put the shards of each split together.

    Args:
        files: any files.

    Returns:
        Those that are no shards, and then the `Shards`. A missing shard is an `InputError`.
    """
    joined: list[QuestionFile] = []
    groups: dict[tuple[str, int], list[Readable]] = {}
    for file in sorted(files, key=str):
        if numbered := _NUMBER.search(file.name):
            groups.setdefault((_NUMBER.sub("-*", str(file)), int(numbered[2])), []).append(file)
        else:
            joined.append(file)
    for (name, count), found in groups.items():
        if len(found) != count:
            raise InputError(f"{name}: there are {len(found)} of its {count} shards. Download the split again.")
        joined.append(Shards(tuple(found)))
    return joined
