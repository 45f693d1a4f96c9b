"""From a photo to an answer, with the shipped OCR and starters."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import transformers
from datasets import Dataset
from helpers import ROOT, save_tiny_detr, tiny_pat
from PIL import Image

from viconsformer import InputError, Regions, Scene, pipeline, starter_path
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.pipelines import TASK

SHOP, COVER = ROOT / "examples/shop.jpg", ROOT / "examples/cover.jpg"
NAME = "Cửa hàng này tên gì?"
SHOP_NAME, PHONE, AUTHOR = "NGÂN MY", "028.3864.8223", "THỊNH SÚNG DIỆU"


@pytest.fixture(scope="module")
def pipe():
    return pipeline()


def test_ask_prints_answers_scores_and_the_boxes_of_their_words(cli):
    name, author = json.loads(cli("ask", SHOP, NAME, "Ai là tác giả của cuốn sách?", "--json"))
    assert (name["question"], name["answer"]) == (NAME, SHOP_NAME) and 0.3 < name["score"] <= 1
    assert (author["answer"], author["boxes"]) == ("", [])
    read = Scene.from_dict(json.loads(cli("read", SHOP, "--json")))
    boxes = [
        np.multiply(word.box, (read.width, read.height) * 2) for word in read.words if word.text in SHOP_NAME.split()
    ]
    np.testing.assert_allclose(name["boxes"], boxes, atol=0.1)


@pytest.mark.parametrize(
    ("photo", "question", "expected"),
    [
        (SHOP, "cua hang nay ten gi", SHOP_NAME),
        (SHOP, "Số điện thoại là bao nhiêu?", PHONE),
        (SHOP, "Tấm biển màu gì?", ""),
        (COVER, "Ai viết cuốn sách này?", AUTHOR),
        (Scene(), NAME, ""),
    ],
)
def test_the_starter_answers_or_declines(pipe, photo, question, expected):
    assert pipe(photo, question)["answer"] == expected


def test_every_form_of_a_picture_and_of_a_batch_works(pipe):
    forms = [str(SHOP), SHOP.read_bytes(), Image.open(SHOP), np.asarray(Image.open(SHOP))]
    rows = Dataset.from_dict({"image": [str(SHOP)] * 2, "question": [NAME] * 2})
    results = [*pipe(forms, NAME), *pipe(forms[:2], [NAME] * 2), *pipe(rows), pipe(rows[0]), pipe(forms[3], NAME)]
    assert [result["answer"] for result in results] == [SHOP_NAME] * 10
    with pytest.raises(InputError, match="4 images but 2 questions"):
        pipe(forms, [NAME] * 2)


def test_a_photo_is_read_once_until_its_content_changes(pipe, tmp_path, monkeypatch):
    reads, read = [], VietnameseOCR.__call__
    monkeypatch.setattr(VietnameseOCR, "__call__", lambda *arguments: reads.append(1) or read(*arguments))
    Image.new("RGB", (41, 40), "red").save(tmp_path / "photo.png")
    pipe(tmp_path / "photo.png", [NAME, "Số điện thoại?"])
    pipe(tmp_path / "photo.png", "Địa chỉ?")
    assert len(reads) == 1
    Image.new("RGB", (41, 40), "blue").save(tmp_path / "photo.png")
    pipe(tmp_path / "photo.png", NAME)
    assert len(reads) == 2


def test_threads_get_the_serial_answers(pipe):
    calls = [(SHOP, NAME), (COVER, "Ai là tác giả?"), (SHOP, "Số điện thoại?")] * 16
    expected = [pipe(*call) for call in calls]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda call: pipe(*call), calls)) == expected


def test_transformers_builds_and_saves_the_registered_pipeline(pipe, tmp_path):
    pipe.save_pretrained(tmp_path)
    stock = transformers.pipeline(TASK, model=str(tmp_path))
    assert stock(image=SHOP, question=NAME)["answer"] == SHOP_NAME
    assert stock(SHOP, NAME, min_score=1)["answer"] == ""


def test_both_processors_take_pictures(pipe, tmp_path):
    inputs = pipe.processor(images=SHOP, text=NAME, return_tensors="pt")
    assert pipe.processor.decode(pipe.model.generate(**inputs)[0], skip_special_tokens=True) == SHOP_NAME.lower()
    save_tiny_detr(tmp_path)
    model, processor = tiny_pat(region_feature_size=16, use_region_labels=True)
    processor.needs["extractors"] = {"regions": str(tmp_path)}
    inputs = processor(images=[SHOP, COVER], text=[NAME, "con gì"], return_tensors="pt")
    assert inputs["region_features"].shape == (2, 3, 16) and model(**inputs).logits.isfinite().all()


def test_the_pat_starter_counts_and_declines_colours():
    boxes = [[0.05 + 0.3 * index, 0.2, 0.3 + 0.3 * index, 0.9] for index in range(3)]
    scene = Scene(regions=Regions(["giraffe"] * 3, boxes))
    results = pipeline("starter-pat")(scene, ["Có bao nhiêu con hươu cao cổ?", "Con hươu cao cổ màu gì?"])
    assert [result["answer"] for result in results] == ["ba", ""]


def test_the_starter_is_under_25_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in starter_path().iterdir()) < 25e6


def test_the_cache_of_scenes_is_bounded(pipe):
    scenes = [weakref.ref(pipe.processor.read(np.full((8, 8), shade, np.uint8))[0]) for shade in range(40)]
    gc.collect()
    assert sum(scene() is not None for scene in scenes) == 32
