"""Other engines' saved output, in the layouts that their source gives, and a function in place of the OCR."""

import json

import numpy as np
import pytest
from helpers import tiny_viconsformer, write_json
from PIL import Image

from viconsformer import InputError, Scene, extract, load_scenes
from viconsformer.data.importing import import_features
from viconsformer.extractors import reader
from viconsformer.pipelines import pipeline_of

WIDTH, HEIGHT = 200, 100
TEXTS, BOXES = ["ĐT:", "0912"], np.array([[0, 10, 60, 30], [80, 10, 180, 30]])


def corners(box):
    x0, y0, x1, y1 = map(int, box)
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


def vertices(box):
    """Google leaves a 0 out."""
    return {"vertices": [{axis: at for axis, at in zip("xy", point, strict=True) if at} for point in corners(box)]}


def google_word(text, box, break_type=None):
    symbols = [{"text": letter} for letter in text]
    if break_type:
        symbols[-1]["property"] = {"detectedBreak": {"type": break_type}}
    return {"symbols": symbols, "boundingBox": vertices(box), "confidence": 0.9}


FOUND = [(text, corners(box)) for text, box in zip(TEXTS, BOXES, strict=True)]
EASY_DICTS = [{"boxes": box, "text": text, "confident": 0.9} for text, box in FOUND]
PADDLE = {"page_index": None, "rec_texts": TEXTS, "rec_scores": [0.9, 0.9], "rec_polys": [box for _, box in FOUND]}
DOCTR_WORDS = [
    {"value": text, "confidence": 0.9, "geometry": (box.reshape(2, 2) / [WIDTH, HEIGHT]).tolist()}
    for text, box in zip(TEXTS, BOXES, strict=True)
]
GOOGLE_WORDS = [
    google_word("ĐT", [0, 10, 50, 30]),
    google_word(":", [50, 10, 60, 30], "SPACE"),
    google_word("0912", BOXES[1], "LINE_BREAK"),
]
GOOGLE_PAGE = {"width": WIDTH, "height": HEIGHT, "blocks": [{"paragraphs": [{"words": GOOGLE_WORDS}]}]}
GOOGLE_PLAIN = [{"description": text, "bounding_poly": vertices(box)} for text, box in zip(TEXTS, BOXES, strict=True)]
LAYOUTS = [
    ("paddleocr", "7_res.json", PADDLE),
    ("paddleocr", "7.json", {"res": PADDLE}),
    ("paddleocr", "7.json", [[[box, [text, 0.9]] for text, box in FOUND]]),
    ("easyocr", "7.jpg.json", [[box, text, 0.9] for text, box in FOUND]),
    ("easyocr", "7.json", EASY_DICTS),
    ("easyocr", "7.json", [json.dumps(each) for each in EASY_DICTS]),
    ("doctr", "7.json", {"pages": [{"dimensions": [HEIGHT, WIDTH], "blocks": [{"lines": [{"words": DOCTR_WORDS}]}]}]}),
    ("google-vision", "7.json", {"responses": [{"fullTextAnnotation": {"pages": [GOOGLE_PAGE]}}]}),
    ("google-vision", "7.json", {"text_annotations": [{"description": "ĐT: 0912"}, *GOOGLE_PLAIN]}),
]


@pytest.fixture
def images(tmp_path):
    (tmp_path / "images").mkdir()
    for name, colour in (("7.jpg", "white"), ("8.jpg", "black")):
        Image.new("RGB", (WIDTH, HEIGHT), colour).save(tmp_path / "images" / name)
    return tmp_path / "images"


