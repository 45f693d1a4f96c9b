"""Questions that the starter has to tell apart, and ones that it has to decline."""

import pytest
from helpers import ROOT, SHARED, lines_scene, needs_shared

from viconsformer import pipeline
from viconsformer.demo.examples import ASSETS, examples_for_page

SCENES = {
    "label": lines_scene("BÁNH ĐẬU XANH", "Ngày sản xuất: 12/05/2025", "Hạn sử dụng: 12/11/2025"),
    "label without expiry": lines_scene("BÁNH ĐẬU XANH", "Ngày sản xuất: 12/05/2025", "Khối lượng tịnh: 200g"),
    "branches": lines_scene("NHA KHOA AN TÂM", "Cơ sở 1: 45 Lê Lợi, Huế", "Cơ sở 2: 218 Trần Phú, Đà Nẵng"),
    "shop": ROOT / "examples/shop.jpg",
    "cover": ASSETS / "cover.jpg",
    "menu": ASSETS / "menu.jpg",
}


@pytest.fixture(scope="module")
def pipe():
    return pipeline()


@pytest.mark.parametrize(
    ("scene", "question", "expected"),
    [
        ("label", "Hạn sử dụng là ngày nào?", "12/11/2025"),
        ("label", "Sản xuất ngày nào?", "12/05/2025"),
        ("label without expiry", "Hạn sử dụng là ngày nào?", ""),
        ("branches", "Cơ sở 2 ở đâu?", "218 Trần Phú, Đà Nẵng"),
        ("branches", "Cơ sở 1 ở đâu?", "45 Lê Lợi, Huế"),
        ("shop", "Con mèo tên gì?", ""),
        ("cover", "Sách xuất bản năm nào?", ""),
        ("cover", "Who is the translator?", "Vinh Lộc"),
        ("menu", "Món nào rẻ nhất?", ""),
        ("menu", "Lẩu ghẹ giá bao nhiêu?", "240.000đ"),
        ("menu", "Lẩu dê giá bao nhiêu?", ""),
    ],
)
def test_the_starter_tells_like_questions_apart(pipe, scene, question, expected):
    assert pipe(SCENES[scene], question)["answer"] == expected


@needs_shared
@pytest.mark.parametrize(
    ("picture", "question", "expected"),
    [
        ("expiry-date/label.png", "Hạn sử dụng là ngày nào?", "18/03/2026"),
        ("two-columns/sign.png", "Địa chỉ cơ sở 2 ở đâu?", "95 Lạch Tray, Ngô Quyền, Hải Phòng"),
        ("receipt-rows/receipt.png", "Bún chả giá bao nhiêu?", "40.000"),
        ("receipt-rows/receipt.png", "Trà đá giá bao nhiêu?", "5.000"),
    ],
)
def test_the_starter_reads_labels_columns_and_rows(pipe, picture, question, expected):
    assert pipe(SHARED.parent / "cases" / picture, question)["answer"] == expected


@pytest.mark.parametrize("example", examples_for_page(), ids=lambda example: example["name"])
def test_the_starter_declines_no_question_that_the_demo_offers(pipe, example):
    results = pipe(ASSETS / f"{example['name']}.jpg", example["questions"])
    assert [result["question"] for result in results if not result["answer"]] == []
