"""Questions in a table: a row for each question, or a row for each picture and a column for each question."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...core.errors import InputError, collected, located
from ...core.picture_names import PictureName, is_picture_name
from ...core.question import plain_id
from ...utils.files import Readable
from ...utils.logging import get_logger
from ..spelling import csv_answer
from .rows import Row
from .sources import splits_named_in
from .tables import Table, column_key, read_tables

logger = get_logger(__name__)

Records = Iterator[tuple[str, dict[str, Any]]]  # each with the place that a message names


def _keys(headings: str) -> list[str]:
    return [column_key(heading) for heading in headings.split(",")]


# Where a table has several headings of one field, the first in its list is taken.
HEADINGS = {
    "id": _keys("id, question id, qid, mã câu hỏi, unnamed: 0"),
    "image_id": _keys(
        "image id, img id, image, image name, file, file name, photo, picture, ảnh, tên ảnh, photo id, mã ảnh, id ảnh,"
        "img, img name, images, photos, image file, hình ảnh, hình, tên hình, tên hình ảnh, tên file, tên tệp, tệp,"
        "file ảnh, tên file ảnh, image path, img path, file path, path, đường dẫn, đường dẫn ảnh"
    ),
    "question": _keys("question, questions, câu hỏi, hỏi, nội dung câu hỏi"),
    "answer": _keys("answer, answers, label, trả lời, câu trả lời, đáp án, đáp"),
    "type": _keys("type, qa type, question type, loại, loại câu hỏi"),
}
_FILE_HEADINGS = _keys("file name, image name, file")
_NOT_QUESTIONS = {
    *HEADINGS["id"],
    *HEADINGS["image_id"],
    *_keys("stt, số thứ tự, no, no., #, note, notes, remark, remarks, comment, comments, ghi chú"),
}
_TOTALS = _keys("total, grand total, sum, tổng, tổng cộng, tổng số, cộng")
_VIVQA_TYPES = {"0": "object", "1": "number", "2": "colour", "3": "location"}
_NUMBERED_ID = re.compile(r"[^\s\d]*\d\S*")
_PYTHON_LIST = re.compile(r"""\[['"].*['"]\]""")  # as pandas saves several answers


def _has_picture_heading(keys: list[str], next_row: list[str]) -> bool:
    return not set(keys).isdisjoint(HEADINGS["image_id"]) and len(set(keys) - {""}) > 1


def _stands_above_a_picture(keys: list[str], next_row: list[str]) -> bool:
    """Whatever its heading, a column of file names holds the pictures."""
    has_pictures = any(key and is_picture_name(cell) for key, cell in zip(keys, next_row, strict=False))
    return has_pictures and len(set(keys) - {""}) > 1 and not any(map(is_picture_name, keys))


def _has_picture_heading_above_a_picture(keys: list[str], next_row: list[str]) -> bool:
    """A line above the table, such as `Path: D:/anh`, has such a heading too."""
    return _has_picture_heading(keys, next_row) and _stands_above_a_picture(keys, next_row)


def _columns(table: Table) -> dict[str, int]:
    """The index of each field's column."""
    keys = table.keys
    columns: dict[str, int] = {}
    for field, headings in HEADINGS.items():
        for key in headings:
            if keys.count(key) > 1:
                raise InputError(f"two columns are headed {table.header[keys.index(key)]!r}. Rename one.")
            if key in keys:
                columns.setdefault(field, keys.index(key))
    if "image_id" not in columns:
        columns["image_id"] = next(index for index, cell in enumerate(table.rows[0].cells) if is_picture_name(cell))
    # pandas saves its index, which is ViVQA's question id, in an unnamed first column.
    unnamed = [index for index, key in enumerate(keys[: min(columns.values())]) if not key]
    if "id" not in columns and unnamed and all(row.cells[unnamed[-1]] for row in table.rows):
        columns["id"] = unnamed[-1]
    return columns


def names_the_file(image_id: str, text: str) -> bool:
    """Return whether `text`, from a second column about a picture, is the file that goes with its `image_id`."""
    is_same_file = PictureName.parse(text).key == PictureName.parse(image_id).key
    return is_picture_name(text) and (is_same_file or not is_picture_name(image_id))


def _file_column(table: Table, image_column: int) -> int | None:
    """A second column about the picture, if it names the file that goes with the id."""
    others = {key: index for index, key in enumerate(table.keys) if index != image_column}
    for key in _FILE_HEADINGS:
        if key in others:
            return others[key]
    for index in (others[key] for key in HEADINGS["image_id"] if key in others):
        if all(names_the_file(row.cells[image_column], row.cells[index]) for row in table.rows):
            return index
    return None


def _questions_in_header(table: Table, image_column: int) -> dict[int, str]:
    """By column. Under the group `Người nhận`, the heading `Tên?` asks `Người nhận Tên?`."""
    named = {index: name for index, name in enumerate(table.header) if name and index != image_column}
    skipped = [name for name in named.values() if column_key(name) in _NOT_QUESTIONS]
    if skipped:
        logger.info(f"These columns are not taken for questions: {', '.join(skipped)}.")
    # A group that is headed `Câu hỏi` only says what its columns are.
    groups = ["" if column_key(group) in HEADINGS["question"] + HEADINGS["answer"] else group for group in table.groups]
    questions = {index: f"{groups[index]} {name}".strip() for index, name in named.items() if name not in skipped}
    if questions:
        logger.info(f"Each of these headings is taken for a question: {' | '.join(questions.values())}")
    return questions


def _layouts(table: Table) -> list[tuple[dict[str, int], dict[str, str]]]:
    """For each question that a row holds: the columns of its fields, and the fields that the header gives."""
    columns = _columns(table)
    picture = {"image_id": columns["image_id"]}
    if (file_column := _file_column(table, columns["image_id"])) is not None:
        picture["file_name"] = file_column
    if "question" in columns:
        return [(columns | picture, {})]
    questions = {} if "answer" in columns else _questions_in_header(table, columns["image_id"])
    if not questions:
        raise InputError(f"no column is headed 'question'. Found: {', '.join(table.header)}.")
    return [(picture | {"answer": index}, {"question": text, "type": text}) for index, text in questions.items()]


def _without_guides(tables: list[Table], path: Readable) -> list[Table]:
    """A sheet that explains the columns names the pictures' one too, but has neither files nor ids under that word."""
    listing_files = [table for table in tables if any(map(is_picture_name, table.rows[0].cells))]
    kept = []
    for table in tables:
        is_doubtful = listing_files and all(table.keys != other.keys for other in listing_files)
        columns = [index for index, key in enumerate(table.keys) if key in HEADINGS["image_id"]]
        cells = (row.cells[index] for row in table.rows for index in columns)
        if is_doubtful and not any(is_picture_name(cell) or _NUMBERED_ID.fullmatch(cell) for cell in cells):
            logger.info(f"{path}: the sheet {table.sheet!r} lists no pictures, and is not read.")
        else:
            kept.append(table)
    return kept


def _without_total(rows: list[Row], image_column: int) -> list[Row]:
    """A last row that sums the columns is about no picture."""
    last = rows[-1]
    label = next(cell for cell in last.cells if cell)
    if column_key(label) in _TOTALS and last.cells[image_column] in ("", label):
        logger.info(f"The last row, {label!r}, is taken for a total and is not read.")
        return rows[:-1]
    return rows


def _record(row: Row, columns: dict[str, int], is_vivqa: bool) -> dict[str, Any]:
    record: dict[str, Any] = {field: row.value(index) for field, index in columns.items()}
    if _PYTHON_LIST.fullmatch(record.get("answer", "")):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            record["answer"] = ast.literal_eval(record["answer"])
    if is_vivqa and "type" in record:
        record["type"] = _VIVQA_TYPES.get(plain_id(record["type"]), record["type"])
    return record


def table_records(path: Readable, faults: list[InputError] | None) -> Records:
    """Read the questions of a CSV file, or of all the visible sheets of a workbook.

    Args:
        path: the file.
        faults: if given, a faulty cell is added to them, and its question is skipped.

    Yields:
        Each question's place in the file, and its fields.
    """
    header_tests = [_has_picture_heading_above_a_picture, _has_picture_heading, _stands_above_a_picture]
    tables = [
        table for table in read_tables(path, header_tests, "the headings image, question and answer") if table.rows
    ]
    tables = _without_guides(tables, path)
    # Beside a sheet named `test`, one with any other name is for training.
    splits = {split: table.sheet for table in tables for split in splits_named_in(table.sheet) or ["train"]}
    if len(set(splits.values())) > 1:
        raise InputError(
            f"{path}: the sheets {' and '.join(map(repr, splits.values()))} look like splits, which must not be mixed. "
            "Save each as a file with its split's name, and give their folder; or rename the sheets."
        )
    for table in tables:
        with located(f"{path}, sheet {table.sheet!r}" if table.sheet else path):
            layouts = _layouts(table)
        is_vivqa = "imgid" in table.keys
        for row in _without_total(table.rows, _columns(table)["image_id"]):
            for columns, from_header in layouts:
                record = None
                with collected(faults), located(f"{path}, {row.place}"):
                    record = _record(row, columns, is_vivqa) | from_header
                if record:
                    if not table.sheet and isinstance(record.get("answer"), str):
                        record["answer"] = csv_answer(record["answer"])
                    yield row.place, record
