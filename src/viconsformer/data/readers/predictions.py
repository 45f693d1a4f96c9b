"""Files of answers, as leaderboards take them: JSON `{"<id>": answer}`, or CSV with the header `ID,Answer`."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...core.errors import InputError
from ...core.question import plain_id
from ...utils.files import read_json, write_json, write_text
from .tables import column_key, read_table


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".json", ".csv") or path.is_dir():
        raise InputError(f"{path}: answers are written as JSON or CSV. Give a file name that ends in .json or .csv.")


def write_predictions(path: Path, answers: Mapping[str, str]) -> None:
    check_suffix(path)
    if path.suffix.lower() == ".json":
        write_json(path, answers)
        return
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("ID", "Answer"), *answers.items()])
    write_text(path, text.getvalue())


def _by_id(entries: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for place, key, answer in entries:
        if (key := plain_id(key)) in answers:
            raise InputError(f"{place}: the id {key!r} is used twice. Keep one answer.")
        answers[key] = answer
    return answers


def read_predictions(path: Path) -> dict[str, str]:
    if path.suffix.lower() == ".json":
        content = read_json(path)
        if not isinstance(content, dict):
            raise InputError(f'{path}: not a file of answers. Give {{"<question id>": "answer"}}.')
        for key, value in content.items():
            if not isinstance(value, str):
                raise InputError(f'{path}: {key!r} holds {value!r:.40}. Give {{"<question id>": "answer"}}.')
        return _by_id(((str(path), key, value) for key, value in content.items()))
    table = read_table(path, lambda keys: "id" in keys and "answer" in keys, "the headings ID and Answer")
    id_column, answer_column = map([column_key(name) for name in table.header].index, ("id", "answer"))
    return _by_id((f"{path}, line {line}", cells[id_column], cells[answer_column]) for line, cells in table.rows)
