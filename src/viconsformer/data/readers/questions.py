"""Readers of question files."""

import ast
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError, collected, located
from ...core.question import Question, plain_id
from ...core.text import split_words
from ...utils.files import Readable, check_unpacked_size, read_json
from ...utils.logging import get_logger
from .sources import QUESTION_SUFFIXES, find_splits, locate
from .tables import Table, column_key, read_table

if TYPE_CHECKING:
    from datasets import Dataset

logger = get_logger(__name__)

HIDDEN_ANSWER = "your answer"
_VIVQA_TYPES = {"0": "object", "1": "number", "2": "colour", "3": "location"}
_COLUMNS = {
    "id": ("id", "question id", "unnamed: 0"),
    "image_id": (
        "image id",
        "img id",
        "image",
        "image name",
        "file",
        "file name",
        "photo",
        "picture",
        "ảnh",
        "tên ảnh",
    ),
    "question": ("question", "questions", "câu hỏi"),
    "answer": ("answer", "answers", "label", "trả lời", "câu trả lời", "đáp án"),
    "type": ("type", "qa type", "question type", "loại"),
}
_FIELD_OF_COLUMN = {column_key(name): field for field, names in _COLUMNS.items() for name in names}
_NOT_QUESTIONS = {
    *(key for key, field in _FIELD_OF_COLUMN.items() if field != "type"),
    *map(column_key, ("stt", "no", "no.", "#", "note", "notes", "remark", "remarks", "comment", "comments", "ghi chú")),
}

Records = Iterator[tuple[str, dict[str, Any]]]  # each with the place that a message names


def _text(record: Mapping[str, Any], field: str) -> str:
    value = record.get(field)
    if not isinstance(value, str) or not split_words(value):
        found = "is missing" if value is None else f"is {value!r:.60}"
        raise InputError(f"its {field} {found}. Fill it in, or remove the record.")
    return value.strip()


def _question(record: Mapping[str, Any]) -> Question:
    answers = record.get("answers", record.get("answer"))
    answers = [] if answers is None else answers if isinstance(answers, list) else [answers]
    if not all(isinstance(answer, str) for answer in answers):
        raise InputError(f"its answers are {answers!r:.60}. Write each as a string.")
    return Question(
        id=plain_id(_text(record, "id")),
        image_id=plain_id(_text(record, "image_id")),
        question=_text(record, "question"),
        answers=tuple(answer.strip() for answer in answers if answer.strip().lower() != HIDDEN_ANSWER),
        type=str(record.get("type") or record.get("QA-type") or "").strip(),
        file_name=str(record.get("file_name") or ""),
    )


def _json_records(path: Readable) -> Records:
    content = read_json(path)
    annotations = content.get("annotations") if isinstance(content, dict) else content
    if isinstance(annotations, dict):
        annotations = [{"id": key} | value if isinstance(value, dict) else value for key, value in annotations.items()]
    if not isinstance(annotations, list):
        raise InputError(f'{path}: no "annotations". Give a file of questions, as docs/formats.md describes.')
    images = content.get("images") or {} if isinstance(content, dict) else {}
    if isinstance(images, bool):
        raise InputError(f'{path}: "images" is not a list. Give a file of questions, as docs/formats.md describes.')
    if not isinstance(images, dict):
        images = {
            plain_id(str(image.get("id"))): image.get("filename", image.get("file_name"))
            for image in images
            if isinstance(image, dict)
        }
    for number, record in enumerate(annotations, start=1):
        if not isinstance(record, dict):
            raise InputError(f"{path}, annotation {number}: found {record!r:.60}. Give an object with a question.")
        yield (
            f"annotation {number}",
            {"id": str(number - 1), "file_name": images.get(plain_id(str(record.get("image_id"))))} | record,
        )


def _questions_in(table: Table, taken: set[int]) -> dict[int, str]:
    named = {index: name for index, name in enumerate(table.header) if name and index not in taken}
    if skipped := [name for name in named.values() if column_key(name) in _NOT_QUESTIONS]:
        logger.info(f"These columns are not taken for questions: {', '.join(skipped)}.")
    asked = {index: name for index, name in named.items() if name not in skipped}
    if asked:
        logger.info(f"Each of these headings is taken for a question: {' | '.join(asked.values())}")
    return asked


def _wide_records(table: Table, image_column: int, asked: dict[int, str]) -> Records:
    """A row for each picture and a column for each question. A blank cell means "not in the picture"."""
    for row, (line, cells) in enumerate(table.rows):
        for number, (column, question) in enumerate(asked.items()):
            record = {"image_id": cells[image_column], "question": question, "answer": cells[column], "type": question}
            yield f"line {line}", record | {"id": str(row * len(asked) + number)}


