"""Reading files of answers: ours, other systems', and a leaderboard's sample."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...core.errors import InputError
from ...core.question import Question, plain_id
from ...core.text import normalize
from ...utils.escaping import from_spreadsheet_text
from ...utils.files import open_text, parse_json, read_json, write_json
from .question_records import json_lines
from .question_tables import HEADINGS
from .questions import plain_spaces
from .tables import column_key, read_tables

_ID_KEYS = HEADINGS["id"]
# Another system's file often has the reference too, as `answer`. So the names for a model's output go first.
_OUTPUT_KEYS = [
    *("prediction", "predictions", "predicted", "predictedanswer", "dudoan", "pred", "predanswer"),
    *("modelanswer", "modeloutput", "modelresponse", "response", "output", "generatedanswer", "generatedtext"),
]
_ANSWER_KEYS = [*_OUTPUT_KEYS, *HEADINGS["answer"]]
_KEYS_OF_OTHER_THINGS = {"", "score", "page", *(key for keys in HEADINGS.values() for key in keys)}
_JSON_LAYOUT = 'Give {"<question id>": "answer"}.'


class AnswerFile(NamedTuple):
    """A file of answers, with all that is needed to write another like it.

    Args:
        layout: a JSON object by id, a JSON list of records, JSON Lines, or a table.
        rows: a list of cells or a record for each answer.
        id_key: the index or the name at which a row has its id.
        answer_key: the same for its answer.
        header: a table's headings.
        separator: between a table's cells.
    """

    layout: Literal["object", "records", "lines", "table"]
    rows: list[Any]
    id_key: int | str = 0
    answer_key: int | str = 1
    header: Sequence[str] = ()
    separator: str = ","

    @property
    def ids(self) -> list[str]:
        """Each row's id."""
        return [plain_id(from_spreadsheet_text(str(row[self.id_key]))) for row in self.rows]

    @property
    def headings(self) -> dict[Any, str]:
        """Each column's name, by the index or the name at which a row has it."""
        if self.layout in ("records", "lines"):
            return {name: name for name in self.rows[0]}
        return dict(enumerate(self.header))

    @property
    def rival_headings(self) -> list[str]:
        """The columns that could hold the model's answers, if the one that is read could hold the references."""
        if column_key(self.headings.get(self.answer_key, "")) not in HEADINGS["answer"]:
            return []
        others = (name for place, name in self.headings.items() if place != self.id_key)
        return [name for name in others if column_key(name) not in _KEYS_OF_OTHER_THINGS]


def _column_of(keys: list[str], known: Sequence[str]) -> int | None:
    return next((keys.index(key) for key in known if key in keys), None)


def _id_and_answer_columns(keys: list[str]) -> tuple[int, int] | None:
    """Of just two columns, one known heading tells which is which."""
    id_column, answer_column = _column_of(keys, _ID_KEYS), _column_of(keys, _ANSWER_KEYS)
    if id_column is not None and answer_column is not None:
        return id_column, answer_column
    if len(keys) == 2 and id_column is not None:
        return id_column, 1 - id_column
    if len(keys) == 2 and answer_column is not None:
        return 1 - answer_column, answer_column
    return None


def _json_answers(path: Path, content: Any) -> AnswerFile:
    if isinstance(content, dict):
        return AnswerFile("object", [list(entry) for entry in content.items()])
    if not (isinstance(content, list) and content and isinstance(content[0], dict)):
        raise InputError(f"{path}: not a file of answers. {_JSON_LAYOUT}")
    names = list(content[0])
    columns = _id_and_answer_columns([column_key(name) for name in names])
    if columns is None:
        raise InputError(f"{path}: its first record has the keys {names!r:.200}. Give each an 'id' and a 'prediction'.")
    id_key, answer_key = (names[column] for column in columns)
    for number, record in enumerate(content, start=1):
        if not isinstance(record, dict) or id_key not in record or answer_key not in record:
            raise InputError(f"{path}, record {number}: no {id_key!r} or no {answer_key!r}. Give each record both.")
    return AnswerFile("records", content, id_key, answer_key)


def _table_answers(path: Path) -> AnswerFile:
    def is_header(keys: list[str], next_row: list[str]) -> bool:
        return _id_and_answer_columns(keys) is not None

    table, *others = read_tables(path, [is_header], "the headings ID and Answer")
    if others:
        raise InputError(f"{path}: both {table.sheet!r} and {others[0].sheet!r} hold answers. Keep one sheet.")
    id_column, answer_column = _id_and_answer_columns(table.keys) or (0, 1)
    for row in table.rows:
        if fault := row.faults.get(id_column) or row.faults.get(answer_column):
            raise InputError(f"{path}, {row.place}: {fault}")
        if not row.cells[id_column]:
            raise InputError(f"{path}, {row.place}: it has no id. Fill it in, or remove the row.")
    rows = [row.cells for row in table.rows]
    return AnswerFile("table", rows, id_column, answer_column, table.header, table.separator)


