"""Training and predicting straight from pictures."""

import csv
import io
import json
import runpy
import shlex
import sys
import zipfile
from random import Random

import pytest
from helpers import ROOT, read_json, save_tiny_detr, save_vit5_shaped, write_json
from PIL import Image

from viconsformer import extract, load_scenes
from viconsformer.cli import main
from viconsformer.data.store import FeatureStore
from viconsformer.data.synthetic import draw, make_up
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.reader import DEFAULT_EXTRACTORS
from viconsformer.inference.checkpoints import load_checkpoint

pytestmark = pytest.mark.slow


@pytest.fixture
def published(tmp_path):
    """A small copy of ViTextVQA's layout."""
    folder = tmp_path / "ViTextVQA"
    folder.mkdir()
    with zipfile.ZipFile(folder / "ViTextVQA_images.zip", "w") as archive:
        for number, split in enumerate(("train", "dev", "test_gt")):
            rng, picture = Random(number), io.BytesIO()
            sign = make_up("shop", rng, clutter=False)
            draw(sign, rng).reduce(2).save(picture, "JPEG")
            archive.writestr(f"st_images/{number}.jpg", picture.getvalue())
            records = [
                {"id": 10 * number + index, "image_id": number, "question": question, "answers": [answer]}
                for index, (question, answer, _) in enumerate(sign.ask(rng, 4))
            ]
            content = {"images": [{"id": number, "filename": f"{number}.jpg"}], "annotations": records}
            write_json(folder / f"ViTextVQA_{split}.json", content)
    hidden = [record | {"answers": ["your answer"]} for record in records]
    write_json(folder / "ViTextVQA_test.json", content | {"annotations": hidden})
    return folder


@pytest.fixture
def command(published, tmp_path, monkeypatch):
    """`train vitextvqa` into `run`, with a tiny backbone and detector."""
    save_tiny_detr(tmp_path / "detr")
    monkeypatch.setitem(DEFAULT_EXTRACTORS, "regions", str(tmp_path / "detr"))
    (tmp_path / "vit5").mkdir()
    save_vit5_shaped(tmp_path / "vit5")
    places = ["--data", published, "--backbone", tmp_path / "vit5", "--output", tmp_path / "run"]
    return list(map(str, ["train", "vitextvqa", *places, "--max_steps", 2, "--max_new_tokens", 5]))


def submitted(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["ID"]: row["Answer"] for row in csv.DictReader(file)}


def test_one_command_goes_from_a_hidden_test_split_to_a_submission(
    cli, command, published, tmp_path, monkeypatch, capsys
):
    (published / "ViTextVQA_test_gt.json").unlink()
    run, again = tmp_path / "run", tmp_path / "again.json"
    assert main(command) == 0
    printed = capsys.readouterr()
    assert "ViTextVQA_test.json has no answers" in printed.err
    assert printed.out.endswith(f"The file to upload is {run / 'submission.csv'}\n")
    answers = submitted(run / "submission.csv")
    assert list(answers) == ["20", "21", "22", "23"] and list(read_json(run / "scores.json")) == ["dev"]

    predict = ["predict", published, "--split", "test", "--model", run, "--output", again]
    cli("predict", published, "--split", "dev", "--model", run, "--output", again, "--store", tmp_path / "dev-store")
    assert read_json(again) == read_json(run / "answers-dev.json")
    cli(*predict, "--scenes", tmp_path / "dev-store")  # which lacks the test picture, and is left as it is
    assert read_json(again) == answers and len(load_scenes(tmp_path / "dev-store")) == 1

    monkeypatch.delattr(VietnameseOCR, "__call__")  # the run's store has the test picture too
    cli(*predict, "--scenes", run / "scenes")
    assert read_json(again) == answers
    (run / "submission.csv").unlink()
    cli(*shlex.split(printed.err.partition("if this stops, run:\n")[2].splitlines()[0])[1:])
    assert submitted(run / "submission.csv") == answers


