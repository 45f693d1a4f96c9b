import hashlib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image, ImageDraw, ImageFont

import viconsformer
from viconsformer.core.errors import InputError
from viconsformer.core.needs import SceneNeeds
from viconsformer.extractors import reader
from viconsformer.extractors.documents import DocumentReader
from viconsformer.extractors.ocr import VietnameseOCR, networks
from viconsformer.extractors.ocr.alphabet import ALPHABET, BLANK
from viconsformer.extractors.ocr.detector import find_strips
from viconsformer.extractors.ocr.language_model import LanguageModel, is_syllable
from viconsformer.extractors.ocr.search import ReadWord, read_words
from viconsformer.extractors.ocr.spacing import split_at_leaders

FONT = Path(viconsformer.__file__).parent / "data" / "synthetic" / "fonts" / "BeVietnamPro-Bold.ttf"
SIGN = ["NHÀ THUỐC ĐỨC NGHĨA", "Số 27 đường Nguyễn Huệ", "Hotline 0912 345 678"]


def sign(lines=SIGN, size=(760, 300), letters=48) -> Image.Image:
    picture = Image.new("RGB", size, (16, 62, 150))
    for row, line in enumerate(lines):
        position = (40, 30 + 1.7 * letters * row)
        ImageDraw.Draw(picture).text(position, line, "white", ImageFont.truetype(FONT, letters))
    return picture


def lines_of(scene) -> list[str]:
    return [line.text for line in scene.lines]


@pytest.fixture(scope="module")
def ocr():
    return VietnameseOCR(threads=1)


@pytest.fixture(scope="module")
def scene(ocr):
    return ocr(sign())


@pytest.fixture(scope="module")
def language():
    return LanguageModel(networks.WEIGHTS / "bigrams.npz")


def test_reads_marks_case_and_figures_word_by_word(ocr, scene):
    assert lines_of(scene) == SIGN
    assert list(scene.texts) == " ".join(SIGN).split()
    assert scene.line_ids == [0] * 4 + [1] * 5 + [2] * 4
    assert (scene.width, scene.height, scene.extractors) == (760, 300, {"text": ocr.name})
    assert scene.features.shape == (13, 256)
    assert 0.9 < scene.scores.min() <= scene.scores.max() <= 1


def test_each_box_lies_on_its_word(scene):
    font = ImageFont.truetype(FONT, 48)
    for word, (x0, y0, x1, y1) in zip(SIGN[0].split(), scene.boxes * (760, 300, 760, 300), strict=False):
        left = 40 + font.getlength(SIGN[0][: SIGN[0].index(word)])
        np.testing.assert_allclose([x0, x1], [left, left + font.getlength(word)], atol=16)
        assert 10 < y0 < 45 and 75 < y1 < 110


def test_a_word_has_like_features_wherever_it_stands(ocr):
    read = ocr(sign(["phở gà ngon", "bán cơm phở"]))
    assert read.texts == ("phở", "gà", "ngon", "bán", "cơm", "phở")
    assert np.linalg.norm(read.features[1:] - read.features[0], axis=1).argmin() == 4


def test_boxes_tilt_with_the_text(ocr):
    read = ocr(sign().rotate(12, Image.Resampling.BICUBIC, expand=True))
    assert lines_of(read) == SIGN
    right, down = ((read.corners[:, 1] - read.corners[:, 0]) * (read.width, read.height)).T
    np.testing.assert_allclose(np.degrees(np.arctan2(-down, right)), 12, atol=2.5)


@pytest.mark.parametrize("angle", [90, 270])
def test_reads_a_book_spine_either_way(ocr, angle):
    assert lines_of(ocr(sign(["Truyện cổ tích"], (480, 130)).rotate(angle, expand=True))) == ["Truyện cổ tích"]


