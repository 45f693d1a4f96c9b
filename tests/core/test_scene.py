import json
import math
import random

import numpy as np
import pytest
from helpers import lines_scene, scenes

from viconsformer import InputError, Regions, Scene
from viconsformer.core.scene_set import SceneSet


@pytest.mark.parametrize(
    "box",
    [
        [20, 10, 120, 30],
        [120, 30, 20, 10],
        [0.1, 0.1, 0.6, 0.3],
        [[20, 10], [120, 10], [120, 30], [20, 30]],
        [[120, 30], [120, 10], [20, 10], [20, 30]],
        [20, 10, 120, 10, 120, 30, 20, 30],
        [[20, 10], [70, 12], [120, 10], [120, 30], [70, 28], [20, 30]],
    ],
)
def test_every_form_of_a_box_gives_each_word_its_share(box):
    scene = Scene(
        ["abcd efghi", "x"], [box, [0, 0.9, 0.1, 1] if np.max(box) < 1 else [0, 90, 20, 100]], width=200, height=100
    )
    np.testing.assert_allclose(
        [word.box for word in scene.words[:2]], [[0.1, 0.1, 0.3, 0.3], [0.35, 0.1, 0.6, 0.3]], atol=1e-6
    )


@pytest.mark.parametrize("degrees", [0, 6, -9])
@pytest.mark.parametrize("seed", range(10))
def test_shuffled_words_of_tilted_lines_are_read_line_by_line(seed, degrees):
    rng = random.Random(seed)
    turn = math.radians(degrees)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    entries, expected = [], []
    for row in range(5):
        x = 200 + rng.uniform(0, 30)
        expected.append(" ".join(f"r{row}w{column}" for column in range(rng.randint(2, 7))))
        for word in expected[-1].split():
            y, width = 300 + 42 * row + rng.uniform(-3, 3), rng.uniform(50, 80)
            entries.append((word, np.array([[x, y], [x + width, y], [x + width, y + 30], [x, y + 30]]) @ rotation))
            x += width + 12
    rng.shuffle(entries)
    scene = Scene(*zip(*entries, strict=True), width=1200, height=900)
    assert [line.text for line in scene.lines] == expected


def test_reading_order_never_loses_a_word():
    rng = np.random.default_rng(0)
    for count in range(1, 40):
        boxes = rng.uniform(0, 1, (count, 4)).round(1)  # many overlap, coincide or have no area
        scene = Scene([f"w{index}" for index in range(count)], boxes)
        assert sorted(word.source for word in scene.words) == list(range(count))


def test_lines_side_by_side_are_read_from_the_left():
    scene = Scene(["45 k", "phở bò", "bún chả"], [[0.7, 0.09, 0.9, 0.19], [0.1, 0.1, 0.4, 0.2], [0.1, 0.3, 0.4, 0.4]])
    assert [line.text for line in scene.lines] == ["phở bò", "45 k", "bún chả"]


def test_line_ids_overrule_the_boxes():
    scene = Scene(["a", "b"], [[0.1, 0.1, 0.2, 0.2], [0.8, 0.5, 0.9, 0.6]], line_ids=[4, 4])
    assert [line.text for line in scene.lines] == ["a b"]


def test_a_scene_survives_json():
    scene = scenes()[0].replace(width=640, height=480, extractors={"text": "mine"}, scores=[0.5, 1])
    again = Scene.from_dict(json.loads(json.dumps(scene.to_dict())))
    assert (again.words, again.extractors, again.regions.labels) == (
        scene.words,
        scene.extractors,
        scene.regions.labels,
    )
    np.testing.assert_array_equal(again.features, scene.features)
    np.testing.assert_array_equal(again.regions.features, scene.regions.features)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"texts": ["a", "b"], "boxes": [[0, 0, 1, 1]]}, "2 texts but 1 boxes"),
        ({"texts": ["a"], "boxes": [[0, 0, 50, 20]]}, "width and height"),
        ({"texts": ["a"], "boxes": [[0, 0, 500, 20]], "width": 100, "height": 100}, "far outside"),
        ({"texts": ["a"], "boxes": [[0, 0, 1]]}, "box 1"),
        ({"texts": "ab", "boxes": []}, "Give a list"),
        ({"texts": ["a"], "boxes": [[0, 0, 1, 1]], "features": [[math.nan]]}, "NaN"),
        ({"labels": ["cat"], "boxes": []}, "1 labels but 0 boxes"),
        ({"text": ["a"], "boxes": [[0, 0, 1, 1]]}, 'without "texts"'),
        ({"words": ["a"]}, 'no "texts"'),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(record, message):
    with pytest.raises(InputError, match=message):
        Scene.from_dict(record)


@pytest.mark.parametrize("name", [7, "7", "000000000007.jpg", "COCO_val2014_000000000007.JPG", "images\\7.png"])
def test_a_picture_is_found_by_any_form_of_its_id(name):
    seven = Scene()
    assert SceneSet({"7": seven, "70": Scene()})[name] is seven


def test_ids_and_file_names_are_not_mixed_up():
    five, seven = Scene(), Scene()
    assert SceneSet({"5": five, "7": seven}).find("5", "7.jpg") is five
    assert SceneSet({"5.jpg": five, "7.jpg": seven}).find("5", "7.jpg") is seven


def test_text_and_regions_from_two_sources_are_joined():
    scene = SceneSet({"1": Scene(regions=Regions(["cat"]))}, {"001": lines_scene("phở")})[1]
    assert (scene.texts, scene.regions.labels) == (("phở",), ("cat",))
    with pytest.raises(InputError, match="two sources give texts"):
        SceneSet({"1": lines_scene("a")}, {"1": lines_scene("b")})[1]


def test_a_picture_of_the_same_name_in_another_folder_is_not_taken():
    scenes = SceneSet({"2025/a.jpg": Scene()})
    assert "a.jpg" in scenes and "photos/2025/a.jpg" in scenes and "2024/a.jpg" not in scenes
