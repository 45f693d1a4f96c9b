"""Readers of question files."""

import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError, collected, located
from ...core.question import Question, plain_id, question_words
from ...core.scene_set import SceneSet
from ...core.text import split_words
from ...utils.files import Readable, check_unpacked_size, read_json
from ..spelling import SheetNumber, spell_like_pictures
from .question_records import as_record, json_lines_records
from .question_tables import Records, table_records
from .shards import QuestionFile, Shards, files_of
from .sources import QUESTION_SUFFIXES, find_splits, is_single_file, locate

if TYPE_CHECKING:
    from datasets import Dataset

HIDDEN_ANSWER = "your answer"


def _text(record: Mapping[str, Any], field: str) -> str:
    value = record.get(field)
    if not isinstance(value, str) or not split_words(value):
        found = "is missing" if value is None else f"is {value!r:.60}"
        raise InputError(f"its {field} {found}. Fill it in, or remove the record.")
    return value.strip()


def plain_spaces(text: str) -> str:
    """Return `text` trimmed, with ordinary spaces for the no-break ones that come with pasting from a page."""
    return text.replace("\u00a0", " ").replace("\u202f", " ").strip()


def _answers(record: Mapping[str, Any]) -> tuple[str, ...]:
    given = record.get("answers")
    if given is None or given == []:
        given = record.get("answer")
    if given is None:
        return ()
    if isinstance(given, SheetNumber):
        return (given,)
    answers = given if isinstance(given, list) else [given]
    if not all(isinstance(answer, str) for answer in answers):
        raise InputError(f"its answers are {answers!r:.60}. Write each as a string.")
    return tuple(answer for answer in map(plain_spaces, answers) if answer.lower() != HIDDEN_ANSWER)


def _question(record: Mapping[str, Any]) -> Question:
    """Its id is empty if the record has none."""
    return Question(
        id=plain_id(_text(record, "id")) if "id" in record else "",
        image_id=plain_id(_text(record, "image_id")),
        question=plain_spaces(_text(record, "question")),
        answers=_answers(record),
        type=plain_spaces(str(record.get("type") or "")),
        file_name=str(record.get("file_name") or ""),
    )


def _file_names(path: Readable, images: Any) -> dict[str, Any]:
    """Each picture's file by its id, from the `images` of a JSON file."""
    if isinstance(images, dict):
        return images
    if isinstance(images, bool):
        raise InputError(f'{path}: "images" is not a list. Give a file of questions, as docs/formats.md describes.')
    entries = [image for image in images if isinstance(image, dict)]
    return {plain_id(str(image.get("id"))): image.get("filename", image.get("file_name")) for image in entries}


def _json_records(path: Readable) -> Records:
    content = read_json(path)
    if not isinstance(content, dict):
        content = {"annotations": content}
    annotations = content.get("annotations")
    if isinstance(annotations, dict):
        annotations = [{"id": key} | value if isinstance(value, dict) else value for key, value in annotations.items()]
    if not isinstance(annotations, list):
        raise InputError(f'{path}: no "annotations". Give a file of questions, as docs/formats.md describes.')
    file_names = _file_names(path, content.get("images") or {})
    for number, record in enumerate(annotations, start=1):
        if not isinstance(record, dict):
            raise InputError(f"{path}, annotation {number}: found {record!r:.60}. Give an object with a question.")
        fields = as_record(record)
        yield f"annotation {number}", {"file_name": file_names.get(plain_id(str(fields.get("image_id"))))} | fields


def _records(path: QuestionFile, faults: list[InputError] | None) -> Records:
    name = path.name.lower()
    if isinstance(path, Shards) or name.endswith(".parquet"):
        from .arrow_rows import parquet_rows, question_records

        return question_records(parquet_rows(path))
    if name.endswith(".json"):
        return _json_records(path)
    if name.endswith(".jsonl"):
        return json_lines_records(path, faults)
    return table_records(path, faults)


def read_question_file(path: QuestionFile, faults: list[InputError] | None = None) -> list[Question]:
    """Read one file of questions.

    Args:
        path: a JSON, JSON Lines, Parquet, CSV, TSV or `.xlsx` file, on disk or in a zip file; or a split's shards.
        faults: if given, a faulty record is added to them and skipped.

    Returns:
        The questions, in the file's order.
    """
    for file in files_of(path):
        if isinstance(file, zipfile.Path):
            check_unpacked_size(file, file.root.getinfo(file.at).file_size)
    if not path.name.lower().endswith(QUESTION_SUFFIXES):
        raise InputError(f"{path}: not a question file. Give one that ends in {', '.join(QUESTION_SUFFIXES)}.")
    return _questions_of(_records(path, faults), path, faults)


