"""A document's later pages reach every command and every interface."""

import io
import json
import shutil
from random import Random

import pytest
from helpers import ROOT, lines_scene, tiny_viconsformer
from made_up_documents import BLUE, GREEN, RED, colour_of, document, encrypted_pdf
from openpyxl import load_workbook
from PIL import Image

from viconsformer import InputError, Scene, VQACollator, load_scenes, pipeline
from viconsformer.core.answer import Answer
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.extraction import refuse_stale
from viconsformer.data.progress import Progress
from viconsformer.data.readers.pictures import list_pictures
from viconsformer.data.spelling import SheetNumber, spell_like_pictures
from viconsformer.data.store import FeatureStore
from viconsformer.extractors import documents, pdf
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.reader import DEFAULT_EXTRACTORS
from viconsformer.processing.checks import check_data

PHONE, NUMBER = "Số điện thoại là gì?", "0912 345 678"
TEXTS = {RED: ["TẠP HÓA", "Hoa Mai"], GREEN: ["Liên hệ", f"ĐT: {NUMBER}"], BLUE: []}


@pytest.fixture
def pages_read(monkeypatch):
    """Stands in for the OCR with a text for each colour, and lists the colours of the pages that it is given."""
    colours = []

    def read(_, picture):
        colours.append(colour_of(picture))
        return lines_scene(*TEXTS.get(colour_of(picture), ()), width=picture.width, height=picture.height)

    documents.shared_reader.cache_clear()
    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    return colours


@pytest.fixture(scope="module")
def pipe():
    return pipeline()


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.pdf").write_bytes(document("PDF", [RED, GREEN]))
    (tmp_path / "data/b.tif").write_bytes(document("TIFF", [BLUE, RED, GREEN]))
    rows = f"id,photo,question,answer\n1,a.pdf,{PHONE},{NUMBER}\n2,b.tif,{PHONE},{NUMBER}\n"
    (tmp_path / "data/train.csv").write_text(rows, encoding="utf-8")
    return tmp_path / "data"


def test_the_real_ocr_reads_a_pdf_and_the_answer_names_its_page(cli, tmp_path):
    pages = [Image.new("RGB", (300, 300), "white"), Image.open(ROOT / "examples/shop.jpg")]
    (tmp_path / "shop.pdf").write_bytes(document("PDF", pages, resolution=200))
    printed = cli("ask", tmp_path / "shop.pdf", "Cửa hàng này tên gì?")
    assert printed.startswith("NGÂN MY  (") and printed.endswith(", page 2)\n")


def test_the_pipeline_takes_documents_in_every_form(pipe, data, pages_read):
    tiff = (data / "b.tif").read_bytes()
    results = pipe([data / "a.pdf", tiff, Image.open(io.BytesIO(tiff)), document("PDF", [GREEN])], PHONE)
    assert [(each["answer"], each.get("page")) for each in results] == [(NUMBER, page) for page in (2, 3, 3, None)]
    with pytest.raises(InputError, match="has 2 pages"):
        pipe.processor(text=PHONE, images=data / "a.pdf")


def test_explain_draws_the_answers_page_and_further_questions_render_nothing(pipe, data, pages_read, monkeypatch):
    explanation = pipe.explain(data / "a.pdf", PHONE)
    assert colour_of(explanation.photo) == GREEN and explanation.figure().axes[0].get_title() == "Page 2"
    assert " ".join(explanation.findings.phrases) == " ".join(TEXTS[GREEN])
    monkeypatch.delattr(pdf, "render_page")
    assert pipe(data / "a.pdf", "Cửa hàng này tên gì?")["page"] == 1
    assert colour_of(pipe.explain(data / "a.pdf", "Gọi số nào?").photo) == GREEN and len(pages_read) == 2


def test_predict_check_and_report_see_every_page(cli, data, tmp_path, pages_read):
    archive, store, answers = shutil.make_archive(tmp_path / "all", "zip", data), tmp_path / "s", tmp_path / "a.xlsx"
    cli("predict", data / "train.csv", "--images", archive, "--scenes", store, "--output", answers)
    rows = [(row[3], row[5]) for row in load_workbook(answers).active.values]
    assert rows == [("Answer", "Page"), (NUMBER, 2), (NUMBER, 3)]
    assert "the OCR holds 100.0%" in cli("check", data, "--scenes", store)
    cli("report", answers, data / "train.csv", "--scenes", store, "--output", tmp_path / "right.html")

    (tmp_path / "wrong.json").write_text(json.dumps({"1": "Mai", "2": "Mai"}))
    cli("report", tmp_path / "wrong.json", data / "train.csv", "--scenes", store, "--output", tmp_path / "r.html")
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "wrong words</a><td>2<td>100%" in report and "b.tif, page 3" in report and "Liên hệ" in report


