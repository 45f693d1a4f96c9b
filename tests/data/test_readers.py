import bz2
import csv
import gzip
import json
import zipfile
from datetime import datetime, time, timedelta
from random import Random
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest
from helpers import ROOT, SHARED, needs_shared, write_json

from viconsformer import InputError, load_questions, load_scenes, load_word_vectors
from viconsformer.core.question import Question
from viconsformer.data.readers.cells import cell_text
from viconsformer.data.readers.predictions import read_predictions
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.readers.sources import find_splits
from viconsformer.data.splits import split_off_dev

FASTTEXT = ROOT / "tests/stored/fasttext"
RECORD = {"image_id": 7, "question": "giá bao nhiêu?"}
IMAGES = [{"id": 7, "filename": "7.jpg"}]
VITEXTVQA = {"images": IMAGES, "annotations": [{"id": 3, **RECORD, "answers": ["1.50"]}]}
EXPECTED = Question("3", "7", "giá bao nhiêu?", ("1.50",), "", "7.jpg")


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (VITEXTVQA, ""),
        ({"images": IMAGES, "annotations": [{"id": 3, **RECORD, "answers": ["1.50"], "QA-type": 0}]}, "0"),
        ({"images": {"7": "7.jpg"}, "annotations": {"3": {**RECORD, "answer": "1.50"}}}, ""),
        ({"images": IMAGES, "annotations": [{"id": 3, **RECORD, "answer": "1.50"}]}, ""),
    ],
)
def test_every_json_layout_is_read(tmp_path, content, kind):
    assert read_questions(write_json(tmp_path / "q.json", content)) == [EXPECTED._replace(type=kind)]


@pytest.mark.parametrize(
    "text",
    [
        ",question,answer,img_id,type\n3, giá bao nhiêu? ,0912 ,7,1\n4,gì,NA,8,2\n",
        "\ufeffViVQA\r\n\r\n;Question;ANSWER;Img ID;Type;note\r\n3;giá bao nhiêu?;0912;7;1;a,b\r\n"
        ";;;;;\r\n4;gì;NA;8;2\r\n",
        '"id"\t"question"\t"answer"\t"image_id"\t"type"\n3\tgiá bao nhiêu?\t0912\t7\tnumber\n4\tgì\tNA\t8\tcolour',
    ],
)
def test_tables_are_read_however_they_were_saved(tmp_path, text):
    (tmp_path / "q.csv").write_text(text, encoding="utf-8", newline="")
    assert read_questions(tmp_path / "q.csv") == [
        Question("3", "7", "giá bao nhiêu?", ("0912",), "number"),
        Question("4", "8", "gì", ("NA",), "colour"),
    ]