def _questions_of(records: Records, path: object, faults: list[InputError] | None = None) -> list[Question]:
    questions: dict[str, Question] = {}
    times_asked: Counter[str] = Counter()
    for place, record in records:
        with collected(faults), located(f"{path}, {place}"):
            question = _question(record)
            if not question.id:
                content_id = question.content_id
                times_asked[content_id] += 1
                repeat = f" | {times_asked[content_id]}" if times_asked[content_id] > 1 else ""
                question = question._replace(id=content_id + repeat)
            if question.id in questions:
                raise InputError(f"the id {question.id!r} is used twice. Give each question its own.")
            questions[question.id] = question
    if not questions:
        raise InputError(f"{path}: no questions. Check that it is the right file.")
    return list(questions.values())


def find_question_file(source: str | Path, split: str | None = None) -> QuestionFile:
    """Find the file of one set of questions.

    Args:
        source: a question file, a folder, a zip file or the id of a Hub data set.
        split: `train`, `dev` or `test`, unless `source` is one question file.

    Returns:
        The file, on disk or in a zip file.
    """
    path = locate(source)
    if is_single_file(path):
        return path
    splits = find_splits(path)
    if split not in splits:
        raise InputError(f"{source}: give a question file, or name a split. It has: {', '.join(splits) or 'none'}.")
    return splits[split]


def read_questions(source: str | Path, split: str | None = None) -> list[Question]:
    """Read questions.

    Args:
        source: a question file, a folder, a zip file or the id of a Hub data set.
        split: `train`, `dev` or `test`, unless `source` is one question file.

    Returns:
        The questions, in the file's order.
    """
    return read_question_file(find_question_file(source, split))


def read_question_sets(sources: Sequence[str | Path], split: str | None = None) -> dict[str, list[Question]]:
    """Read several sets of questions whose answers share one file, so that no id may be in two of them.

    Args:
        sources: each as for `read_questions`.
        split: which split of those that have several.

    Returns:
        The questions by their source.
    """
    sets = {str(source): read_questions(source, split) for source in sources}
    source_of: dict[str, str] = {}
    for source, questions in sets.items():
        for question in questions:
            if source_of.setdefault(question.id, source) != source:
                raise InputError(
                    f"{source}: the id {question.id!r} is in {source_of[question.id]} too. Run them one by one."
                )
    return sets


def load_questions(
    source: "str | Path | Dataset", split: str | None = None, scenes: SceneSet | None = None
) -> "Dataset":
    """Read questions as a `datasets.Dataset`.

    Args:
        source: a question file (JSON, JSON Lines, Parquet, CSV, TSV or `.xlsx`), a folder,
            a zip file or the id of a Hub data set. It may also be a `datasets.Dataset`. The pictures of its `image`
            column are then named as `extract` names their scenes.
        split: `train`, `dev` or `test`, unless `source` is one question file.
        scenes: from `load_scenes`. With them, an answer that is a number in a workbook is spelt as in its picture.

    Returns:
        A data set with the columns `id`, `image_id`, `question`, `answers`, `type` and `file_name`.

    Examples:
        >>> from viconsformer import load_questions
        >>> questions = load_questions("examples/questions.csv")
        >>> questions[0]["question"], questions[0]["answers"]
        ('Cửa hàng này tên gì?', ['NGÂN MY'])
    """
    if isinstance(source, str | Path):
        questions = read_questions(source, split)
    else:
        from .arrow_rows import dataset_rows, question_records

        questions = _questions_of(question_records(dataset_rows(source)), "the data set")
    return to_dataset(questions if scenes is None else spell_like_pictures(questions, scenes))


def to_dataset(questions: Sequence[Question]) -> "Dataset":
    """Return `questions` as a `datasets.Dataset`, with a column for each of their fields."""
    from datasets import Dataset, Features, List, Value

    features = {name: Value("string") for name in Question._fields} | {"answers": List(Value("string"))}
    columns = {name: [getattr(question, name) for question in questions] for name in features}
    return Dataset.from_dict(columns, Features(features))


def check_wording(questions: Sequence[Question], source: object, faults: list[InputError] | None = None) -> None:
    """Refuse a question that no model could be asked, since it has no words or too many.

    Args:
        questions: those of one split.
        source: their file, for the message.
        faults: if given, each fault is added to them instead.
    """
    for question in questions:
        with collected(faults), located(f"{source}, question {question.id:.80}"):
            question_words(question.question)


def has_answers(questions: Sequence[Question]) -> bool:
    """Return whether any of `questions` has an answer that is not empty."""
    return any(any(question.answers) for question in questions)


def require_answers(questions: Sequence[Question], source: object) -> None:
    """Refuse questions that cannot be scored or trained on.

    Args:
        questions: those of one split.
        source: their file, for the message.
    """
    unanswered = [question for question in questions if not question.answers]
    if unanswered or not has_answers(questions):
        raise InputError(
            f"{source}: question {(unanswered or questions)[0].id} has no answer. A hidden split, whose answers read "
            f"{HIDDEN_ANSWER!r}, can be predicted but not scored or trained on. Give a file with the answers."
        )
