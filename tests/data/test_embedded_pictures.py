"""Data as the Hub has it: pictures inside Parquet shards and in a `datasets.Dataset`."""

from functools import partial

import pytest
from datasets import Dataset, DatasetDict
from helpers import ROOT, read_json
from huggingface_hub import cached_assets_path
from PIL import Image

from viconsformer import InputError, Scene, extract, load_questions
from viconsformer.data.readers import pictures


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "cached_assets_path", partial(cached_assets_path, assets_dir=tmp_path / "assets"))


def rows_of(*shades):
    images = [Image.new("RGB", (40, 30), (shade,) * 3) for shade in shades]
    questions = [f"câu {number}" for number in range(len(shades))]
    return Dataset.from_dict({"image": images, "question": questions, "answer": list(map(str, shades))})


def read_shade(picture):
    return Scene([str(picture.getpixel((0, 0))[0])])


def test_each_row_of_a_data_set_gets_the_scene_of_its_own_nameless_picture(tmp_path):
    rows = rows_of(10, 20, 10, 30).select([3, 0, 1, 2])
    scenes = extract(rows, tmp_path / "store", ocr=read_shade, ocr_name="shades")
    questions = load_questions(rows)
    assert len(scenes) == 3 and questions["answers"] == [["30"], ["10"], ["20"], ["10"]]
    assert [list(scenes.find(row["image_id"], row["file_name"]).texts) for row in questions] == questions["answers"]
    with pytest.raises(InputError, match="one split"):
        load_questions(DatasetDict(train=rows))


def test_a_run_reads_every_shard_and_refuses_a_split_that_lacks_one(cli, tmp_path):
    data = tmp_path / "set/data"
    data.mkdir(parents=True)
    splits = {"train-00000-of-00002": (10, 20), "train-00001-of-00002": (30,), "validation-00000-of-00001": (40,)}
    for name, shades in splits.items():
        rows_of(*shades).to_parquet(data / f"{name}.parquet")
    assert load_questions(data.parent, "train")["answers"] == [["10"], ["20"], ["30"]]
    extract(data.parent, tmp_path / "store", ocr=read_shade, ocr_name="shades")
    command = ["train", "quickstart", "--data", data.parent, "--scenes", tmp_path / "store", "--max_steps", 1]
    cli(*command, "--augmentation", "null", "--max_new_tokens", 2, "--output", tmp_path / "run")
    assert len(read_json(tmp_path / "run/answers-dev.json")) == 1
    (data / "train-00001-of-00002.parquet").unlink()
    assert "1 of its 2 shards" in cli(*command, "--output", tmp_path / "other", status=1)


@pytest.mark.slow
def test_predict_reads_the_pictures_inside_one_parquet_file(cli, tmp_path):
    photo = {"bytes": (ROOT / "examples/shop.jpg").read_bytes(), "path": "../shop.jpg"}
    Dataset.from_dict({"id": [5], "image": [photo], "question": ["Số điện thoại?"]}).to_parquet(tmp_path / "q.parquet")
    cli("predict", tmp_path / "q.parquet", "--store", tmp_path / "store", "--output", tmp_path / "answers.json")
    assert "3864" in read_json(tmp_path / "answers.json")["5"]
