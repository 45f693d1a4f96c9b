import json
from itertools import chain, permutations
from random import Random

import numpy as np
import pytest
from helpers import lines_scene, write_json
from made_up_documents import GREEN, RED, colour_of, document
from PIL import Image

from viconsformer import InputError, Scene, score
from viconsformer.core.answer import Answer
from viconsformer.core.question import Question
from viconsformer.data.answer_files import write_answers
from viconsformer.data.scoring_inputs import read_confidences
from viconsformer.explaining import illustrations
from viconsformer.explaining.illustrations import boxes_of_text
from viconsformer.extractors.documents import shared_reader
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.metrics.coverage import accuracy_against_coverage
from viconsformer.metrics.errors import Cause, OcrText, best_choice, cause_of_error

OCR = OcrText.of(lines_scene("PHỞ Hòa Bình • Tương Bản", "25. 000 ĐT:0912 Sài Gòm", "15/03/2024 40.000đ Hoa"))


@pytest.mark.parametrize(
    ("prediction", "reference", "cause"),
    [
        ("hoà bình", "Hòa Bình", None),
        ("", "", None),
        ("Tương Bản", "Tương Bần", Cause.MISREAD_DIACRITICS),
        ("chai này là Tương Bản", "Chai này là Tương Bần", Cause.MISREAD_DIACRITICS),
        ("25. 000", "25.000", Cause.MISREAD_SPACES),
        ("Sài Gòm", "Sài Gòn", Cause.MISREAD_LETTERS),
        ("phở", "bún", Cause.NOT_READ),
        ("phở", "25.000", Cause.NOT_READ),
        ("", "bún", Cause.NOT_READ),
        ("", "phở", Cause.DECLINED),
        ("phở", "", Cause.NOT_DECLINED),
        ("hoa binh", "hòa bình", Cause.MISSPELT),
        ("Hoa Bình", "Hòa Bình", Cause.MISSPELT),
        ("40 000", "40.000", Cause.MISSPELT),
        ("15 03 2024", "15/03/2024", Cause.MISSPELT),
        ("Hòa Bình •", "Hòa Bình", Cause.WRONG_EXTENT),
        ("Hòa", "Hòa Bình", Cause.WRONG_EXTENT),
        ("phở", "0912", Cause.WRONG_WORDS),
        ("phở", "2024", Cause.WRONG_WORDS),
        ("phở", "40.000", Cause.WRONG_WORDS),
    ],
)
def test_errors_are_sorted_by_cause(prediction, reference, cause):
    assert cause_of_error(prediction, [reference], OCR) == cause


def test_without_an_ocr_every_error_is_the_models():
    assert [cause_of_error(text, ["mèo"], None) for text in ("chó", "meo")] == [Cause.WRONG_WORDS, Cause.MISSPELT]


def test_perfect_choosing_scores_as_the_best_of_all_choices():
    rng, vocabulary = Random(0), ["an", "bình", "cá", "dê", "én"]
    for _ in range(30):
        words = rng.sample(vocabulary, 3)
        references = [" ".join(rng.sample(vocabulary, rng.randint(1, 3))) for _ in range(2)]
        choices = [" ".join(each) for each in chain(*(permutations(words, size) for size in range(4)))]
        best = max(tuple(score([each], [references])["fair"].values()) for each in choices)
        assert tuple(score([best_choice("", references, set(words))], [references])["fair"].values()) == best


def test_coverage_counts_declining_as_right_only_where_there_is_no_answer():
    rows = accuracy_against_coverage(["a", "x", "x", ""], [0.9, 0.5, 0.2, 0.99], [["A"], ["b"], [""], ["d"]])
    by_threshold = {row.min_score: row[1:] for row in rows}
    assert by_threshold[0] == pytest.approx((3, 75, 100 / 3, 25))
    assert [by_threshold[each] for each in (0.5, 0.9, 0.95)] == [(2, 50, 50, 50), (1, 25, 100, 50), (0, 0, None, 25)]


def test_scores_are_read_from_predicts_workbook_and_bad_ones_are_named(tmp_path):
    questions = [Question(name, "1", "gì") for name in "ab"]
    for suffix, expected in ((".xlsx", [0.0001, 1]), (".json", None), (".csv", None)):
        path = tmp_path / f"answers{suffix}"
        with path.open("wb") as file:
            write_answers(file, suffix, [(questions[1], Answer("x", 1)), (questions[0], Answer("", 0.0001))])
        assert read_confidences(path, questions) == expected
    path.write_text("ID;Answer;Score\na;x;0,5\nb;y;91\n")
    assert read_confidences(path, questions[:1]) == [0.5]
    with pytest.raises(InputError, match="score of 'b' is not a number from 0 to 1"):
        read_confidences(path, questions)


@pytest.mark.parametrize(
    ("text", "lines"),
    [("Hoa Mai", [2]), ("hòa", [0]), ("Mai Lan", [2]), ("0912345", [3]), ("2024", [4]), ("bún", []), ("", [])],
)
def test_a_text_is_outlined_where_its_words_stand_together(text, lines):
    texts = ["Hòa", "Mai", "Hoa Mai Làn", "0912 345", "15/03/2024"]
    scene = Scene(texts, [[0.1, 0.2 * line, 0.9, 0.2 * line + 0.1] for line in range(5)])
    assert [round(box[1] / 0.2) for box in boxes_of_text(text, scene)] == lines


def report(cli, folder, count, *options, status=0):
    questions = [{"id": at, "image_id": at, "question": "gì", "answer": "lục"} for at in range(count)]
    files = write_json(folder / "a.json", dict.fromkeys(range(count), "x")), write_json(folder / "q.json", questions)
    printed = cli("report", *files, *options, "--output", folder / "report.html", status=status)
    return printed if status else (folder / "report.html").read_text(encoding="utf-8")


def test_pictures_share_a_budget_and_a_missing_one_is_left_out(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(illustrations, "MAX_BYTES_OF_PICTURES", 60_000)
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(300, 300, 3), dtype=np.uint8))
    for number in range(4):
        noise.save(tmp_path / f"{number}.png")
    (tmp_path / "4.png").write_text("not a picture")
    scenes = tmp_path / "scenes.jsonl"
    scenes.write_text("\n".join(json.dumps({"image_id": at} | lines_scene("lục").to_dict()) for at in range(6)))
    plain = report(cli, tmp_path, 6, "--scenes", scenes)
    page = report(cli, tmp_path, 6, "--scenes", scenes, "--images", tmp_path)
    assert page.count("<article>") == 6 and page.count("data:image") == 4
    assert len(page) < len(plain) + 60_000
    assert "Give --scenes, --images or both" in report(cli, tmp_path, 6, status=1)
    (tmp_path / "empty").mkdir()
    assert "no picture" in report(cli, tmp_path, 6, "--scenes", scenes, "--images", tmp_path / "empty", status=1)


def test_pictures_alone_are_read_and_a_document_shows_the_references_page(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(
        VietnameseOCR, "__call__", lambda _, page: lines_scene("lục" if colour_of(page) == GREEN else "x")
    )
    (tmp_path / "0.pdf").write_bytes(document("PDF", [RED, GREEN]))
    page = report(cli, tmp_path, 1, "--images", tmp_path)
    shared_reader.cache_clear()  # it remembers the made-up scenes
    assert ", page 2" in page and '<rect class="reference"' in page and '<rect class="answer"' not in page
