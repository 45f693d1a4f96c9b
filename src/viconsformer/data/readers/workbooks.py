"""The sheets of an `.xlsx` workbook, as someone who opens it sees them."""

import io
import zipfile
from bisect import bisect_left, bisect_right
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from ...core.errors import InputError
from ...core.picture_names import is_picture_name
from ...utils.files import Readable, check_unpacked_size
from ...utils.logging import get_logger
from .cells import cell_text
from .rows import Row

logger = get_logger(__name__)

_UNKNOWN = "?"  # the text of a cell with a fault, so that it is not taken for a blank


def _is_uncalculated(reader: ExcelReader) -> bool:
    """Whether the program that saved the workbook left its formulas for a spreadsheet to work out."""
    root = ElementTree.fromstring(reader.archive.read(reader.parser.workbook_part_name))
    return any(settings.get("fullCalcOnLoad") in ("1", "true") for settings in root.iterfind("{*}calcPr"))


def _lacks_result(cell: ElementTree.Element, is_uncalculated: bool) -> bool:
    if cell.find("{*}f") is None:
        return False
    result = cell.findtext("{*}v")
    if not result:
        return cell.get("t") != "str"  # a formula may well give an empty text
    return is_uncalculated and result == "0"  # which XlsxWriter saves for every formula


def _merges_and_bare_formulas(sheet_xml: IO[bytes], is_uncalculated: bool) -> tuple[list[CellRange], list[str]]:
    """openpyxl reports these only if it holds the whole sheet in memory, with an object for every merged cell."""
    merges, formulas = [], []
    for _, element in ElementTree.iterparse(sheet_xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            merges.append(CellRange(element.attrib["ref"]))
        elif tag == "c" and _lacks_result(element, is_uncalculated):
            formulas.append(element.attrib["r"])
        elif tag == "row":
            element.clear()
    return merges, formulas


def _put(row: Row, column: int, text: str, fault: str | None = None) -> None:
    row.cells += [""] * (column + 1 - len(row.cells))
    row.cells[column] = text
    if fault:
        row.faults[column] = fault


def _filled_rows(sheet: Any, bare_formulas: list[str]) -> dict[int, Row]:
    """The rows that hold anything, by their number."""
    rows: dict[int, Row] = {}

    def row_at(number: int) -> Row:
        return rows.setdefault(number, Row(f"sheet {sheet.title!r}, row {number}", []))

    sheet.reset_dimensions()  # some programs state a wrong size, and rows would be lost or made up
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        for column, cell in enumerate(cells):
            if cell.value is None:
                continue
            try:
                text = cell.value.strip() if isinstance(cell.value, str) else cell_text(cell)
            except InputError as error:
                _put(row_at(number), column, _UNKNOWN, f"cell {cell.coordinate} {error}")
            else:
                if text:
                    _put(row_at(number), column, text)
    for coordinate in bare_formulas:
        number, column = coordinate_to_tuple(coordinate)
        fault = (
            f"cell {coordinate} holds a formula with no saved value. Open the workbook in a spreadsheet and save it."
        )
        _put(row_at(number), column - 1, _UNKNOWN, fault)
    return dict(sorted(rows.items()))


def _spread_merges(rows: dict[int, Row], merges: list[CellRange]) -> list[Row]:
    """A merged cell's value is saved in its first cell alone, but holds for all that it covers."""
    numbers = list(rows)
    width = max((len(row.cells) for row in rows.values()), default=0)
    titles = set()
    for merge in merges:
        first, first_column = rows.get(merge.min_row), merge.min_col - 1
        if first is None or first_column >= len(first.cells):
            continue
        if first_column == 0 and merge.max_col >= width > 1:
            if not is_picture_name(first.cells[0]):
                titles.add(merge.min_row)  # of the sheet or of a section, across all columns
            continue
        for number in numbers[bisect_left(numbers, merge.min_row) : bisect_right(numbers, merge.max_row)]:
            for column in range(first_column, min(merge.max_col, width)):
                _put(rows[number], column, first.cells[first_column], first.faults.get(first_column))
    return [row for number, row in rows.items() if number not in titles]


def _visible_sheets(path: Readable) -> dict[str, list[Row]]:
    content = io.BytesIO(path.read_bytes())
    check_unpacked_size(path, sum(entry.file_size for entry in zipfile.ZipFile(content).infolist()))
    reader = ExcelReader(content, read_only=True, data_only=True)
    reader.read()
    xml_names = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    is_uncalculated = _is_uncalculated(reader)
    sheets = {}
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            logger.info(f"{path}: the sheet {sheet.title!r} is hidden, and is not read.")
            continue
        with reader.archive.open(xml_names[sheet.title]) as sheet_xml:
            merges, bare_formulas = _merges_and_bare_formulas(sheet_xml, is_uncalculated)
        sheets[sheet.title] = _spread_merges(_filled_rows(sheet, bare_formulas), merges)
    return sheets


def read_sheets(path: Readable) -> dict[str, list[Row]]:
    """Read a workbook.

    Args:
        path: an `.xlsx` file.

    Returns:
        By its name, the rows of each visible sheet, less the empty ones.
    """
    try:
        return _visible_sheets(path)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets its zip and XML parsers' errors through
        raise InputError(f"{path}: not a readable workbook ({error}). Save it again as .xlsx or .csv.") from error
