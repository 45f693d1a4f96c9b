"""Where the scenes of `train` and `predict` come from, and what becomes of the files around them."""

import json
import os
import shutil
from random import Random

import numpy as np
import pytest
from helpers import read_json, save_tiny_detr, tiny_pat, write_json
from openpyxl import Workbook
from PIL import Image

from viconsformer import InputError, Regions, Scene, load_scenes, starter_path
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet, join_scenes
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.data.store import FeatureStore
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.reader import DEFAULT_EXTRACTORS
from viconsformer.inference import saved_needs
from viconsformer.predicting import predict
from viconsformer.training.recipe import Recipe
from viconsformer.training.splits import load_splits, needs_of
from viconsformer.utils.ownership import holding_output


@pytest.fixture(autouse=True)
def widths_read(monkeypatch):
    """Stands in for the OCR, and lists the pictures that it is given by their width."""
    widths = []

    def read(self, picture):
        widths.append(picture.width)
        return Scene([f"{picture.width}.000"], [[0, 0, 1, 1]], width=picture.width, height=picture.height)

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    return widths


def add_photo(data, width, split="train"):
    Image.new("RGB", (width, 40)).save(data / f"photos/{width}.png")
    with (data / f"{split}.csv").open("a", encoding="utf-8") as file:
        file.write(f"{width}.png,Giá?,x\n")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data/photos").mkdir(parents=True)
    for split, widths in {"train": range(40, 46), "dev": (50, 51)}.items():
        (tmp_path / f"data/{split}.csv").write_text("photo,question,answer\n")
        for width in widths:
            add_photo(tmp_path / "data", width, split)
    return tmp_path / "data"


def test_unrelated_files_in_the_data_folder_are_passed_over(cli, data, tmp_path):
    write_json(data / "orders.jsonl", {"image_id": 40, "total": 5})
    write_json(data / "shop/store.json", {"name": "Hoa Mai"})
    assert "No faults" in cli("check", data)
    assert load_splits(Recipe(data=str(data)), tmp_path / "spare").scenes[40].texts == ("40.000",)


@pytest.mark.parametrize("second_output", ["data", "elsewhere"])
def test_a_photo_that_is_added_after_a_run_into_the_data_folder_is_read(cli, data, widths_read, second_output):
    load_splits(Recipe(data=str(data)), data / "scenes")
    widths_read.clear()
    add_photo(data, 60)
    assert "No faults" in cli("check", data)
    splits = load_splits(Recipe(data=str(data)), data.with_name(second_output) / "scenes")
    assert widths_read == [60] and splits.scenes[60].texts == ("60.000",)


def test_objects_that_a_store_lacks_are_read_or_the_run_is_refused(cli, data, tmp_path, monkeypatch, widths_read):
    save_tiny_detr(tmp_path / "detr")
    monkeypatch.setitem(DEFAULT_EXTRACTORS, "regions", str(tmp_path / "detr"))
    cli("extract", data, "--output", tmp_path / "store")
    recipe = Recipe(data=str(data), scenes=[str(tmp_path / "store")], extract_regions=True)
    scene = load_splits(recipe, tmp_path / "spare").scenes[40]
    assert scene.texts == ("40.000",) and set(scene.regions.labels) == {"cat"} and len(widths_read) == 8
    shutil.rmtree(data / "photos")
    with pytest.raises(InputError, match="none of these scenes has regions"):
        load_splits(recipe, tmp_path / "spare")


def test_patches_are_asked_for_beside_regions(data, tmp_path):
    recipe = Recipe(extract_regions=True, config={"use_patches": True})
    assert list(needs_of(recipe).parts) == ["text", "regions", "grid"]
    cat = Regions(["cat"], [[0, 0, 1, 1]])
    write_scenes_file(tmp_path / "s.jsonl", {str(width): Scene(["x"], regions=cat) for width in range(40, 52)})
    shutil.rmtree(data / "photos")
    recipe.data, recipe.scenes = str(data), [str(tmp_path / "s.jsonl")]
    with pytest.raises(InputError, match="none of these scenes has grid"):
        load_splits(recipe, tmp_path / "spare")


def test_fine_tuning_learns_its_needs_without_the_weights(monkeypatch):
    monkeypatch.delattr(saved_needs, "load_checkpoint")
    assert list(needs_of(Recipe(model="starter-pat")).parts) == ["regions"]


