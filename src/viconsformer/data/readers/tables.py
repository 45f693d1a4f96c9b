"""Tables as people and spreadsheets save them. Every cell stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from ...core.errors import InputError, located
from ...core.picture_names import is_picture_name
from ...core.text import normalize, strip_accents
from ...utils.files import Readable, open_text
from ...utils.logging import get_logger
from .rows import Row

logger = get_logger(__name__)

_ROWS_ABOVE_HEADER = 50
_SEPARATORS = ",;\t|"

HeaderTest = Callable[[list[str], list[str]], bool]  # given a row's `column_key`s, and the cells of the next row


class Table(NamedTuple):
    """The rows of a CSV file, or of one sheet.

    Args:
        header: each column's heading, as typed.
        groups: for each column, the heading above its own if the header has two rows; otherwise empty.
        rows: each with as many cells as the header.
        sheet: its name in a workbook.
        separator: between the cells of a CSV file.
    """

    header: list[str]
    groups: list[str]
    rows: list[Row]
    sheet: str = ""
    separator: str = ","

    @property
    def keys(self) -> list[str]:
        """The `column_key` of each heading."""
        return _keys(self.header)


def column_key(name: str) -> str:
    """Return one key for the headings `Image ID`, `image-id` and `image_id:`, and for `Câu hỏi` and `cau hoi`."""
    return re.sub(r"[\s_-]+", "", strip_accents(normalize(name))).strip(":*")


def _keys(cells: list[str]) -> list[str]:
    return [column_key(cell) for cell in cells]


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _csv_rows(path: Readable, text: str, separator: str) -> Iterator[Row]:
    # The blank lines at the end make a quotation mark that is never closed span lines, even in the last row.
    lines = [*io.StringIO(text, newline=""), "\n", "\n"]
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, line, width = read(lines), 1, 0
    try:
        for cells in reader:
            if reader.line_num > line:  # a stray mark could have swallowed rows
                list(read(lines[line - 1 : reader.line_num], strict=True))
            is_unended = reader.line_num == len(lines) - 2 and text[-1] not in "\r\n`"
            if is_unended and any(cells) and len(cells) < width:
                raise InputError(f"{path}, line {line}: the last row is cut short. Add its cells, or end the line.")
            width = len(cells) or width
            row = Row(f"line {line}", [cell.strip() for cell in cells])
            if any(row.cells) and row.cells != ["```"]:  # a table copied from a chat ends in a fence
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check the quotation marks of that row.") from error


def _top_rows(rows: Iterator[Row]) -> tuple[list[Row], InputError | None]:
    """The rows in which to look for a header, up to any fault. With the wrong separator, quoted cells are faults."""
    top: list[Row] = []
    try:
        for row in islice(rows, _ROWS_ABOVE_HEADER):
            top.append(row)
    except InputError as error:
        return top, error
    return top, None


def _spans_columns(upper: list[str], lower: list[str]) -> bool:
    """Whether a heading of `upper` stands over several of `lower`. A CSV file has it once, and then blanks."""
    upper = _padded(upper, len(lower))
    for column in range(1, len(lower)):
        is_continued = upper[column - 1] and upper[column] in ("", upper[column - 1])
        if is_continued and lower[column] not in ("", lower[column - 1]):
            return True
    return False


def _two_row_header(upper: list[str], lower: list[str]) -> tuple[list[str], list[str]]:
    """Each column's own heading, and that of its group."""
    width = max(len(upper), len(lower))
    header, groups, group = [], [], ""
    for above, below in zip(_padded(upper, width), _padded(lower, width), strict=True):
        heading = below or above
        group = "" if heading == above else above or group
        header.append(heading)
        groups.append(group)
    return header, groups


