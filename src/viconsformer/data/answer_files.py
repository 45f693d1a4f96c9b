"""Writing answers: for people, who open them in a spreadsheet, and for leaderboards, which want them exact."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import IO

from ..core.answer import Answer
from ..core.errors import InputError
from ..core.question import Question
from ..utils.escaping import spreadsheet_text, terminal_text
from ..utils.logging import get_logger
from .readers.predictions import AnswerFile, is_numbered_by_row, read_answer_file

logger = get_logger(__name__)

ANSWER_SUFFIXES = (".json", ".csv", ".xlsx")
_SUBMISSION_SUFFIXES = {"table": (".csv", ".tsv"), "object": (".json",), "records": (".json",), "lines": (".jsonl",)}
_HEADER = ("ID", "Answer")
_WORKBOOK_COLUMNS = {"ID": 12, "Picture": 24, "Question": 48, "Answer": 36, "Score": 8}  # with their widths


def _json_bytes(content: object) -> bytes:
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode()


def _csv_bytes(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _write_workbook(file: IO[bytes], answered: Sequence[tuple[Question, Answer]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Answers")
    sheet.freeze_panes = "A2"
    has_pages = any(answer.page for _, answer in answered)
    columns = _WORKBOOK_COLUMNS | ({"Page": 8} if has_pages else {})
    for number, width in enumerate(columns.values(), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.append(list(columns))
    for question, answer in answered:
        texts = question.id, question.picture.name, question.question, answer.text
        cells = [WriteOnlyCell(sheet, terminal_text(text)) for text in texts]  # XML cannot hold control characters
        for cell in cells:
            cell.data_type = "s"  # openpyxl would take =1+1 for a formula, and #N/A for an error
            cell.number_format = "@"  # and so would the spreadsheet, once the cell is edited
        sheet.append([*cells, round(answer.score, 4), *([answer.page] if has_pages else [])])
    book.save(file)


def write_answers(file: IO[bytes], suffix: str, answered: Sequence[tuple[Question, Answer]]) -> None:
    """Write answers in a form that is safe to open in a spreadsheet.

    Args:
        file: open for writing.
        suffix: one of `ANSWER_SUFFIXES`. A workbook also gets the picture, the question, the score and any page.
        answered: each question with its answer.
    """
    if suffix == ".xlsx":
        _write_workbook(file, answered)
    elif suffix == ".json":
        file.write(_json_bytes({question.id: answer.text for question, answer in answered}))
    else:
        rows = [(spreadsheet_text(question.id), spreadsheet_text(answer.text)) for question, answer in answered]
        file.write(_csv_bytes([_HEADER, *rows]))


class Submission:
    """A file for a leaderboard, with exact answers. Making one checks that the questions can fill it.

    Args:
        questions: those that may be answered.
        output: the file's name, whose suffix gives the layout if there is no sample.
        sample: the leaderboard's sample file, whose columns, ids and order are kept.
    """

    def __init__(self, questions: Sequence[Question], output: Path, sample: Path | None = None) -> None:
        self.template = self._plain_template(questions, output) if sample is None else self._read(sample)
        suffixes = _SUBMISSION_SUFFIXES[self.template.layout]
        if output.suffix.lower() not in suffixes:
            remedy = f"ends in {suffixes[0]}, like the sample" if sample else "ends in .json or .csv"
            raise InputError(f"{output}: for this submission, give a file name that {remedy}.")
        ids = self.template.ids
        by_id = {question.id: question for question in questions}
        if is_numbered_by_row(ids, questions):
            by_id = {str(number): question for number, question in enumerate(questions)}
        if unknown := [key for key in ids if key not in by_id]:
            raise InputError(
                f"{sample}: the id {unknown[0]!r} is not among the questions ({len(unknown)} of {len(ids)} are not). "
                "Give every file of questions that this leaderboard asks for."
            )
        self.questions = [by_id[key] for key in ids]  # one for each row
        if left_out := len(questions) - len(ids):
            logger.info(f"{sample} does not list {left_out} of the questions, so they are not answered.")

    @staticmethod
    def _read(sample: Path) -> AnswerFile:
        template = read_answer_file(sample, numbers_as_text=False)
        if not template.rows:
            raise InputError(f"{sample}: it lists no ids. Give the leaderboard's whole sample, or --submission alone.")
        return template

    @staticmethod
    def _plain_template(questions: Sequence[Question], output: Path) -> AnswerFile:
        numbers = [str(number) for number in range(len(questions))]
        ids = numbers if is_numbered_by_row(numbers, questions) else [question.id for question in questions]
        rows = [[key, ""] for key in ids]
        return AnswerFile("object" if output.suffix.lower() == ".json" else "table", rows, header=_HEADER)

    def write(self, file: IO[bytes], answers: Mapping[str, Answer]) -> None:
        """Write the submission.

        Args:
            file: open for writing.
            answers: by question id. A leaderboard wants every row, so a question without one gets an empty answer.
        """
        template = self.template
        rows = [copy(row) for row in template.rows]
        for row, question in zip(rows, self.questions, strict=True):
            text = answers[question.id].text if question.id in answers else ""
            row[template.answer_key] = [text] if isinstance(row[template.answer_key], list) else text
        if template.layout == "table":
            file.write(_csv_bytes([template.header, *rows], template.separator))
        elif template.layout == "lines":
            file.write("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode())
        else:
            file.write(_json_bytes(dict(rows) if template.layout == "object" else rows))
