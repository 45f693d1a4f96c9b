import warnings
from dataclasses import replace

import numpy as np
import pytest
from helpers import QUESTIONS, ROOT, lines_scene, scenes, tiny_m4c, tiny_pat, tiny_viconsformer
from PIL import Image
from tiny_backbones import ENCODERS, pat_on

from viconsformer import Regions, Scene, pipeline
from viconsformer.core.answer import Answer
from viconsformer.core.text import ACCENTED_LETTERS
from viconsformer.explaining.drawing import Explanation
from viconsformer.explaining.findings import examine, group_words

SHOP = ROOT / "examples/shop.jpg"


def test_words_are_grouped_by_the_links_between_them():
    assert group_words([0, 0, 1, 2, 2, 3], [0.1, 0.8, 0.3, 0.2, 0.6]) == [[0, 1], [2, 3]]
    assert group_words([], []) == []


def test_the_answers_words_are_outlined_where_they_are():
    explanation = pipeline().explain(SHOP, "Cửa hàng này tên gì?")
    found, pixels = explanation.findings, np.asarray(explanation.outlined())
    rows, columns = (pixels == (0xE4, 0, 0x2B)).all(axis=-1).nonzero()
    boxes = np.array(found.answer.boxes) * pixels.shape[1] / explanation.photo.width
    assert [columns.min(), rows.min(), columns.max(), rows.max()] == pytest.approx(
        [*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)], abs=2
    )
    np.testing.assert_allclose(found.matrices["S"], found.matrices["A"] * found.matrices["C"], atol=1e-6)


def test_explain_writes_a_picture_and_never_over_the_photo(cli, tmp_path):
    cli("explain", SHOP, "Số điện thoại?", "--output", tmp_path / "out.png")
    assert Image.open(tmp_path / "out.png").size == (1400, 1100)
    assert "is an input" in cli("explain", tmp_path / "out.png", "gì", "--output", tmp_path / "out.png", status=1)
    assert ".png" in cli("explain", SHOP, "gì", "--output", tmp_path / "out.txt", status=1)


def test_every_vietnamese_letter_has_a_glyph_and_dollars_are_no_formula():
    text = [r"$\nonsense{$", *(ACCENTED_LETTERS[start : start + 12] for start in range(0, 134, 12))]
    found = examine(*tiny_viconsformer(), " ".join(text), lines_scene(" ".join(text)))
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of a missing glyph
        assert Explanation(Image.new("RGB", (50, 50)), found)._repr_png_()


def test_pat_shows_its_weights_on_regions_and_words():
    found = examine(*tiny_pat(), QUESTIONS[3], scenes()[0])
    assert [label for label, *_ in found.regions] == list(scenes()[0].regions.labels)
    assert [word for word, _ in found.words] == QUESTIONS[3].split()
    assert [sum(each[-1] for each in part) for part in (found.regions, found.words)] == pytest.approx([1, 1])
    assert len(Explanation(Image.new("RGB", (50, 50)), found).figure().axes) == 3


@pytest.mark.parametrize("name", ENCODERS)
def test_pat_on_a_pretrained_encoder_shows_whole_words(backbone, name):
    found = examine(*pat_on(backbone(name)), "con nghêu ngoài kia màu gì", scenes()[0])
    assert [word for word, _ in found.words] == ["con", "nghêu", "ngoài", "kia", "màu", "gì", "(end)"]
    assert all(weight > 0 for _, weight in found.words) and sum(dict(found.words).values()) == pytest.approx(1)


@pytest.mark.parametrize("objects", [scenes()[0].regions, Regions()])
def test_pat_shows_its_weights_on_patches_after_those_on_regions(backbone, objects):
    grid = Regions(boxes=[[0, 0, 0.5, 1], [0.5, 0, 1, 1]], features=np.eye(2, 3))
    model, processor = pat_on(backbone("bert"), use_patches=True, patch_feature_size=3)
    found = examine(model, processor, QUESTIONS[3], Scene(regions=objects, grid=grid))
    assert [label for label, *_ in found.regions] == [*(objects.labels or ()), "patch 1", "patch 2"]
    assert found.regions[-1][1] == (0.5, 0, 1, 1) and sum(each[-1] for each in found.regions) == pytest.approx(1)
    assert len(Explanation(Image.new("RGB", (50, 50)), found).figure().axes) == 3


@pytest.mark.parametrize(("rotation", "mirrored"), [(0, False), (90, False), (180, False), (270, True)])
def test_constituents_are_drawn_where_a_turned_picture_shows_them(rotation, mirrored):
    scene = Scene(["Mai"], [[20, 10, 60, 40]], width=200, height=100, rotation=rotation, mirrored=mirrored)
    found = replace(examine(*tiny_viconsformer(), "gì", scene), answer=Answer("", 0))
    assert Explanation(Image.new("RGB", (200, 100)), found).outlined().getbbox() == pytest.approx(
        (20, 10, 61, 41), abs=1
    )


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat, tiny_m4c, lambda: tiny_pat("lstm")])
def test_an_empty_scene_can_be_drawn(build):
    assert Explanation(Image.new("RGB", (9, 9)), examine(*build(), "gì", scenes()[2]))._repr_png_()
