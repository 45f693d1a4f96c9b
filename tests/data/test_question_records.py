"""Questions as JSON Lines and Parquet, in files that `datasets` and pyarrow write."""

import json
import shutil

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import read_json, write_json
from PIL import Image

from viconsformer import InputError, load_questions
from viconsformer.core.question import Question
from viconsformer.data.readers import sources
from viconsformer.data.readers.questions import read_question_file, read_questions


@pytest.mark.parametrize(
    ("name", "method"), [("dev.jsonl", "to_json"), ("data/dev-00000-of-00001.parquet", "to_parquet")]
)
def test_what_datasets_writes_is_read_back(cli, data_folder, tmp_path, name, method):
    (tmp_path / "data").mkdir()
    getattr(load_questions(data_folder, "dev"), method)(tmp_path / name)
    shutil.copy(data_folder / "scenes.jsonl", tmp_path / "dev-scenes.jsonl")  # which is no second dev split
    assert read_questions(tmp_path, "dev") == read_questions(data_folder, "dev")
    assert ": 9 questions; the OCR holds" in cli("check", tmp_path / name, "--scenes", data_folder)


def test_numbers_and_other_names(tmp_path):
    row = {"question_id": 5, "img_id": 7, "Question": "Mấy?", "answer": 3}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "q.parquet")
    assert read_questions(tmp_path / "q.parquet") == [Question("5", "7", "Mấy?", ("3",))]
    pq.write_table(pa.Table.from_pylist([row]).drop_columns("img_id"), tmp_path / "q.parquet")
    with pytest.raises(InputError, match="row 1"):
        read_questions(tmp_path / "q.parquet")


def test_a_copy_beside_the_published_files_is_passed_over(tmp_path):
    write_json(tmp_path / "train.json", [{"id": 1, "image_id": 1, "question": "gì"}])
    write_json(tmp_path / "train.jsonl", {"id": 2, "image_id": 1, "question": "gì"})
    assert [question.id for question in read_questions(tmp_path, "train")] == ["1"]


def test_a_hub_data_sets_parquet_files_are_downloaded_last(tmp_path, monkeypatch):
    asked = []

    def download(repository, patterns):
        asked.append(patterns)
        if "*.parquet" in patterns:
            pq.write_table(pa.table({"id": [4], "image_id": [1], "question": ["gì"]}), tmp_path / "test.parquet")
        return tmp_path

    monkeypatch.setattr(sources, "download", download)
    assert read_questions("someone/questions", "test") == [Question("4", "1", "gì")]
    assert asked[1:] == [["*.zip"], ["*.parquet"]]


def test_faults_name_their_file_and_line(tmp_path):
    path, faults = tmp_path / "q.jsonl", []
    path.write_text('{"image_id": 1, "question": "giá", "answer": 1.50}\n\n[1]\n{"image_id": 1}\n{oops\n', "utf-8")
    assert [question.answers for question in read_question_file(path, faults)] == [("1.50",)]
    assert [str(fault).partition(": ")[0] for fault in faults] == [f"{path}, line {number}" for number in (3, 4, 5)]
    with pytest.raises(InputError, match="not a whole Parquet file"):
        read_questions(path.rename(tmp_path / "q.parquet"))


def saved(path, rows):
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    else:
        path.write_text("\n".join(map(json.dumps, rows)) if path.suffix == ".jsonl" else json.dumps(rows), "utf-8")
    return path


@pytest.mark.parametrize("suffix", [".json", ".jsonl", ".parquet"])
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"image": "7.jpg"}, {"file_name": "7.jpg"}),
        ({"image": {"bytes": None, "path": "a/7.jpg"}}, {"file_name": "a/7.jpg"}),
        ({"answer": "a", "answers": ["a", "b"]}, {"answers": ("a", "b")}),
        ({"answer": None, "answers": ["b"]}, {"answers": ("b",)}),
        ({"answer": "a", "answers": None}, {"answers": ("a",)}),
        ({"answer": float("nan"), "type": float("nan")}, {}),
    ],
)
def test_a_record_means_the_same_in_every_format(tmp_path, suffix, fields, expected):
    path = saved(tmp_path / f"q{suffix}", [{"questionId": 9, "image_id": 5, "question": "gì"} | fields])
    assert read_questions(path) == [Question("9", "5", "gì", **expected)]


def test_a_count_in_a_column_of_floats_has_no_decimals(tmp_path):
    rows = [{"image": "1.jpg", "question": "mấy", "answer": answer} for answer in (30.0, 1.5)]
    assert [question.answers for question in read_questions(saved(tmp_path / "q.parquet", rows))] == [("30",), ("1.5",)]


def test_pictures_of_which_parquet_has_only_the_paths_are_found_beside_it(cli, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "7.jpg")
    dataset = datasets.Dataset.from_dict({"image": [str(tmp_path / "7.jpg")], "question": ["gì"]})
    dataset.cast_column("image", datasets.Image()).to_parquet(tmp_path / "q.parquet")
    cli("export", tmp_path / "q.parquet", "--output", tmp_path / "chats.jsonl")
    assert read_json(tmp_path / "chats.jsonl")["images"] == [str(tmp_path / "7.jpg")]


def test_indented_json_is_not_taken_for_faulty_lines(tmp_path):
    (tmp_path / "q.jsonl").write_text(json.dumps([{"image_id": 1, "question": "gì"}], indent=2), "utf-8")
    with pytest.raises(InputError, match="line 1: this is indented JSON"):
        read_questions(tmp_path / "q.jsonl")
