import io
import json

import numpy as np
import pytest
from helpers import write_json
from PIL import Image
from playwright.sync_api import expect

from viconsformer import Scene

pytestmark = pytest.mark.slow
MARKUP = "<img/src=x/onerror=alert(1)>{{1}}"


def test_the_report_fits_a_phone_and_outlines_the_words_in_their_picture(new_phone, cli, tmp_path):
    picture = Image.new("RGB", (400, 200), "white")
    picture.paste("lime", (40, 20, 120, 60))
    picture.paste("yellow", (240, 140, 360, 180))
    picture.save(tmp_path / "1.png")
    scene = Scene(["Hoa Mai", "25.000"], [[40, 20, 120, 60], [240, 140, 360, 180]], width=400, height=200)
    (tmp_path / "scenes.jsonl").write_text(json.dumps({"image_id": 1} | scene.to_dict()))
    rows = [("Hoa Mai", "25.000"), ("", "Hoa Mai"), (MARKUP + "x" * 200, "bún"), ("25.000", "25.000")]
    questions = [
        {"id": number, "image_id": 1, "question": MARKUP, "answer": reference, "type": MARKUP}
        for number, (_, reference) in enumerate(rows)
    ]
    answers = [{"id": number, "answer": text, "score": number / 4} for number, (text, _) in enumerate(rows)]
    files = write_json(tmp_path / "a.json", answers), write_json(tmp_path / "q.json", questions)
    cli("report", *files, "--scenes", tmp_path / "scenes.jsonl", "--images", tmp_path, "--output", tmp_path / "r.html")

    page = new_phone()
    page.goto((tmp_path / "r.html").as_uri())
    summary = page.locator("#summary")
    expect(summary).to_have_text(
        "3 of 4 answers are wrong. The OCR caused 1 of these errors (33%), and the model 2 (67%)."
    )
    expect(page.locator("#ceiling b")).to_have_text("EM 75.0 and F1 75.0")
    expect(page.locator("#ceiling")).to_be_in_viewport(ratio=1)
    assert page.locator("#coverage tr").nth(6).locator("td").all_inner_texts() == ["0.5", "2", "50%", "50%", "25.0"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("img").count() == 0 and MARKUP in page.inner_text("article")
    expect(page.locator("article", has_text="Question 1,")).to_contain_text("Answer Declined")
    for kind, colour in (("answer", (0, 255, 0)), ("reference", (255, 255, 0))):
        outline = page.locator("article", has_text="Question 0,").locator(f"rect.{kind}")
        inside = np.asarray(Image.open(io.BytesIO(outline.screenshot())).convert("RGB"))
        assert np.median(inside, axis=(0, 1)) == pytest.approx(colour, abs=20)
    page.close()


def test_the_ocr_is_not_blamed_for_a_model_that_does_not_copy_from_it(new_phone, cli, tmp_path):
    (tmp_path / "scenes.jsonl").write_text(json.dumps({"image_id": 1, "texts": ["STOP"]}))
    rows = [("con chó", "con mèo"), ("màu đỏ", "màu xanh"), ("hai", "hai"), ("xe buýt", "stop")]
    questions = [{"id": at, "image_id": 1, "question": "gì", "answer": row[1]} for at, row in enumerate(rows)]
    answers = {at: row[0] for at, row in enumerate(rows)}
    files = write_json(tmp_path / "a.json", answers), write_json(tmp_path / "q.json", questions)
    cli("report", *files, "--scenes", tmp_path / "scenes.jsonl", "--output", tmp_path / "r.html")

    page = new_phone()
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator("#summary")).to_have_text(
        "3 of 4 answers are wrong. The OCR caused 0 of these errors (0%), and the model 1 (33%). "
        "Either of them may have caused the other 2 (67%)."
    )
    expect(page.locator("#causes th[scope]")).to_have_text(["The model", "The OCR or the model"])
    expect(page.locator("#not-copied")).to_be_in_viewport()
    expect(page.locator("#ceiling")).to_have_count(0)
    page.close()