def test_a_few_unreadable_pictures_leave_train_but_never_dev(data, tmp_path, capsys):
    recipe = Recipe(data=str(data))
    load_splits(recipe, tmp_path / "spare")
    for width in (41, 50):
        (data / f"photos/{width}.png").write_text("broken")
    splits = load_splits(recipe, tmp_path / "spare")
    assert [question.image_id[:2] for question in splits.train] == ["40", "42", "43", "44", "45"]
    assert [splits.scenes.find(*question.picture).texts for question in splits.dev] == [(), ("51.000",)]
    notice = capsys.readouterr().err
    assert "2 of 8 pictures" in notice and "41.png" in notice and "50.png" in notice
    (data / "photos/42.png").write_text("broken")
    with pytest.raises(InputError, match="too many"):
        load_splits(recipe, tmp_path / "spare")


def test_a_workbooks_numbers_are_trained_on_as_the_photos_spell_them(data, tmp_path):
    book = Workbook()
    for row in (["photo", "Giá?"], ["40.png", 40000], ["41.png", 41000]):
        book.active.append(row)
    book.save(data / "sheet.xlsx")
    splits = load_splits(Recipe(data=str(data / "sheet.xlsx")), tmp_path / "spare")
    assert sorted(question.answers for question in splits.train + splits.dev) == [("40.000",), ("41.000",)]


def test_a_read_only_store_is_used_and_not_written_to(cli, data, tmp_path, monkeypatch, widths_read):
    store = tmp_path / "store"
    cli("extract", data, "--output", store)
    for lock in store.glob(".*"):
        lock.unlink()
    before = store.stat().st_mtime_ns, sorted(store.iterdir())
    # Permissions would not bind an administrator, so the store is only said to be read-only.
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, *mode, **more: path != store and access(path, *mode, **more))
    recipe = Recipe(data=str(data), scenes=[str(store)], images=str(data))
    load_splits(recipe, tmp_path / "spare")
    add_photo(data, 60)
    scenes = load_splits(recipe, tmp_path / "spare").scenes
    assert (scenes[40].texts, scenes[60].texts, len(widths_read)) == (("40.000",), ("60.000",), 9)
    assert (store.stat().st_mtime_ns, sorted(store.iterdir())) == before


def test_a_store_goes_on_with_the_ocr_that_it_began_with(cli, data, tmp_path, monkeypatch, widths_read):
    cli("extract", data, "--output", tmp_path / "store")
    monkeypatch.setitem(DEFAULT_EXTRACTORS, "text", "a later release")
    add_photo(data, 60)
    cli("extract", data, "--output", tmp_path / "store")
    assert len(widths_read) == len(load_scenes(tmp_path / "store")) == 9


def test_a_mistyped_extractor_leaves_no_store_in_the_way(cli, data, tmp_path, widths_read):
    (tmp_path / "no model").mkdir()
    cli("extract", data, "--output", tmp_path / "store", "--regions", tmp_path / "no model", status=1)
    assert not widths_read and not (tmp_path / "store").exists()


def test_predict_replaces_its_own_answers_and_nothing_else(data, tmp_path):
    output = tmp_path / "answers.json"
    for _ in range(2):
        answers = predict(data, output, split="dev", images=data, max_new_tokens=2)
    assert read_json(output) == {key: answer.text for key, answer in answers.items()} and len(answers) == 2
    with pytest.raises(InputError, match="is an input"):
        predict(data, output, split="dev", images=data, submission=output)
    write_json(output, {"trà đá": "3000"})
    with pytest.raises(InputError, match="did not write it"):
        predict(data, output, split="dev", images=data)
    assert read_json(output) == {"trà đá": "3000"}


def test_a_second_predict_keeps_away_from_an_output_in_use(data, tmp_path):
    with holding_output(tmp_path / "a.json"), pytest.raises(InputError, match="another run"):
        predict(data / "dev.csv", tmp_path / "a.json", images=data)


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ("99.png,Giá?,x", {}, "no picture '99.png'"),
        ("50.png,?,x", {}, "question is empty"),
        ("", {"precision": "int4"}, "the precision"),
        ("", {"model": starter_path("starter-pat"), "num_beams": 2}, "no beams"),
    ],
)
def test_predict_checks_what_is_cheap_before_it_reads_a_picture(data, tmp_path, widths_read, row, options, message):
    with (data / "dev.csv").open("a", encoding="utf-8") as file:
        file.write(row + "\n")
    with pytest.raises(InputError, match=message):
        predict(data / "dev.csv", tmp_path / "a.json", images=data, **options)
    assert not widths_read