def _find_header(top: list[Row], is_header: HeaderTest) -> tuple[Table, int] | None:
    """An empty table with the header that `top` holds, and the index of the first row under it."""
    cells = [*(row.cells for row in top), [], []]
    index = next((index for index in range(len(top)) if is_header(_keys(cells[index]), cells[index + 1])), None)
    if index is None:
        return None
    found, below = cells[index], cells[index + 1]
    if _spans_columns(found, below):
        header, groups = _two_row_header(found, below)
        if is_header(_keys(header), cells[index + 2]) and not any(map(is_picture_name, below)):
            return Table(header, groups, []), index + 2
    headings = [cell for cell in found if cell]
    above = cells[index - 1] if index else []
    is_merged_downwards = any(upper and upper == lower for upper, lower in zip(above, found, strict=False))
    if (is_merged_downwards or len(set(headings)) < len(headings)) and _spans_columns(above, found):
        return Table(*_two_row_header(above, found), []), index + 1
    return Table(found, [""] * len(found), []), index + 1


def _without_repeated_columns(table: Table) -> Table:
    """Cells that are merged sideways give the same column twice. The second loses its heading, and is not read."""
    header = list(table.header)
    for column in range(1, len(header)):
        is_repeated = table.header[column] == table.header[column - 1]
        if is_repeated and all(row.cells[column] in ("", row.cells[column - 1]) for row in table.rows):
            header[column] = ""
    return table._replace(header=header)


def _table(path: Readable, rows: Iterator[Row], is_header: HeaderTest, is_csv: bool) -> Table | None:
    top, fault = _top_rows(rows)
    if (found := _find_header(top, is_header)) is None:
        return None
    if fault:
        raise fault
    table, start = found
    header_row, width = top[start - 1], len(table.header)
    with located(f"{path}, {header_row.place}"):
        for column in header_row.faults:
            header_row.value(column)
    notes = []
    for row in chain(top[start:], rows):
        if is_csv and any(row.cells[width:]):
            raise InputError(
                f"{path}, {row.place}: {len(row.cells)} cells under {width} headings. "
                "Put quotation marks around a cell that holds the separator."
            )
        cells = _padded(row.cells, width)
        if any(row.cells[width:]):
            notes.append(row.place)
        if any(cells) and row.cells != header_row.cells:  # tables that were joined repeat it
            table.rows.append(Row(row.place, cells, row.faults))
    if notes:
        logger.info(f"{path}, {notes[0]}: cells to the right of the last heading are not read ({len(notes)} rows).")
    return _without_repeated_columns(table)


def _csv_tables(path: Readable, header_tests: Sequence[HeaderTest]) -> list[Table]:
    with open_text(path) as file:
        text = file.read()
    for is_header in header_tests:
        for separator in _SEPARATORS:
            if table := _table(path, _csv_rows(path, text, separator), is_header, is_csv=True):
                return [table._replace(separator=separator)]
    return []


def _workbook_tables(path: Readable, header_tests: Sequence[HeaderTest]) -> list[Table]:
    from .workbooks import read_sheets  # openpyxl takes a moment to import

    tables = []
    for sheet, rows in read_sheets(path).items():
        attempts = (_table(path, iter(rows), is_header, is_csv=False) for is_header in header_tests)
        if table := next(filter(None, attempts), None):
            tables.append(table._replace(sheet=sheet))
        elif rows and all(len(row.cells) > 1 and any(map(is_picture_name, row.cells)) for row in rows):
            raise InputError(f"{path}: the sheet {sheet!r} lists pictures, but has no header row. Add one, or hide it.")
        elif rows:
            logger.info(f"{path}: the sheet {sheet!r} has no header row, and is not read.")
    return tables


def read_tables(path: Readable, header_tests: Sequence[HeaderTest], wanted: str) -> list[Table]:
    """Read a CSV file with any usual separator, or every visible sheet of a workbook.

    Args:
        path: the file. Any that does not end in `.xlsx` is read as CSV.
        header_tests: ways to know the header row, the surest first. What stands above it is passed over.
        wanted: describes that row, for the message if there is none.

    Returns:
        One table, or one for each sheet that has a header.
    """
    read = _workbook_tables if path.name.lower().endswith(".xlsx") else _csv_tables
    tables = read(path, header_tests)
    if not tables:
        raise InputError(f"{path}: no header row. Start the table with {wanted}.")
    return tables