def test_a_workbook_gives_numbers_as_it_shows_them(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (
        ["Ảnh", "Câu hỏi", "Trả lời"],
        [7, "giá", 1.5],
        [7, "số", 912345678],
        [7, "a", 25000],
        [7, "b", 0.5],
        [7, "c", time(8)],
    ):
        book.active.append(row)
    for row, shown in enumerate(["0.00", "0000000000", "#,##0", "0%", "h:mm"], start=2):
        book.active[f"C{row}"].number_format = shown
    book.save(tmp_path / "q.xlsx")
    assert [question.answers[0] for question in read_questions(tmp_path / "q.xlsx")] == [
        "1.50",
        "0912345678",
        "25,000",
        "50%",
        "8:00",
    ]


def test_a_hidden_split_has_no_answers(tmp_path):
    hidden = {"annotations": [{"id": 3, **RECORD, "answers": ["your answer"]}]}
    assert read_questions(write_json(tmp_path / "q.json", hidden))[0].answers == ()


def test_vitextvqas_test_split_is_the_one_with_answers(tmp_path):
    for name in ("train", "dev", "test", "test_gt"):
        write_json(tmp_path / f"ViTextVQA_{name}.json", VITEXTVQA)
    assert [file.name[10:-5] for file in find_splits(tmp_path).values()] == ["train", "dev", "test_gt"]


def test_a_hub_id_gives_a_dataset_from_inside_its_zip(tmp_path, monkeypatch):
    def snapshot_download(repository, repo_type, allow_patterns):
        assert (repository, repo_type) == ("someone/ViOCRVQA", "dataset")
        if "*.zip" in allow_patterns:
            with zipfile.ZipFile(tmp_path / "data_ViOCRVQA.zip", "w") as archive:
                archive.writestr("data/dev.json", json.dumps(VITEXTVQA))
                archive.writestr("__MACOSX/data/._dev.json", "")
        return str(tmp_path)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    assert load_questions("someone/ViOCRVQA", "dev").to_list() == [EXPECTED._asdict() | {"answers": ["1.50"]}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.json", json.dumps({"annotations": 2 * VITEXTVQA["annotations"]}), "annotation 2: the id '3' is used twice"),
        ("q.json", '{"annotations": [{"id": 1, "image_id": 1}]}', "annotation 1: its question is missing"),
        ("q.json", '{"annotations": [', "not valid JSON"),
        ("q.csv", "image_id,question,answer\n1,gì,a,b\n", "line 2: 4 cells under 3"),
        ("q.csv", 'image_id,question,answer\n1,"gì,a\n2,gì,b\n', "line 2.*quotation"),
        ("q.csv", "a,b\n1,2\n", "no header row"),
        ("q.csv", "image_id,question\n1,gì\n".encode("utf-16"), "not UTF-8"),
        ("s.jsonl", '\n{"image_id": 4, "texts": ["a"], "boxes": []}', r"line 2 \(image 4\): 1 texts but 0 boxes"),
        ("s.jsonl", 2 * '{"image_id": 4, "texts": []}\n', "line 2.*earlier line"),
    ],
)
def test_a_fault_is_named_with_its_file_and_record(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        (load_scenes if name == "s.jsonl" else read_questions)(tmp_path / name)


def test_dev_shares_no_picture_with_train():
    questions = [Question(str(index), str(index // 3), "gì") for index in range(60)]
    train, dev = split_off_dev(questions, 0.25)
    assert len(dev) == 15 and sorted(train + dev) == sorted(questions)
    assert not {question.image_id for question in train} & {question.image_id for question in dev}


@pytest.mark.parametrize("name", ["plain.txt", "cc.vi.vec.gz", "word2vec.bin"])
def test_word_vectors_are_matched_through_the_normaliser(tmp_path, name):
    table = {"Mèo": [9, 9], "mèo": [1, 2], "hoà": [3, 4], "con_mèo": [5, 6], "chó": [7, 8]}
    text = "".join(f"{word} {x} {y} \n" for word, (x, y) in table.items())
    contents = {
        "plain.txt": (text + "con số 0 0\n").encode(),
        "cc.vi.vec.gz": gzip.compress(f"5 2\n{text}".encode()),
        "word2vec.bin": b"5 2\n"
        + b"".join(f"{word} ".encode() + np.float32(row).tobytes() for word, row in table.items()),
    }
    (tmp_path / name).write_bytes(contents[name])
    vectors = load_word_vectors(tmp_path / name, ["Con mèo hòa?"])
    assert {word: row.tolist() for word, row in vectors.items()} == {"mèo": [1, 2], "hòa": [3, 4], "con_mèo": [5, 6]}

    (tmp_path / name).write_bytes(contents[name][:-7])
    with pytest.raises(InputError, match="not a whole file"):
        load_word_vectors(tmp_path / name, ["mèo"])


@pytest.mark.parametrize(
    ("name", "pack"), [("a.bin", bytes), ("a.bin.gz", gzip.compress), ("a.bin.bz2", bz2.compress), ("a", bytes)]
)
def test_a_fasttext_model_gives_fasttexts_own_vectors_for_unseen_words_too(tmp_path, name, pack):
    """fastText 0.9 trained the stored model, and its `get_word_vector` gave the expected vectors."""
    (tmp_path / name).write_bytes(pack((FASTTEXT / "model.bin").read_bytes()))
    expected = json.loads((FASTTEXT / "expected.json").read_text(encoding="utf-8"))
    vectors = load_word_vectors(tmp_path / name, ["Con mèo ở đường 7", "con mẹo"])
    assert vectors.keys() == expected.keys() >= {"mẹo", "con_mèo"}
    for word, vector in vectors.items():
        np.testing.assert_allclose(vector, expected[word], atol=1e-6)


def test_a_fasttext_model_that_is_cut_anywhere_or_quantised_is_refused(tmp_path):
    whole = (FASTTEXT / "model.bin").read_bytes()
    for length in [*range(0, len(whole), 23), len(whole) - 1]:
        (tmp_path / "model.bin").write_bytes(whole[:length])
        with pytest.raises(InputError, match="not a whole file"):
            load_word_vectors(tmp_path / "model.bin", ["mèo"])
    with pytest.raises(InputError, match=r"quantised .* \.bin or \.vec"):
        load_word_vectors(FASTTEXT / "model.ftz", ["mèo"])


@needs_shared
def test_the_real_files_are_read_whole():
    assert len(read_questions(SHARED / "vivqa", "test")) == 3001
    assert len(read_questions(SHARED / "book-covers", "train")) == 5678
    assert len(load_scenes(SHARED / "book-covers")) >= 979 + 170 + 204


def test_a_sheet_may_have_a_column_for_each_question(tmp_path):
    (tmp_path / "q.csv").write_text("STT,Ảnh,Loại,Số điện thoại?\n1,a.jpg,Hoa Mai,\n", encoding="utf-8")
    found = [(each.image_id, each.question, each.answers) for each in read_questions(tmp_path / "q.csv")]
    assert found == [("a.jpg", "Loại", ("Hoa Mai",)), ("a.jpg", "Số điện thoại?", ("",))]


def test_ids_that_became_decimals_still_match(tmp_path):
    content = {
        "images": [{"id": 7, "filename": "a.jpg"}],
        "annotations": [{"id": 1.0, "image_id": 7.0, "question": "gì"}],
    }
    (question,) = read_questions(write_json(tmp_path / "q.json", content))
    (tmp_path / "a.csv").write_text("```csv\nID,Answer\n1.0,2.0\n```\n")
    assert (question.file_name, read_predictions(tmp_path / "a.csv")) == ("a.jpg", {question.id: "2.0"})


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (1.5, "0.##", "1.5"),
        (1234.755, "#,##0.##", "1,234.76"),
        (912345678, r"0000\ 000\ 000", "0912 345 678"),
        (912345678, r"0###\ ###\ ###", "0912 345 678"),
        (25000, '#,##0 "đ"', "25,000 đ"),
        (-25000, "#,###[$₫-42A];[Red]-#,###", "-25,000₫"),
        (25000, '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "25,000"),
        (0.125, "0.0%", "12.5%"),
        (250000, '#,##0,"k"', "250k"),
        (912345678, r"0000\.000\.000", "0912.345.678"),
        (0.00001, "General", "0.00001"),
        (0.1 + 0.2, "General", "0.3"),
        (250000.0, "General", "250000"),
        (True, "General", "TRUE"),
        (time(21, 30), "h:mm AM/PM", "9:30 PM"),
        (timedelta(hours=32, minutes=30), "[h]:mm", "32:30"),
        (0.1234567, "General", "0.1234567"),
        (datetime(2024, 3, 1), "mm/yyyy", "03/2024"),
        (datetime(2024, 3, 1), "mm-dd-yy", "01/03/2024"),
    ],
)
def test_a_cell_is_read_as_its_format_shows_it(value, pattern, shown):
    assert cell_text(SimpleNamespace(value=value, number_format=pattern)) == shown


@pytest.mark.parametrize(
    "text",
    [
        'anh,cau hoi,tra loi\n7,gì,"a, b"\n',
        'image,questions,label\n7,"gì" ,"a, b" \n',
        "image,question,answers\n7,gì,\"['a, b']\"",
    ],
)
def test_other_habits_of_writing_a_table(tmp_path, text):
    (tmp_path / "q.csv").write_text(text, "utf-8")
    assert [each[1:4] for each in read_questions(tmp_path / "q.csv")] == [("7", "gì", ("a, b",))]


def test_a_file_name_beside_an_id_is_kept_and_a_cut_row_is_refused(tmp_path):
    (tmp_path / "q.csv").write_text(whole := "image_id,file_name,question,answer\n5,7.jpg,gì,a\n6,8.jpg,ai,b", "utf-8")
    assert [each.file_name for each in read_questions(tmp_path / "q.csv")] == ["7.jpg", "8.jpg"]
    (tmp_path / "q.csv").write_text(whole[:-2], "utf-8")
    with pytest.raises(InputError, match="line 3: the last row is cut short"):
        read_questions(tmp_path / "q.csv")


@pytest.mark.parametrize("seed", range(20))
def test_any_text_survives_a_table_however_it_is_saved(tmp_path, seed):
    rng = Random(seed)
    answers = ["x" + "".join(rng.choices('ắ0,;\t"| \n.', k=rng.randrange(8))) + "y" for _ in range(5)]
    with (tmp_path / "q.csv").open("w", encoding=rng.choice(["utf-8", "utf-8-sig"]), newline="") as file:
        writer = csv.writer(file, delimiter=rng.choice(",;\t"), quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
        writer.writerows(
            [["Tiêu đề"], [], ["IMAGE", " Question", "answer"], *([7, "gì", each] for each in answers), []]
        )
    assert [each.answers[0] for each in read_questions(tmp_path / "q.csv")] == answers