def read_answer_file(path: Path, numbers_as_text: bool = True) -> AnswerFile:
    """Read a file of answers as it is laid out.

    Args:
        path: a JSON, JSON Lines, CSV, TSV or `.xlsx` file.
        numbers_as_text: whether the numbers of a JSON file become text, spelt as they are there.

    Returns:
        Its rows, no two of which have the same id.
    """
    if path.suffix.lower() == ".jsonl":
        records = [record for _, record in json_lines(path, numbers_as_text=numbers_as_text)]
        answers = _json_answers(path, records)._replace(layout="lines")
    elif path.suffix.lower() != ".json":
        answers = _table_answers(path)
    elif numbers_as_text:
        answers = _json_answers(path, read_json(path))
    else:
        with open_text(path) as file:
            answers = _json_answers(path, parse_json(file.read(), path))
    for key, count in Counter(answers.ids).items():
        if count > 1:
            raise InputError(f"{path}: the id {key!r} is used twice. Keep one answer.")
    return answers


def read_predictions(path: Path) -> dict[str, str]:
    """Read answers.

    Args:
        path: a file in any of the layouts that `read_answer_file` reads.

    Returns:
        The answers by question id, without the marks that keep a spreadsheet from running them.
    """
    return predictions_in(read_answer_file(path), path)


def predictions_in(file: AnswerFile, path: Path) -> dict[str, str]:
    """Return what `read_predictions` does, for a `file` that has been read from `path` already."""
    is_csv = file.layout == "table" and path.suffix.lower() != ".xlsx"
    predictions = {}
    for key, row in zip(file.ids, file.rows, strict=True):
        answer = row[file.answer_key]
        if isinstance(answer, list) and len(answer) == 1:  # as some leaderboards want it
            (answer,) = answer
        if not isinstance(answer, str):
            raise InputError(f"{path}: {key!r} holds {answer!r:.40}. Give each answer as a string, even if empty.")
        predictions[key] = plain_spaces(from_spreadsheet_text(answer) if is_csv else answer)
    return predictions


def write_predictions(path: Path, answers: Mapping[str, str]) -> None:
    """Write a run's answers as JSON.

    Args:
        path: in a folder that the caller has claimed, since any file there is replaced.
        answers: by question id.
    """
    write_json(path, answers)


def is_numbered_by_row(ids: Sequence[str], questions: Sequence[Question]) -> bool:
    """Tell whether a file of answers names its questions by their position.

    Args:
        ids: those of the answers.
        questions: in the order of their file.

    Returns:
        Whether the questions have no ids of their own, and `ids` count from 0 through all of them.
    """
    has_no_ids = all(question.id.startswith(question.content_id) for question in questions)
    return has_no_ids and set(ids) == {str(number) for number in range(len(questions))}


def _fit_better_in_another_order(answers: Sequence[str], questions: Sequence[Question]) -> bool:
    """Whether some wrong answer is the reference of another question that was also answered wrongly."""
    wrong_answers, missed_references = set(), set()
    for answer, question in zip(map(normalize, answers), questions, strict=True):
        references = {normalize(reference) for reference in question.answers}
        if answer not in references:
            wrong_answers.add(answer)
            missed_references |= references
    return bool(wrong_answers & missed_references - {""})  # declining the wrong question is an ordinary mistake


def answers_to(questions: Sequence[Question], predictions: Mapping[str, str], path: Path) -> list[str]:
    """Pair questions with their answers. A question is never left out of a score, so one without is an error.

    Args:
        questions: those to be scored.
        predictions: from `read_predictions`. Answers to other questions are passed over.
        path: their file, for messages.

    Returns:
        An answer for each question, in their order.
    """
    if is_numbered_by_row(list(predictions), questions):
        answers = [predictions[str(number)] for number in range(len(questions))]
        if _fit_better_in_another_order(answers, questions):
            raise InputError(
                f"{path}: its answers are numbered by row, and some fit other rows, so the questions may have been "
                "sorted since. Run predict again without --submission, or give the questions ids that count from 0 "
                "in their first order."
            )
        return answers
    if missing := [question.id for question in questions if question.id not in predictions]:
        raise InputError(
            f"{path}: no answer to question {missing[0]} ({len(missing)} of {len(questions)} lack one). "
            "Run predict on these questions, or check the file's ids."
        )
    return [predictions[question.id] for question in questions]
