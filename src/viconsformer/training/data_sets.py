"""The entries of a recipe's `data_sets`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError, field_validator

from ..core.errors import InputError
from ..data.readers.sources import splits_named_in


class DataSet(BaseModel, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False):
    """One of several data sets that a run trains on.

    Args:
        data: as the recipe's own field.
        scenes: as the recipe's own field.
        images: as the recipe's own field.
        weight: how many times each of its training questions is seen in an epoch, on average.
        name: what its ids and scores go by. By default, the last part of `data`.
    """

    data: str
    scenes: list[str] = []
    images: str | None = None
    weight: float = Field(1.0, gt=0)
    name: str = Field("", pattern=r"^[\w-]*$")

    @field_validator("scenes", mode="before")
    @classmethod
    def _listed(cls, scenes: Any) -> Any:
        return [scenes] if isinstance(scenes, str) else scenes

    def store_beside(self, store: Path) -> Path:
        """Return where its extracted scenes go, in a run that would keep a single data set's in `store`."""
        return store.with_name(f"{store.name}-{self.name}")


def _default_name(data: str) -> str:
    path = Path(data).resolve()
    name = path.stem if path.is_file() else path.name
    if path.is_file() and splits_named_in(name):  # `menus/train.json` is the menus
        name = path.parent.name
    return re.sub(r"[^\w-]+", "-", name)


def parse_data_sets(entries: Sequence[Any]) -> list[DataSet]:
    """Check a recipe's `data_sets`.

    Args:
        entries: each a path, a Hub id, or the fields of a `DataSet`.

    Returns:
        The data sets, each with a name of its own.
    """
    by_name: dict[str, DataSet] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            data_set = DataSet.model_validate(entry if isinstance(entry, dict) else {"data": entry})
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"data set {number}, {first['loc'][0]}: {first['msg']}. See docs/training.md.") from None
        data_set.name = data_set.name or _default_name(data_set.data)
        earlier = by_name.setdefault(data_set.name.lower(), data_set)  # some disks ignore case
        if earlier is not data_set:
            raise InputError(
                f"{earlier.data} and {data_set.data} would both be named {data_set.name!r}. "
                "Give each a `name`, under `data_sets` in a recipe file."
            )
    return list(by_name.values())