@pytest.mark.parametrize("change", Image.Transpose)
def test_a_turned_or_mirrored_picture_reads_as_the_upright_one(ocr, scene, change):
    shown = sign().transpose(change)
    read = ocr(shown)
    assert (lines_of(read), read.width, read.height) == (SIGN, *shown.size)
    np.testing.assert_allclose([word.box for word in read.words], [word.box for word in scene.words], atol=1e-4)
    for word, upright_box, shown_box in zip(
        read.words, scene.boxes_of(scene.words), read.boxes_of(read.words), strict=True
    ):
        outline = Image.new("1", sign().size)
        ImageDraw.Draw(outline).rectangle(upright_box, 1)
        np.testing.assert_allclose(shown_box, outline.transpose(change).getbbox(), atol=2, err_msg=word.text)


@pytest.mark.parametrize("change", [Image.Transpose.ROTATE_180, Image.Transpose.FLIP_LEFT_RIGHT])
def test_one_flipped_line_is_read_and_leaves_the_picture_upright(ocr, change):
    picture = sign(size=(760, 400))
    picture.paste(sign(["Giảm giá sốc"], (400, 110)).transpose(change), (0, 290))
    read = ocr(picture)
    assert (lines_of(read), read.orientation) == ([*SIGN, "Giảm giá sốc"], (0, False))


def test_an_upright_picture_is_not_read_a_second_time(ocr, monkeypatch):
    calls = []
    run = networks.Network.__call__
    monkeypatch.setattr(networks.Network, "__call__", lambda network, image: calls.append(1) or run(network, image))
    ocr(sign(SIGN[:1]))
    assert len(calls) <= 3  # the detector from afar and from near, and the line


@pytest.mark.parametrize("text", ["CẦM ĐỒ", "PHỞ"])
def test_stacked_letters_are_one_line(ocr, text):
    picture = Image.new("RGB", (300, 800), (250, 220, 40))
    for row, letter in enumerate(text):
        position = (150, 130 + 115 * row - 60 * text[:row].count(" "))
        ImageDraw.Draw(picture).text(position, letter, "darkred", ImageFont.truetype(FONT, 90), anchor="ms")
    assert lines_of(ocr(picture)) == [text]


def test_a_column_of_figures_is_no_stacked_word(ocr):
    assert lines_of(ocr(sign(["4", "2", "7"], (200, 300)))) == ["4", "2", "7"]


def test_a_dot_leader_parts_a_dish_from_its_price(ocr):
    read = ocr(sign(["Gà nướng...........120.000đ", "Lẩu cá kèo........95.000đ", "......60.000đ"], (800, 300)))
    assert lines_of(read) == ["Gà nướng", "120.000đ", "Lẩu cá kèo", "95.000đ", "60.000đ"]
    assert read.lines[1].box[0] - read.lines[0].box[2] > 0.1


@pytest.mark.parametrize(
    ("printed", "parts"),
    [
        ("Răm......120.000đ", ["Răm", "120.000đ"]),
        ("Trà . . . . Theo giá", ["Trà", "Theo giá"]),
        ("Bia ..15k", ["Bia", "15k"]),
        (".25.000", ["25.000"]),
        ("553- 555 Lê Lợi", ["553-555 Lê Lợi"]),
        ("21 -25, ngày 14/ 08 lúc 17: 30", ["21-25, ngày 14/08 lúc 17:30"]),
        ("25. 000 và 30 .500", ["25.000 và 30.500"]),
        ("Và rồi... hết...", ["Và rồi... hết..."]),
        ("683 - 685, tổ 2, 135 Cơ sở 1: 12 Hàng Bạc", ["683 - 685, tổ 2, 135 Cơ sở 1: 12 Hàng Bạc"]),
        ("0912 345 678", ["0912 345 678"]),
        ("......", []),
    ],
)
def test_leaders_are_gaps_and_numbers_have_none(printed, parts):
    words = [ReadWord(match[0], list(range(*match.span())), 1.0) for match in re.finditer(r"\S+", printed)]
    found = split_at_leaders(words)
    assert [" ".join(word.text for word in part) for part in found] == parts
    assert all("".join(printed[frame] for frame in word.frames) == word.text for part in found for word in part)


