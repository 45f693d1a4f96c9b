"""Tables as people and spreadsheets save them. Every cell stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...core.errors import InputError
from ...core.text import normalize, strip_accents
from ...utils.files import Readable, check_unpacked_size, open_text
from .cells import cell_text

_ROWS_ABOVE_HEADER = 50

Rows = Iterator[tuple[int, list[str]]]


class Table(NamedTuple):
    header: list[str]  # as typed
    rows: list[tuple[int, list[str]]]  # each with its line number, and as many cells as the header


def column_key(name: str) -> str:
    """One key for `Image ID`, `image-id` and `image_id`, and for `Câu hỏi` and `cau hoi`."""
    return re.sub(r"[\s_-]+", "", strip_accents(normalize(name)))


def _csv_rows(path: Readable, text: str, separator: str) -> Rows:
    # The blank lines at the end make a quotation mark that is never closed span lines, even in the last row.
    lines = [*io.StringIO(text, newline=""), "\n", "\n"]
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, line, width = read(lines), 1, 0
    try:
        for row in reader:
            if reader.line_num > line:  # a stray mark could have swallowed rows
                list(read(lines[line - 1 : reader.line_num], strict=True))
            if reader.line_num == len(lines) - 2 and any(row) and len(row) < width and text[-1] not in "\r\n`":
                raise InputError(f"{path}, line {line}: the last row is cut short. Add its cells, or end the line.")
            width = len(row) or width
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks of that row.") from error


def _sheet_rows(path: Readable) -> Rows:
    from openpyxl import load_workbook

    try:
        content = io.BytesIO(path.read_bytes())
        check_unpacked_size(path, sum(entry.file_size for entry in zipfile.ZipFile(content).infolist()))
        sheet = load_workbook(content, read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()  # some programs state a wrong size, and rows would be lost or made up
        rows = ((number, row) for number, row in enumerate(sheet.iter_rows(), start=1) if row)
        return iter([(number, list(map(cell_text, row))) for number, row in rows])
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
            if any(cells) and row != header and row != ["```"]:  # a table copied from a chat ends in a fence
                body.append((line, (cells + [""] * len(header))[: len(header)]))
        return Table([cell.strip() for cell in header], body)
    raise InputError(f"{path}: no header row. Start the table with {wanted}.")
