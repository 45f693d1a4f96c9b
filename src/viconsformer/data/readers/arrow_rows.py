"""The rows of Parquet files and of a `datasets.Dataset`, whose pictures may be embedded in them.

Such pictures often have no name, or all have the same one. So each is known by a hash of its content.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import xxhash

from ...core.errors import InputError
from ...core.picture_names import is_picture_name
from ...utils.files import Readable
from .question_records import as_record, names_of_fields
from .question_tables import Records
from .shards import QuestionFile, files_of

if TYPE_CHECKING:
    from datasets import Dataset

_ROWS_AT_ONCE = 32


class EmbeddedPicture(NamedTuple):
    """A picture inside a row.

    Args:
        digest: a hash of its content.
        file_name: the one that the row gives it, or else one that is made from the hash.
        content: its file's bytes.
    """

    digest: str
    file_name: str
    content: bytes

    @property
    def name(self) -> str:
        """What questions call it. The hash stands as a folder, so a scene under the plain file name still fits."""
        return f"{self.digest}/{self.file_name}"


Row = tuple[dict[str, Any], EmbeddedPicture | None]  # a question's record, and its picture if that is embedded


def _holds_files(kind: pa.DataType) -> bool:
    if pa.types.is_struct(kind):
        return {field.name for field in kind} == {"bytes", "path"}
    return bool(pa.types.is_binary(kind) or pa.types.is_large_binary(kind))


class _Columns:
    """Which columns of a table hold a question's fields, and which its picture."""

    def __init__(self, schema: pa.Schema) -> None:
        from datasets import ClassLabel, Features

        with_files = [field.name for field in schema if _holds_files(field.type)]
        likely = with_files if len(with_files) == 1 else names_of_fields(tuple(with_files)).get("image_id", [])
        self.picture = likely[0] if likely else None
        fields = names_of_fields(tuple(name for name in schema.names if name not in with_files))
        self.names = {name for names in fields.values() for name in names}
        features = Features.from_arrow_schema(schema)
        self.labels = {name: kind.names for name, kind in features.items() if isinstance(kind, ClassLabel)}

    @property
    def wanted(self) -> list[str]:
        return sorted({*self.names, *filter(None, [self.picture])})

    def read(self, row: dict[str, Any]) -> Row:
        for name in self.labels.keys() & row.keys():  # a class is kept as its number, or as -1 if it is hidden
            row[name] = dict(enumerate(self.labels[name])).get(row[name])
        cell = row.pop(self.picture) if self.picture else None
        content, path = (cell["bytes"], cell["path"]) if isinstance(cell, dict) else (cell, None)
        if not content:
            return as_record({"image": path} | row), None
        record = as_record(row)
        digest = xxhash.xxh3_64_hexdigest(content)
        given = [PureWindowsPath(str(name)).name for name in (record.get("file_name"), record.get("image_id"), path)]
        picture = EmbeddedPicture(digest, next(filter(is_picture_name, given), f"{digest}.jpg"), content)
        return {"image_id": picture.file_name} | record | {"file_name": picture.name}, picture


@contextmanager
def _open_parquet(path: Readable) -> Iterator[pq.ParquetFile]:
    try:
        with path.open("rb") as file:
            yield pq.ParquetFile(file)
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a whole Parquet file ({error}). Download or export it again.") from error


def embeds_pictures(path: Readable) -> bool:
    """Return whether the Parquet file at `path` holds pictures, and not only their paths."""
    with _open_parquet(path) as table:
        has_column = _Columns(table.schema_arrow).picture is not None
    return has_column and any(picture for _, picture in parquet_rows(path))


def parquet_rows(file: QuestionFile) -> Iterator[Row]:
    """Yield the rows of a Parquet `file`, or of all its shards. Only a few pictures are in memory at a time."""
    for path in files_of(file):
        with _open_parquet(path) as table:
            columns = _Columns(table.schema_arrow)
            for batch in table.iter_batches(_ROWS_AT_ONCE, columns=columns.wanted):
                yield from map(columns.read, batch.to_pylist())


def dataset_rows(dataset: "Dataset") -> Iterator[Row]:
    """Yield the rows of `dataset`. Pictures that its `Image` column keeps as paths are read, as `datasets` would."""
    from datasets import Dataset
    from datasets.table import embed_table_storage

    if not isinstance(dataset, Dataset):
        raise InputError(f"this is a {type(dataset).__name__}. Give a path, or one split such as dataset['train'].")
    columns = _Columns(dataset.features.arrow_schema)
    for batch in dataset.select_columns(columns.wanted).with_format("arrow").iter(_ROWS_AT_ONCE):
        yield from map(columns.read, embed_table_storage(batch).to_pylist())


def question_records(rows: Iterator[Row]) -> Records:
    """Yield the place and the question's record of each of `rows`."""
    for number, (record, _) in enumerate(rows, start=1):
        yield f"row {number}", record