@pytest.mark.parametrize(("engine", "name", "result"), LAYOUTS)
def test_every_layout_gives_the_same_scene(cli, images, tmp_path, engine, name, result):
    write_json(tmp_path / "ocr" / name, result)
    write_json(tmp_path / "ocr/8.json", [])
    cli("import", tmp_path / "ocr", "--images", images, "--output", tmp_path / "store")
    scenes = load_scenes(tmp_path / "store")
    scene = scenes.find("7", "7.jpg")
    assert [line.text for line in scene.lines] == ["ĐT: 0912"] and scene.extractors == {"text": engine}
    np.testing.assert_allclose(scene.boxes_of(scene.words), BOXES, atol=0.01)
    assert scenes.find("8", "8.jpg").texts == ()


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_paddles_boxes_of_a_picture_that_it_turned_come_back_to_the_picture(cli, images, tmp_path, angle):
    ink = np.zeros((HEIGHT, WIDTH))
    ink[10:30, 80:180] = 1
    rows, columns = np.rot90(ink, angle // 90).nonzero()  # anticlockwise, as PaddleOCR turns it
    box = corners([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    turned = {"rec_texts": ["a"], "rec_scores": [1], "rec_polys": [box], "doc_preprocessor_res": {"angle": angle}}
    write_json(tmp_path / "ocr/7_res.json", turned)
    cli("import", tmp_path / "ocr", "--images", images, "--output", tmp_path / "store")
    scene = load_scenes(tmp_path / "store").find("7", "7.jpg")
    np.testing.assert_allclose(scene.boxes_of(scene.words), BOXES[1:], atol=0.01)


def test_faulty_files_are_named_and_the_others_are_kept(cli, images, tmp_path):
    write_json(tmp_path / "ocr/7.json", EASY_DICTS)
    command = ["import", tmp_path / "ocr", "--output", tmp_path / "store"]
    assert "Add --images" in cli(*command, status=1)
    faults = {
        "8.json": (PADDLE, "its own store"),
        "9.json": (EASY_DICTS, "has no picture '9.jpg'"),
        "10.json": (TEXTS, "not the whole output"),
        "11.json": ({"error": {"message": "Bad image"}}, "Bad image"),
    }
    for name, (content, _) in faults.items():
        write_json(tmp_path / "ocr" / name, content)
    lines = cli(*command, "--images", images, status=1).splitlines()
    for name, (_, message) in faults.items():
        assert any(name in line and message in line for line in lines), lines
    assert len(load_scenes(tmp_path / "store")) == 1


def easy(text):
    return [[corners(BOXES[0]), text, 0.9]]


@pytest.mark.parametrize("has_images", [True, False])
def test_a_result_goes_with_the_file_of_its_name_and_not_with_that_id(cli, images, tmp_path, has_images):
    for name in ("7", "8"):
        words = [DOCTR_WORDS[0] | {"value": f"file{name}"}]
        write_json(
            tmp_path / f"ocr/{name}.json", {"dimensions": [HEIGHT, WIDTH], "blocks": [{"lines": [{"words": words}]}]}
        )
    cli("import", tmp_path / "ocr", "--output", tmp_path / "store", *(["--images", images] if has_images else []))
    scenes = load_scenes(tmp_path / "store")
    assert scenes.find("7", "8.png").texts == scenes.find("8").texts == ("file8",)


def test_pictures_that_differ_in_a_folder_or_a_format_keep_their_own_results(cli, tmp_path):
    widths = {"a/1.jpg": 200, "b/1.jpg": 300, "2.jpg": 400, "2.png": 500}
    for name, width in widths.items():
        (tmp_path / "images" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (width, HEIGHT)).save(tmp_path / "images" / name)
        write_json(tmp_path / f"ocr/{name.removesuffix('.jpg')}.json", easy(name))
    for _ in range(2):  # the second time, the store's own JSON is in the folder
        cli("import", tmp_path / "ocr", "--images", tmp_path / "images", "--output", tmp_path / "ocr/store")
    scenes = load_scenes(tmp_path / "ocr/store")
    assert {scenes[name].texts[0]: scenes[name].width for name in widths} == widths


def test_two_results_for_one_picture_are_refused_and_a_replaced_one_is_reported(images, tmp_path, capsys):
    folders = [write_json(tmp_path / name / "7.json", easy(name)).parent for name in "ab"]
    with pytest.raises(InputError, match="name the same picture"):
        import_features(folders, tmp_path / "store", images)
    for folder in folders:
        store = import_features([folder], tmp_path / "store", images)
    assert store["7.jpg"].texts == ("b",) and "such as 7.jpg, differ" in capsys.readouterr().err


class CountingOCR:
    calls = 0

    def __call__(self, picture):
        self.calls += 1
        return Scene(["sáng" if picture.getpixel((0, 0))[0] else "tối"], [[0.1, 0.2, 0.5, 0.6]])


def test_a_function_reads_the_pictures_of_a_store_once(images, tmp_path):
    ocr = CountingOCR()
    for _ in range(2):
        scenes = extract(images, tmp_path / "store", ocr=ocr, ocr_name="mine")
    scene = scenes.find("8", "8.jpg")
    assert (ocr.calls, scene.texts, scene.extractors) == (2, ("tối",), {"text": "mine"})
    np.testing.assert_allclose(scene.boxes_of(scene.words), [[20, 20, 100, 60]], atol=0.01)
    for options, message in [
        ({"ocr": ocr}, "a name of its own"),
        ({"ocr": ocr, "ocr_name": "other"}, "this store was made with"),
    ]:
        with pytest.raises(InputError, match=message):
            extract(images, tmp_path / "store", **options)


def test_the_pipeline_takes_a_function_and_otherwise_says_that_the_engines_differ(images, capsys):
    model, processor = tiny_viconsformer(use_pointer=True, use_region_boxes=False)
    processor.needs["extractors"] = {"text": "an engine of one's own"}
    ocr = CountingOCR()
    pipe = pipeline_of(model, processor, None, ocr=ocr)
    expected = Scene(["sáng"], [[20, 20, 100, 60]], width=WIDTH, height=HEIGHT)
    assert pipe(images / "7.jpg", ["gì", "ai"]) == pipe(expected, ["gì", "ai"]) and ocr.calls == 1
    assert "was trained on" not in capsys.readouterr().err
    reader.extractors_for(processor.scene_needs)
    assert "was trained on the words of an engine of one's own" in capsys.readouterr().err
    with pytest.raises(InputError, match="Return Scene"):
        pipeline_of(model, processor, None, ocr=lambda _: ["sáng"])(images / "7.jpg", "gì")
