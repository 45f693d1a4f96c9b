"""Questions with a record for each, as JSON Lines and the Hub keep them."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...core.errors import InputError, collected
from ...utils.files import Readable, open_text, parse_json
from .question_tables import HEADINGS, Records
from .tables import column_key

# The names that each field may have. Where a record has several, the first in the list is taken.
_NAMES = HEADINGS | {"file_name": [column_key("file_name")]}


def names_of_fields(names: Iterable[str]) -> dict[str, str]:
    """Return which of a record's `names` holds each field of a question, for those that it has."""
    by_key = {column_key(name): name for name in names}
    found = {field: [by_key[key] for key in keys if key in by_key] for field, keys in _NAMES.items()}
    return {field: names[0] for field, names in found.items() if names}


def _numbers_as_text(value: Any) -> Any:
    if isinstance(value, list):
        return [_numbers_as_text(each) for each in value]
    return str(value) if type(value) in (int, float) else value


def as_record(row: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Return the fields of `row` as text, given their `names` from `names_of_fields`."""
    return {field: _numbers_as_text(row[name]) for field, name in names.items()}


def json_lines_records(path: Readable, faults: list[InputError] | None) -> Records:
    """Read a JSON Lines file of questions.

    Args:
        path: the file.
        faults: if given, a faulty line is added to them and skipped.

    Yields:
        Each line's place, and its record under the fields' own names.
    """
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if not line.strip():
                continue
            with collected(faults):
                row = parse_json(line, f"{path}, line {number}", parse_int=str, parse_float=str)
                if not isinstance(row, dict):
                    raise InputError(f"{path}, line {number}: found {row!r:.60}. Give an object with a question.")
                yield f"line {number}", as_record(row, names_of_fields(row))