def test_a_runs_store_of_regions_is_joined_with_the_text_of_its_data(cli, command, published, tmp_path, monkeypatch):
    lines = [json.dumps({"image_id": number, "texts": ["Hoa Mai"], "boxes": [[0, 0, 1, 1]]}) for number in range(5)]
    (published / "scenes.jsonl").write_text("\n".join(lines))
    monkeypatch.delattr(VietnameseOCR, "__call__")
    run, again = tmp_path / "run", tmp_path / "again.json"
    cli(*command)
    cli("predict", published, "--split", "test", "--model", run, "--scenes", run / "scenes", "--output", again)
    assert read_json(again) == read_json(run / "answers-test.json") == submitted(run / "submission.csv")


def test_vitextvqa_goes_from_the_published_files_to_a_scored_model(
    cli, command, published, tmp_path, monkeypatch, capsys
):
    run = tmp_path / "run"
    assert main([*command, "--bf16"]) == 0
    assert submitted(run / "submission.csv") == read_json(run / "answers-test.json")
    assert "the features of text come from rapidocr-vi-2, not SwinTextSpotter" in capsys.readouterr().err
    assert read_json(run / "scores.json")["test"]["questions"] == 4
    needs = load_checkpoint(run)[1].scene_needs
    assert (needs.scene_feature_size, needs.region_feature_size, needs.extractors["text"]) == (256, 16, "rapidocr-vi-2")

    predict = ["predict", published / "ViTextVQA_test.json", "--model", run, "--output", tmp_path / "out/answers.json"]
    cli(*predict, "--images", published)
    assert read_json(tmp_path / "out/answers.json") == read_json(run / "answers-test.json")
    assert [path.name for path in sorted((tmp_path / "out").iterdir())] == [".viconsformer", "answers.json"]

    monkeypatch.delattr(VietnameseOCR, "__call__")  # the run's store has every picture already
    cli(*predict, "--images", published, "--scenes", run / "scenes")

    theirs = load_scenes(run / "scenes")[2].replace(extractors={"text": "swintextspotter"})
    (tmp_path / "theirs.jsonl").write_text(json.dumps({"image_id": 2} | theirs.to_dict()))
    assert "from swintextspotter" in cli(*predict, "--scenes", tmp_path / "theirs.jsonl", status=1)


def test_a_sheet_and_photos_fine_tune_the_starter(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path), "--count", "6"])
    runpy.run_path(str(ROOT / "examples/make_parcel_photos.py"))
    sheet = tmp_path / "sheet.csv"  # with headings that the starter cannot know the meaning of
    sheet.write_text("photo,một,hai,ba,bốn,năm\n" + sheet.read_text("utf-8").partition("\n")[2], "utf-8")
    data = ["--data", tmp_path / "sheet.csv", "--images", tmp_path / "images", "--dev_share", 0.34]
    short = ["--max_steps", 30, "--warmup_steps", 3, "--batch_size", 8]
    printed = cli("train", "finetune", *data, *short, "--output", tmp_path / "run")
    before, after = (read_json(tmp_path / "run/scores.json")[name] for name in ("dev-before-training", "dev"))
    assert "Scores on dev-before-training" in printed and after["questions"] == 10
    assert after["fair"]["f1"] > before["fair"]["f1"]


@pytest.mark.parametrize("options", [[], ["--model", "starter"], "in Python"])
def test_extract_goes_on_with_the_ocr_that_a_store_began_with(cli, options, tmp_path):
    FeatureStore.open_or_create(tmp_path / "store", {"text": "rapidocr-vi-1"})
    (tmp_path / "photos").mkdir()
    Image.new("RGB", (40, 40), "white").save(tmp_path / "photos/blank.png")
    if options == "in Python":
        extract(tmp_path / "photos", tmp_path / "store")
    else:
        cli("extract", tmp_path / "photos", "--output", tmp_path / "store", *options)
    assert FeatureStore(tmp_path / "store")["blank.png"].extractors == {"text": "rapidocr-vi-1"}
