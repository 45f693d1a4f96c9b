"""Stopped runs, full disks, bad pictures and other runs."""

import json
import shutil
import sys
from contextlib import contextmanager

import pytest
import torch
from commands import stop, with_options
from helpers import ROOT, read_json, write_json
from PIL import Image
from safetensors.torch import load_file

from viconsformer import predicting
from viconsformer.inference import answering
from viconsformer.training import run
from viconsformer.training.output import lock_output
from viconsformer.training.trainer import VQATrainer

SHORT = ["--max_steps", 4, "--eval_steps", 2, "--batch_size", 4, "--max_new_tokens", 3, "--dropout_rate", 0.1]


def train(data, output, *more):
    return ["train", "quickstart", "--data", data, "--output", output, *with_options(SHORT, more)]


def assert_same_weights(first, second):
    torch.testing.assert_close(*(load_file(each / "model.safetensors") for each in (first, second)), atol=0, rtol=0)


@contextmanager
def full_disk(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("more", [["--load_best_model_at_end", "false"], ["--max_steps", 40, "--patience", 1]])
def test_a_run_that_is_stopped_after_its_last_step_trains_no_further(cli, data_folder, tmp_path, monkeypatch, more):
    cli(*train(data_folder, tmp_path / "whole", *more))
    with monkeypatch.context() as patch:
        patch.setattr(run, "save_and_score", stop)
        cli(*train(data_folder, tmp_path / "broken", *more), status=130)
    monkeypatch.setattr(VQATrainer, "training_step", stop)
    cli(*train(data_folder, tmp_path / "broken", *more))
    assert_same_weights(tmp_path / "whole", tmp_path / "broken")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on file size")
@pytest.mark.parametrize("size", [300_000, 1_200_000])  # too small for the weights, and for the optimiser
def test_training_on_a_full_disk_says_so_and_resumes(cli, data_folder, tmp_path, size):
    cli(*train(data_folder, tmp_path / "whole"))
    with full_disk(size):
        message = cli(*train(data_folder, tmp_path / "broken"), status=1)
    assert "Free some space" in message and not (tmp_path / "broken/config.json").exists()
    cli(*train(data_folder, tmp_path / "broken"))
    assert_same_weights(tmp_path / "whole", tmp_path / "broken")


def test_a_second_run_keeps_out_of_a_folder_in_use(cli, data_folder, tmp_path):
    with lock_output(tmp_path):
        assert "another run is writing" in cli(*train(data_folder, tmp_path), status=1)


@pytest.mark.parametrize("changed", [False, True])
def test_a_stopped_predict_goes_on_unless_its_scenes_have_changed(
    cli, tiny_checkpoint, data_folder, tmp_path, monkeypatch, changed
):
    scenes, real, parts = shutil.copy(data_folder / "scenes.jsonl", tmp_path), answering.answer_data_set, []
    command = ["predict", data_folder / "test.json", "--model", tiny_checkpoint, "--scenes", scenes, "--output"]
    cli(*command, tmp_path / "whole.json")

    def answer_or_stop(model, processor, questions, *more, **options):
        parts.append(len(questions))
        return stop() if len(parts) == 3 else real(model, processor, questions, *more, **options)

    monkeypatch.setattr(predicting, "_QUESTIONS_IN_A_PART", 4)
    monkeypatch.setattr(answering, "answer_data_set", answer_or_stop)
    cli(*command, tmp_path / "broken.json", status=130)
    if changed:
        with (tmp_path / "scenes.jsonl").open("a") as file:
            file.write('{"image_id": "new", "texts": []}')
    cli(*command, tmp_path / "broken.json")
    assert parts[3:] == ([4, 4, 1] if changed else [1])
    assert read_json(tmp_path / "broken.json") == read_json(tmp_path / "whole.json") and not list(tmp_path.glob(".*.*"))


def test_predict_answers_about_the_other_photos_and_names_a_bad_one(cli, tmp_path):
    (tmp_path / "images").mkdir()
    photo = (ROOT / "examples/shop.jpg").read_bytes()
    (tmp_path / "images/good.jpg").write_bytes(photo)
    (tmp_path / "images/bad.jpg").write_bytes(photo[:100])
    records = [{"id": name, "image_id": name, "question": "Cửa hàng này tên gì?"} for name in ("bad", "good")]
    command = [
        "predict",
        write_json(tmp_path / "q.json", records),
        "--images",
        tmp_path / "images",
        "--output",
        tmp_path / "a.json",
    ]
    assert "bad.jpg: " in cli(*command, status=1) and read_json(tmp_path / "a.json") == {"good": "NGÂN MY"}
    Image.new("RGB", (20, 20)).save(tmp_path / "images/bad.jpg")
    cli(*command)
    assert read_json(tmp_path / "a.json") == {"bad": "", "good": "NGÂN MY"}


def test_check_lists_every_fault_at_once(tmp_path, capsys):
    from viconsformer.cli import main

    (tmp_path / "train.csv").write_text(
        "id,image,question,answer\n1,1,gì,phở\n1,1,lặp,x\n2,1,,x\n3,2,gì,x\n4,3,gì,x\n5,9,gì,x\n6,1,ai\x1b[2J,bún\n",
        "utf-8",
    )
    write_json(tmp_path / "dev.json", [{"image_id": 1, "question": "gì", "answers": ["your answer"]}])
    (tmp_path / "test.csv").write_bytes("image,question\n1,gì".encode("utf-16"))
    box = [[0, 0, 1, 1]]
    lines = [
        {"texts": ["PHỞ"], "boxes": box},
        {"texts": ["a", "b"], "boxes": box},
        {"texts": ["a"], "boxes": box, "features": [[float("nan")]]},
    ]
    (tmp_path / "s.jsonl").write_text(
        "\n".join(json.dumps({"image_id": at} | line) for at, line in enumerate(lines, 1))
    )
    assert main(["check", str(tmp_path)]) == 1
    printed = capsys.readouterr().out
    for part in (
        *(
            "train.csv, line 3: the id '1' is used twice",
            "train.csv, line 4: its question",
            "hidden or missing",
            "not UTF-8",
        ),
        *("line 2 (image 2): 2 texts but 1 boxes", "line 3 (image 3): features hold NaN", "question 5: no picture"),
        "train: 5 questions; the OCR holds 50.0% of 2 answers",
    ):
        assert part in printed


def test_check_opens_the_pictures_of_a_sheet(cli, tmp_path):
    (tmp_path / "sheet.csv").write_text("photo,Tên gì?\na.png,x\nb.png,y\n", "utf-8")
    for name in "ab":
        Image.new("RGB", (9, 9)).save(tmp_path / f"{name}.png")
    assert "No faults" in cli("check", tmp_path / "sheet.csv")
    (tmp_path / "b.png").write_text("text")
    assert "1 faults" in cli("check", tmp_path / "sheet.csv", status=1)


def test_a_stopped_run_does_not_go_on_with_other_data(cli, data_folder, tmp_path, monkeypatch):
    data = shutil.copytree(data_folder, tmp_path / "data")
    with monkeypatch.context() as patch:
        patch.setattr(run, "save_and_score", stop)
        cli(*train(data, tmp_path / "broken"), status=130)
    content = read_json(data / "train.json")
    write_json(data / "train.json", content["annotations"][::-1])
    assert "data has changed" in cli(*train(data, tmp_path / "broken"), status=1)
    cli(*train(data, tmp_path / "broken", "--overwrite"))
    cli(*train(data, tmp_path / "whole"))
    assert_same_weights(tmp_path / "whole", tmp_path / "broken")


@pytest.mark.parametrize("name", ["processor_config.json", "generation_config.json", "tokenizer.json"])
@pytest.mark.parametrize("kept", [None, 30])
def test_a_checkpoint_that_lacks_a_whole_file_is_refused(cli, tiny_checkpoint, tmp_path, name, kept):
    file = shutil.copytree(tiny_checkpoint, tmp_path / "model") / name
    file.unlink() if kept is None else file.write_bytes(file.read_bytes()[:kept])
    assert "cannot be loaded" in cli("ask", ROOT / "examples/shop.jpg", "gì", "--model", file.parent, status=1)


def test_a_store_beside_changed_pictures_is_not_used(cli, tmp_path):
    (tmp_path / "real").mkdir()
    write_json(tmp_path / "data/train.json", [{"image_id": name, "question": "gì", "answer": "x"} for name in "ab"])
    (tmp_path / "data/images").symlink_to(tmp_path / "real")
    for name in "ab":
        Image.new("RGB", (9, 9)).save(tmp_path / f"real/{name}.png")
    cli("extract", tmp_path / "data/images", "--output", tmp_path / "data/store")
    Image.new("RGB", (9, 9), "red").save(tmp_path / "real/b.png")
    assert "b.png has changed" in cli(*train(tmp_path / "data", tmp_path / "run"), status=1)