def test_a_bad_document_is_named_and_the_rest_are_kept(cli, data, tmp_path, pages_read):
    (data / "locked.pdf").write_bytes(encrypted_pdf())
    (data / "b.tif").write_bytes((data / "b.tif").read_bytes()[:-500])
    printed = cli("extract", data, "--output", tmp_path / "store", status=1)
    assert "locked.pdf: this PDF is encrypted" in printed and "b.tif: page 3: " in printed
    assert {name: len(scene.pages) for name, scene in load_scenes(tmp_path / "store").items()} == {"a.pdf": 2}
    assert "1 faults" in cli("check", data, status=1)


def test_a_stored_first_page_of_a_tiff_is_read_again_once(cli, data, tmp_path, pages_read, capsys):
    (data / "a.pdf").unlink()
    (data / "c.tif").write_bytes(document("TIFF", [RED]))
    store = FeatureStore.open_or_create(tmp_path / "store", {"text": DEFAULT_EXTRACTORS["text"]})
    store.add([(picture.name, picture.fingerprint(), Scene(["cũ"])) for picture in list_pictures(data)])
    refuse_stale(store, list_pictures(data))
    assert "only the first page of b.tif" in capsys.readouterr().err
    for images in (shutil.make_archive(tmp_path / "all", "zip", data), data):
        cli("extract", images, "--output", store.path)
    store.refresh()
    refuse_stale(store, list_pictures(data))
    assert len(pages_read) == len(store["b.tif"].pages) == 3 and store["c.tif"].texts == ("cũ",)
    assert not capsys.readouterr().err


@pytest.mark.slow
def test_the_starter_is_fine_tuned_on_documents(cli, data, tmp_path, pages_read):
    short = ["--max_steps", 2, "--warmup_steps", 1, "--batch_size", 2, "--dev_share", 0.5]
    cli("train", "finetune", "--data", data / "train.csv", "--images", data, *short, "--output", tmp_path / "run")
    assert json.loads((tmp_path / "run/scores.json").read_bytes())["dev"]["fair"]["exact_match"] == 100


def test_the_answers_page_is_the_one_that_is_augmented_and_spelt_from():
    scenes = SceneSet({"1": lines_scene(*TEXTS[RED], later_pages=[lines_scene(*TEXTS[GREEN])])})
    name, phone = (Question(id=text, image_id="1", question="Gì?", answers=(text,)) for text in ("Hoa Mai", NUMBER))
    augmenter = Augmenter(Augmentation(drop_lines=1), [name, phone], scenes)
    for question, kept in ((name, "Hoa Mai"), (phone, f"ĐT: {NUMBER}")):
        scene, answer = augmenter(question, Random(0))
        assert (scene.texts, scene.later_pages, answer) == ((kept,), (), question.answers[0])
    (respelt,) = spell_like_pictures([phone._replace(answers=(SheetNumber("912345678"),))], scenes)
    assert respelt.answers == (NUMBER,)


def test_a_fault_on_a_later_page_is_found_before_the_work():
    processor = tiny_viconsformer(scene_feature_size=2)[1]
    scenes = SceneSet({"1": lines_scene("một", features=[[1, 2]], later_pages=[lines_scene("hai")])})
    with pytest.raises(InputError, match="image 1, page 2: "):
        check_data("train", [Question(id="1", image_id="1", question="Gì?", answers=("hai",))], scenes, processor)


def test_a_resumed_prediction_keeps_its_pages(tmp_path):
    answers = [Answer("một", 0.5, page=2), Answer("hai", 0.5)]
    Progress(tmp_path).write(["part"], answers)
    assert Progress(tmp_path).read(["part"]) == answers


@pytest.mark.parametrize(("cache_bytes", "reads"), [(10**6, 40), (1, 80)])
def test_the_collator_reads_a_training_set_once_if_it_has_room(pipe, pages_read, cache_bytes, reads):
    rows = [{"image": Image.new("RGB", (9 + at, 9), RED), "question": "Gì?", "answer": "Mai"} for at in range(40)]
    collator = VQACollator(pipe.processor, cache_bytes=cache_bytes)
    for start in 2 * [0, 10, 20, 30]:
        collator(rows[start : start + 4])
        collator(rows[start + 4 : start + 10])
    assert len(pages_read) == reads
