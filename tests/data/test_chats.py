"""`export`, whose lines are TRL's conversational prompt-completion layout."""

import json
import zipfile

import datasets
import pytest
from helpers import write_json
from PIL import Image

from viconsformer import Scene
from viconsformer.data.readers.scenes import write_scenes_file


@pytest.fixture
def data(tmp_path):
    """A loose photo, a zipped one and a document of two pages, told apart by their widths."""
    folder = tmp_path / "data"
    folder.mkdir()
    Image.new("RGB", (10, 8)).save(folder / "1.jpg")
    with zipfile.ZipFile(folder / "images.zip", "w") as archive, archive.open("st_images/2.jpg", "w") as file:
        Image.new("RGB", (20, 8)).save(file, "JPEG")
    Image.new("RGB", (30, 8)).save(folder / "3.tif", save_all=True, append_images=[Image.new("RGB", (40, 8))])
    records = [
        {"id": 7 * key, "image_id": key, "question": "Tên gì?", "answers": [f"số {key}", "x"]} for key in (1, 2, 3)
    ]
    write_json(folder / "train.json", records)
    write_json(folder / "test.json", [records[0] | {"answers": ["your answer"]}])
    sign = Scene(["Hoa Mai", "TẠP HÓA"], [[0.1, 0.3, 0.9, 0.5], [0.3, 0.1, 0.7, 0.2]])
    document = Scene(["một"], later_pages=[Scene(["hai"])])
    write_scenes_file(folder / "scenes.jsonl", {"1": sign, "2": Scene([]), "3": document})
    return folder


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_datasets_opens_the_chats_and_their_answers_come_back_through_score(cli, data, tmp_path):
    output = tmp_path / "chats/train.jsonl"
    for _ in range(2):  # the second time replaces its own files
        cli("export", data, "--split", "train", "--output", output)
    assert lines(output)[0] == {
        "id": "7",
        "images": [str(data / "1.jpg")],
        "prompt": [{"role": "user", "content": "Tên gì?"}],
        "completion": [{"role": "assistant", "content": "số 1"}],
    }
    chats = datasets.Dataset.from_json(str(output), cache_dir=str(tmp_path / "cache"))
    chats = chats.cast_column("images", datasets.List(datasets.Image()))
    assert [[image.width for image in chat["images"]] for chat in chats] == [[10], [20], [30, 40]]

    answers = write_json(tmp_path / "answers.json", {chat["id"]: chat["completion"][0]["content"] for chat in chats})
    assert json.loads(cli("score", answers, data, "--split", "train", "--json"))["fair"]["exact_match"] == 100


def test_the_prompt_has_the_text_in_reading_order_and_the_instruction(cli, data, tmp_path):
    output = tmp_path / "chats.jsonl"
    cli("export", data / "train.json", "--output", output, "--ocr", "--text_only", "--instruction", "Ngắn thôi.")
    assert [chat["prompt"][0]["content"] for chat in lines(output)] == [
        f"Chữ trong ảnh:{text}\n\nTên gì?\n\nNgắn thôi." for text in ("\nTẠP HÓA\nHoa Mai", "", "\nmột\n\nhai")
    ]
    assert "images" not in lines(output)[0]


def test_a_hidden_split_has_prompts_alone(cli, data, tmp_path):
    cli("export", data, "--split", "test", "--output", tmp_path / "chats.jsonl")
    assert [list(chat) for chat in lines(tmp_path / "chats.jsonl")] == [["id", "images", "prompt"]]


def test_bad_input_is_refused_and_no_file_is_lost(cli, data, tmp_path):
    theirs, new, scenes = tmp_path / "theirs.jsonl", tmp_path / "new.jsonl", data / "scenes.jsonl"
    theirs.write_text("{}\n")
    before = scenes.read_bytes()
    (tmp_path / "empty").mkdir()
    for options, message in [
        (["--output", theirs], "did not write it"),
        (["--output", scenes, "--ocr"], "does not hold chats"),
        (["--output", tmp_path / "new.json"], "ends in .jsonl"),
        (["--output", new, "--scenes", scenes], "Add --ocr"),
        (["--output", new, "--images", tmp_path / "empty"], "--text_only"),
        (["--output", new, "--images", data / "images.zip"], "no picture '1' for question 7"),
    ]:
        assert message in cli("export", data, "--split", "train", *options, status=1)
    assert (theirs.read_text(), scenes.read_bytes(), new.exists()) == ("{}\n", before, False)
