"""Tables as people and spreadsheets save them. Every cell stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.files import Readable, check_unpacked_size, open_text
from ..core.text import normalize

_ROWS_ABOVE_HEADER = 50

Rows = Iterator[tuple[int, list[str]]]


class Table(NamedTuple):
    header: list[str]  # as typed
    rows: list[tuple[int, list[str]]]  # each with its line number, and as many cells as the header


def column_key(name: str) -> str:
    """One key for `Image ID`, `image-id` and `image_id`."""
    return re.sub(r"[\s_-]+", "", normalize(name))


def _csv_rows(path: Readable, text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks of that row.") from error


def _cell_text(cell: Any) -> str:
    """A cell as the sheet shows it: 0912345678, 1.50, 25,000, 50%, 8:00."""
    value, shown = cell.value, cell.number_format or ""
    if isinstance(value, time):
        return f"{value.hour:0{2 if 'hh' in shown else 1}}:{value:%M}" + (f":{value:%S}" if value.second else "")
    if isinstance(value, datetime):
        return value.strftime("%d/%m/%Y" if value.time() == time() else "%d/%m/%Y %H:%M")
    if isinstance(value, int | float) and (found := re.match(r"(#,##)?(0+)(?:\.(0+))?(%?)", shown)):
        grouped, whole, decimals, percent = (part or "" for part in found.groups())
        width = len(whole) + len(decimals) + bool(decimals)
        return f"{value * (100 if percent else 1):0{width}{',' if grouped else ''}.{len(decimals)}f}{percent}"
    return "" if value is None else str(value)


def _sheet_rows(path: Readable) -> Rows:
    from openpyxl import load_workbook

    try:
        content = io.BytesIO(path.read_bytes())
        check_unpacked_size(path, sum(entry.file_size for entry in zipfile.ZipFile(content).infolist()))
        sheet = load_workbook(content, read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()  # some programs state a wrong size, and rows would be lost or made up
        rows = ((number, row) for number, row in enumerate(sheet.iter_rows(), start=1) if row)
        return iter([(number, list(map(_cell_text, row))) for number, row in rows])
    except InputError:
        raise
    except Exception as error:  # openpyxl lets its zip and XML parsers' errors through
        raise InputError(f"{path}: not a readable workbook ({error}). Save it again as .xlsx or .csv.") from error


def _readings(path: Readable) -> list[Rows]:
    if path.name.lower().endswith(".xlsx"):
        return [_sheet_rows(path)]
    with open_text(path) as file:
        text = file.read()
    return [_csv_rows(path, text, separator) for separator in ",;\t|"]


def _header(rows: Rows, is_header: Callable[[list[str]], bool]) -> list[str] | None:
    try:
        top = islice(rows, _ROWS_ABOVE_HEADER)
        return next((row for _, row in top if is_header([column_key(cell) for cell in row])), None)
    except InputError:
        return None  # with the wrong separator, quoted cells are not valid


def read_table(path: Readable, is_header: Callable[[list[str]], bool], wanted: str) -> Table:
    """Read the rows under the first one whose `column_key`s satisfy `is_header`. `wanted` describes that row."""
    for rows in _readings(path):
        if (header := _header(rows, is_header)) is None:
            continue
        body = []
        for line, row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise InputError(
                    f"{path}, line {line}: {len(cells)} cells under {len(header)} headings. "
                    "Put quotation marks around a cell that holds the separator."
                )
            if any(cells) and row != header:
                body.append((line, (cells + [""] * len(header))[: len(header)]))
        return Table([cell.strip() for cell in header], body)
    raise InputError(f"{path}: no header row. Start the table with {wanted}.")
