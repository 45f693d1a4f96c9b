"""Questions as the Hub and `datasets` keep them: JSON Lines and Parquet, with a record for each question."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...core.errors import InputError, collected
from ...utils.files import Readable, open_text, parse_json
from .question_tables import HEADINGS, Records
from .tables import column_key

# The names that each field may have. Where a record has several, the first in the list is taken.
_NAMES = HEADINGS | {"file_name": [column_key("file_name")]}


def _names_of_fields(names: Iterable[str]) -> dict[str, str]:
    by_key = {column_key(name): name for name in names}
    found = {field: [by_key[key] for key in keys if key in by_key] for field, keys in _NAMES.items()}
    return {field: names[0] for field, names in found.items() if names}


def _numbers_as_text(value: Any) -> Any:
    if isinstance(value, list):
        return [_numbers_as_text(each) for each in value]
    return str(value) if type(value) in (int, float) else value


def _record(row: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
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
                yield f"line {number}", _record(row, _names_of_fields(row))


def parquet_records(path: Readable) -> Records:
    """Read a Parquet file of questions. Other columns, such as embedded pictures, are not loaded.

    Args:
        path: the file.

    Yields:
        Each row's place, and its record under the fields' own names.
    """
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with path.open("rb") as file:
            table = pq.ParquetFile(file)
            columns = [each for each in table.schema_arrow if not pa.types.is_struct(each.type)]
            names = _names_of_fields(each.name for each in columns if each.type not in (pa.binary(), pa.large_binary()))
            if "image_id" not in names or "question" not in names:
                raise InputError(
                    f"{path}: it needs the columns image_id and question. Pictures inside the file are not read: "
                    "save them in a folder, and put their names in image_id."
                )
            rows = table.read(columns=sorted(set(names.values()))).to_pylist()
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a whole Parquet file ({error}). Download or export it again.") from error
    for number, row in enumerate(rows, start=1):
        yield f"row {number}", _record(row, names)
