"""Questions with a record for each, as JSON Lines and the Hub keep them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import isnan
from typing import Any

from ...core.errors import InputError, collected
from ...utils.files import Readable, open_text, parse_json
from .question_tables import HEADINGS, Records, names_the_file
from .tables import column_key

# The names that each field may have. Where a record has several, the first in the list is taken.
_NAMES = HEADINGS | {field: [column_key(field)] for field in ("file_name", "answers")}


@lru_cache(maxsize=64)
def names_of_fields(names: tuple[str, ...]) -> Mapping[str, list[str]]:
    """Return those of a record's `names` that may hold each field of a question, the likeliest first."""
    by_key = {column_key(name): name for name in names}
    found = {field: [by_key[key] for key in keys if key in by_key] for field, keys in _NAMES.items()}
    return {field: names for field, names in found.items() if names}


def _as_text(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_text(each) for each in value]
    if isinstance(value, dict) and value.keys() == {"bytes", "path"}:  # how `datasets` writes a picture
        return value["path"]
    if type(value) is float:  # pandas makes floats of a column with gaps, and writes a gap as NaN
        return None if isnan(value) else str(value).removesuffix(".0")
    return str(value) if type(value) is int else value


def as_record(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of a question that `row` has, as text and under their own names."""
    names = names_of_fields(tuple(row))
    record = {field: _as_text(row[first]) for field, (first, *_) in names.items()}
    if not record.get("file_name"):
        # Beside an `image_id`, an `image` names the file, since picture 5 may be 7.jpg.
        others = (_as_text(row[name]) for name in names.get("image_id", [])[1:])
        files = (text for text in others if isinstance(text, str) and names_the_file(str(record["image_id"]), text))
        if file_name := next(files, None):
            record["file_name"] = file_name
    return record


def json_lines(
    path: Readable, faults: list[InputError] | None = None, numbers_as_text: bool = True
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Read a JSON Lines file of objects.

    Args:
        path: the file.
        faults: if given, a faulty line is added to them and skipped.
        numbers_as_text: whether numbers become text, spelt as they are there.

    Yields:
        Each line's place, and its object.
    """
    options = {"parse_int": str, "parse_float": str} if numbers_as_text else {}
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if not line.strip():
                continue
            with collected(faults):
                place = f"{path}, line {number}"
                if line.strip() in ("[", "{"):
                    raise InputError(
                        f"{place}: this is indented JSON. Write one object a line, or name the file .json."
                    )
                row = parse_json(line, place, **options)
                if not isinstance(row, dict):
                    raise InputError(f"{place}: found {row!r:.60}. Write one object a line.")
                yield f"line {number}", row


def json_lines_records(path: Readable, faults: list[InputError] | None) -> Records:
    """Yield the place and the question's record of each line of `path`. `faults` is as for `json_lines`."""
    for place, row in json_lines(path, faults):
        yield place, as_record(row)