@pytest.mark.parametrize(("network", "size"), [(networks.DETECTOR, (768, 320)), (networks.RECOGNISER, (760, 48))])
def test_the_int8_networks_agree_with_the_stock_ones(network, size):
    picture = sign() if network is networks.DETECTOR else sign().crop((20, 20, 760, 100))
    image = np.asarray(picture.resize(size))
    for fast, stock in zip(*(networks.Network(network, int8=int8)(image) for int8 in (True, False)), strict=True):
        assert np.linalg.norm(fast - stock) < 0.2 * np.linalg.norm(stock)


def test_a_checkpoint_of_the_first_ocr_gets_the_features_that_it_learnt_from():
    released = np.load(Path(__file__).with_name("rapidocr-vi-1-features.npy")).astype(np.float32)  # of `sign()`
    needs = SceneNeeds(scene_feature_size=256, extractors={"text": "rapidocr-vi-1"})
    (read,) = DocumentReader(reader.extractors_for(needs))([sign()])
    needs.check(read)
    assert lines_of(read) == SIGN
    assert (torch.cosine_similarity(torch.tensor(read.features), torch.tensor(released)) > 0.9).all()


@pytest.mark.parametrize(("size", "letters"), [((4000, 3000), 60), ((1500, 700), 330), ((150, 70), 18)])
def test_reads_small_and_huge_letters(ocr, size, letters):
    assert lines_of(ocr(sign(["PHỞ BÒ"], size, letters))) == ["PHỞ BÒ"]


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (40_000, 3), (3, 40_000)])
def test_a_blank_picture_of_any_shape_has_no_words(ocr, size):
    read = ocr(Image.new("L", size, 200))
    assert (read.texts, read.width, read.height) == ((), *size)


def test_threads_get_the_serial_result(ocr):
    pictures = [sign([line], (760, 130)) for line in SIGN]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(VietnameseOCR(threads=2), pictures))
    for read, alone in zip(together, map(ocr, pictures), strict=True):
        assert read.texts == alone.texts
        np.testing.assert_allclose(read.features, alone.features, atol=1e-3)


def test_the_read_command_prints_every_page(cli, tmp_path):
    first, second = sign(["Cà phê"], (300, 130)), sign(["Trà sữa"], (300, 130)).rotate(180)
    first.save(tmp_path / "scan.tiff", save_all=True, append_images=[second])
    printed = cli("read", tmp_path / "scan.tiff")
    assert printed.splitlines() == ["--- page 1 ---", "Cà phê", "--- page 2 ---", "Trà sữa"]