def test_predict_refuses_a_store_without_the_part_that_the_model_reads(cli, data, tmp_path):
    cli("extract", data, "--output", tmp_path / "store")
    for part in tiny_pat():
        part.save_pretrained(tmp_path / "pat")
    with pytest.raises(InputError, match="has no regions"):
        predict(data / "dev.csv", tmp_path / "a.json", scenes=tmp_path / "store", model=tmp_path / "pat")


@pytest.mark.parametrize("command", ["report", "explain"])
def test_a_page_or_a_drawing_never_replaces_a_strangers_file(cli, data, tmp_path, command):
    scenes = tmp_path / "s.jsonl"
    write_scenes_file(scenes, {"50": Scene(["x"]), "51": Scene()})
    answers = write_json(tmp_path / "a.json", {"0": "x", "1": "x"})
    arguments, output = {
        "report": ([answers, data / "dev.csv", "--scenes", scenes], tmp_path / "index.html"),
        "explain": ([data / "photos/50.png", "Giá?"], data / "photos/51.png"),
    }[command]
    output.write_text("mine")
    assert "did not write it" in cli(command, *arguments, "--output", output, status=1)
    assert output.read_text() == "mine"


def test_text_without_boxes_and_later_pages_survive_files_and_stores(cli, tmp_path):
    second_page = Scene(["trang hai"], [[0, 0, 1, 1]], features=[[1, 2]])
    scenes = {"1": Scene(["Mai", "Hoa", "TẠP HÓA"]), "2": Scene(["một"], [[0, 0, 1, 1]], later_pages=[second_page])}
    write_scenes_file(tmp_path / "s.jsonl", scenes)
    FeatureStore.open_or_create(tmp_path / "store", {}).add([(name, "", scene) for name, scene in scenes.items()])
    questions = write_json(tmp_path / "q.json", [{"image_id": 1, "question": "gì", "answer": "Hoa"}])
    for source in (tmp_path / "s.jsonl", tmp_path / "store"):
        loaded = load_scenes(source)
        assert json.dumps([loaded[name].to_dict() for name in scenes]) == json.dumps(
            [*map(Scene.to_dict, scenes.values())]
        )
        assert not loaded[1].has_boxes and loaded[2].pages[1].features.tolist() == [[1, 2]]
        assert "holds 100.0%" in cli("check", questions, "--scenes", source)


def test_sources_are_joined_page_by_page():
    cat = Scene(regions=Regions(["cat"]))
    joined = join_scenes([Scene(later_pages=[Scene(["hai"])]), cat.replace(later_pages=[cat])])
    assert [(page.texts, page.regions.labels) for page in joined.pages] == [((), ("cat",)), (("hai",), ("cat",))]


def test_augmentation_keeps_scenes_with_and_without_boxes_as_they_are():
    boxes = [[0.1, 0.1, 0.9, 0.2], [0.1, 0.5, 0.9, 0.6]]
    scenes = SceneSet({"1": Scene(["Hoa Mai", "mở cửa"]), "2": Scene(["Lan Anh", "bán sỉ"], boxes)})
    questions = [Question("1", "1", "tên?", ("Hoa Mai",), "tên"), Question("2", "2", "tên?", ("Lan Anh",), "tên")]
    augment = Augmenter(Augmentation(0.5, 0.1, 0.5, 0.5, 0.6, 0.2), questions, scenes)
    line_counts = set()
    for seed in range(30):
        (unboxed, answer), (boxed, _) = (augment(question, Random(seed)) for question in questions)
        assert not unboxed.has_boxes and answer in [line.text for line in unboxed.lines]
        assert boxed.has_boxes and np.all(boxed.boxes[:, 2] > boxed.boxes[:, 0])
        line_counts.add(len(unboxed.lines))
    assert {1, 2, 3} <= line_counts