def _table_records(path: Readable) -> Records:
    def is_header(keys: list[str]) -> bool:
        return "image_id" in map(_FIELD_OF_COLUMN.get, keys) and sum(map(bool, keys)) > 1

    table = read_table(path, is_header, "the headings image_id, question and answer")
    keys = [column_key(name) for name in table.header]
    columns: dict[str, int] = {}
    for field, names in _COLUMNS.items():
        for key in map(column_key, names):
            if keys.count(key) > 1:
                raise InputError(f"{path}: two columns are headed {table.header[keys.index(key)]!r}. Rename one.")
            if key in keys:
                columns.setdefault(field, keys.index(key))
    # pandas saves its index, which is ViVQA's question id, in an unnamed first column.
    unnamed = [index for index, key in enumerate(keys[: min(columns.values())]) if not key]
    if "id" not in columns and unnamed and all(cells[unnamed[-1]] for _, cells in table.rows):
        columns["id"] = unnamed[-1]
    if not columns.keys() & {"question", "answer"} and (asked := _questions_in(table, {columns["image_id"]})):
        yield from _wide_records(table, columns["image_id"], asked)
        return
    if "question" not in columns:
        raise InputError(f"{path}: no column is headed 'question'. Found: {', '.join(table.header)}.")
    for key in ("filename", "imagename", "file"):
        if key in keys and keys.index(key) != columns["image_id"]:
            columns.setdefault("file_name", keys.index(key))
    for number, (line, cells) in enumerate(table.rows):
        record: dict[str, Any] = {"id": str(number)} | {field: cells[index] for field, index in columns.items()}
        if re.fullmatch(r"""\[['"].*['"]\]""", record.get("answer", "")):  # a list, as pandas saves one
            with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
                record["answer"] = ast.literal_eval(record["answer"])
        if "imgid" in keys and "type" in record:
            record["type"] = _VIVQA_TYPES.get(plain_id(record["type"]), record["type"])
        yield f"line {line}", record


def read_question_file(path: Readable, faults: list[InputError] | None = None) -> list[Question]:
    """With `faults`, a faulty record is added to them and skipped."""
    if isinstance(path, zipfile.Path):
        check_unpacked_size(path, path.root.getinfo(path.at).file_size)
    if not path.name.lower().endswith(QUESTION_SUFFIXES):
        raise InputError(f"{path}: not a question file. Give one that ends in {', '.join(QUESTION_SUFFIXES)}.")
    questions: dict[str, Question] = {}
    for place, record in (_json_records if path.name.lower().endswith(".json") else _table_records)(path):
        try:
            question = _question(record)
            if questions.setdefault(question.id, question) is not question:
                raise InputError(f"the id {question.id!r} is used twice. Give each question its own.")
        except InputError:
            with collected(faults), located(f"{path}, {place}"):
                raise
    if not questions:
        raise InputError(f"{path}: no questions. Check that it is the right file.")
    return list(questions.values())


def read_questions(source: str | Path, split: str | None = None) -> list[Question]:
    """Read a question file, or the `split` of a folder, a zip file or a Hub data set."""
    path = locate(source)
    if path.is_file() and path.suffix.lower() != ".zip":
        return read_question_file(path)
    splits = find_splits(path)
    if split not in splits:
        raise InputError(f"{source}: give a question file, or name a split. It has: {', '.join(splits) or 'none'}.")
    return read_question_file(splits[split])


def load_questions(source: str | Path, split: str | None = None) -> "Dataset":
    """`read_questions` as a `datasets.Dataset`, whose columns are the fields of `Question`."""
    return to_dataset(read_questions(source, split))


def to_dataset(questions: Sequence[Question]) -> "Dataset":
    from datasets import Dataset, Features, List, Value

    features = {name: Value("string") for name in Question._fields} | {"answers": List(Value("string"))}
    return Dataset.from_dict(
        dict(zip(features, map(list, zip(*questions, strict=True)), strict=True)), Features(features)
    )


def has_answers(questions: Sequence[Question]) -> bool:
    return any(any(question.answers) for question in questions)


def require_answers(questions: Sequence[Question], source: object) -> None:
    unanswered = [question for question in questions if not question.answers]
    if unanswered or not has_answers(questions):
        raise InputError(
            f"{source}: question {(unanswered or questions)[0].id} has no answer. A hidden split, whose answers read "
            f"{HIDDEN_ANSWER!r}, can be predicted but not scored or trained on. Give a file with the answers."
        )