def test_is_quiet_offline_and_light(tmp_path):
    sign(["Cà phê"], (300, 130)).save(tmp_path / "sign.png")
    script = """
import sys
events = []
sys.addaudithook(lambda event, _: events.append(event) if event.startswith("socket.") else None)
from viconsformer.core.needs import SceneNeeds
from viconsformer.extractors import reader
from viconsformer.extractors.documents import DocumentReader
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.pictures import open_picture
assert len(VietnameseOCR(threads=1)(open_picture(sys.argv[1])).texts) == 2
assert not events and not {"torch", "transformers", "rapidocr", "onnx"} & set(sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "sign.png"], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_the_name_changes_with_the_weights():
    content = b"".join(
        (networks.WEIGHTS / name).read_bytes() for name in ("head.onnx", "bigrams.npz", "recogniser-int8.onnx")
    )
    assert (VietnameseOCR.name, hashlib.sha256(content).hexdigest()[:12]) == ("rapidocr-vi-2", "ec6506e5e468")


def test_another_rapidocr_model_is_refused(tmp_path, monkeypatch):
    (tmp_path / networks.DETECTOR.file_name).write_bytes(b"another version")
    monkeypatch.setattr(networks, "_stock_folder", lambda: tmp_path)
    with pytest.raises(InputError, match=r"det_small\.onnx.*rapidocr==3\.10\.1"):
        VietnameseOCR()


@pytest.fixture
def cpu_build(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    reader._engine.cache_clear()
    yield
    reader._engine.cache_clear()


def test_a_gpu_that_cannot_be_used_is_refused(cpu_build, monkeypatch):
    monkeypatch.setattr("viconsformer.devices.torch_has", lambda gpu: False)
    with pytest.raises(InputError, match=r"cannot run on cuda:0.*onnxruntime-gpu"):
        VietnameseOCR("cuda:0", threads=1)
    with pytest.raises(InputError, match="cannot run on cuda"):
        DocumentReader({"text": VietnameseOCR.name}, "cuda")([sign()])


def test_beside_a_model_on_a_gpu_it_says_that_it_runs_on_the_cpu(cpu_build, monkeypatch, capsys):
    monkeypatch.setattr("viconsformer.devices.torch_has", lambda gpu: True)
    (read,) = DocumentReader({"text": VietnameseOCR.name}, "cuda:0")([sign()])
    assert lines_of(read) == SIGN
    assert "The OCR runs on the CPU" in capsys.readouterr().err


@pytest.mark.parametrize("settings", [{"device": "gpu"}, {"threads": 0}, {"name": "rapidocr-vi-0"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match="Give"):
        VietnameseOCR(**settings)


def test_a_strip_follows_an_arched_line():
    rows, columns = np.indices((120, 300))
    heat = (np.abs(rows - 30 - (columns - 150) ** 2 / 300) < 5) & (np.abs(columns - 150) < 120)
    (strip,) = find_strips(heat.astype(np.float32))
    x, y = ((strip.top + strip.bottom) / 2).T
    np.testing.assert_allclose(y, 30.5 + (x - 150.5) ** 2 / 300, atol=1)
    assert strip.height < 32  # its box would be over 100


def frames(*characters: str | dict[str, float]) -> np.ndarray:
    """A frame for each character, sure or in doubt, with blanks between."""
    choices = [each for part in characters for each in ([part] if isinstance(part, dict) else [{c: 1} for c in part])]
    probabilities = np.zeros((2 * len(choices), len(ALPHABET)), dtype=np.float32)
    probabilities[1::2, BLANK] = 1
    for row, chances in zip(probabilities[::2], choices, strict=True):
        row[[ALPHABET.index(character) for character in chances]] = list(chances.values())
    return probabilities


@pytest.mark.parametrize(
    ("seen", "text"),
    [
        (("XUẤT B", {"Á": 0.7, "Ả": 0.3}, "N"), "XUẤT BẢN"),
        (("MUA B", {"Á": 0.3, "Ả": 0.7}, "N"), "MUA BÁN"),
        (("cửa", {"\0": 0.7, " ": 0.3}, "hàng"), "cửa hàng"),
        (("H", {"ọ": 0.6, "Ọ": 0.4}, "C SINH"), "HỌC SINH"),
        (("Nab", {"o": 0.9, "ô": 0.1}, "kov McDonald"), "Nabokov McDonald"),
        (("09", {"0": 0.6, "8": 0.4}, "0 11"), "0900 11"),
        (("HOÀ hòa",), "HOÀ hòa"),
        (("THANH TO", {"A": 0.8, "Á": 0.2}, "N TIEN MAT"), "THANH TOAN TIEN MAT"),
        (("THANH TO", {"A": 0.8, "Á": 0.2}, "N TIỀN MẶT"), "THANH TOÁN TIỀN MẶT"),
    ],
)
def test_the_language_model_settles_doubt_and_leaves_the_rest(language, seen, text):
    assert " ".join(word.text for word in read_words(frames(*seen), language)) == text


def test_syllables_are_told_from_other_words():
    assert all(map(is_syllable, ["nghiêng", "khuỷu", "quốc", "giếng", "ồ", "hoà", "rượu", "xoáy"]))
    assert not any(map(is_syllable, ["shop", "hàá", "nhàxuất", "ngh", ""]))
