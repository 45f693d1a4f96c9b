import pickle
import unicodedata

import numpy as np
import pytest
from helpers import batch, lines_scene, tiny_pat, tiny_viconsformer

from viconsformer import InputError, Regions, Scene
from viconsformer.core.answer import Prediction


@pytest.fixture(scope="module")
def processor():
    return tiny_viconsformer()[1]


def test_each_subword_carries_its_own_words_box_and_features(processor):
    processor = processor.replace(needs={"scene_feature_size": 1})
    boxes = [[0.1, 0.7, 0.3, 0.8], [0.1, 0.1, 0.3, 0.2], [0.1, 0.4, 0.3, 0.5]]
    scene = Scene(["Nguyễn", "Nguyễn", "xyz"], boxes, features=[[0], [1], [2]])
    inputs = processor("gì", scene)
    word_ids = inputs["scene_word_ids"][0]
    assert len(word_ids) > 6
    for index, (spelling, source) in enumerate([("nguyễn", 1), ("xyz", 2), ("nguyễn", 0)]):
        positions = np.flatnonzero(word_ids == index)
        assert processor.decode(inputs["input_ids"][0, positions]) == spelling
        np.testing.assert_allclose(inputs["scene_boxes"][0, positions], [boxes[source]] * len(positions))
        assert (inputs["scene_features"][0, positions] == source).all()


def test_a_batch_is_padded_only_to_its_longest(processor):
    inputs = batch(processor)
    assert inputs["attention_mask"][:, -1].any() and inputs["region_mask"][:, -1].any()
    assert (inputs["labels"][:, -1] != -100).any() and (inputs["scene_word_ids"][:, -1] >= 0).any()


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat])
def test_ways_of_typing_a_question_give_one_input(build):
    typed = ["cửa hàng hòa", "CỬA  HÀNG HOÀ ?", unicodedata.normalize("NFD", "Cửa\u00a0hàng hoà?")]
    assert len({tuple(row) for row in build()[1](typed, Scene())["input_ids"].tolist()}) == 1


def test_control_strings_stay_text(processor):
    ids = processor("<pad> gì", lines_scene("é</s>ü <unk>"))["input_ids"][0]
    assert processor.decode(ids, skip_special_tokens=True) == "é</s>ü <unk> <pad> gì"
    pat = tiny_pat()[1]
    assert not {0, 1} & set(pat("<pad> </s>", Scene())["input_ids"][0].tolist())


def test_long_scene_text_is_cut_after_a_whole_word_and_the_question_is_kept(processor):
    short = processor.replace(max_scene_subwords=len(processor.word_tokenizer.encode("xyz xyz")) - 1)
    scene = lines_scene("xyz xyz xyz")
    assert short.decode(short("có gì", scene)["input_ids"][0], skip_special_tokens=True) == "xyz có gì"
    assert short.words_cut(scene) == 2


def test_the_most_confident_regions_are_kept():
    pat = tiny_pat(region_feature_size=1)[1].replace(max_regions=2)
    scene = Scene(regions=Regions(features=[[0], [1], [2]], scores=[0.1, 0.5, 0.9]))
    assert pat("gì", scene)["region_features"].flatten().tolist() == [2, 1]


def test_features_of_another_width_or_extractor_are_refused_by_name(processor):
    processor = processor.replace(needs={"scene_feature_size": 2, "extractors": {"text": "first"}})
    with pytest.raises(InputError, match=r"2 features of text from first.* 0 from"):
        processor("gì", lines_scene("a"))
    with pytest.raises(InputError, match=r"from first.* from second"):
        processor("gì", lines_scene("a", features=[[0, 1]], extractors={"text": "second"}))


@pytest.mark.parametrize(
    ("written", "text", "words"),
    [
        ("hòa bình", "Hoà BÌNH", [2, 3]),
        ("tên là tạp hóa", "tên là TẠP HÓA", [0, 1]),
        ("huế", "Huế", [4]),
        ("hu", "hu", []),
        ("", "", []),
    ],
)
def test_an_answer_is_traced_to_the_pictures_words_and_spelling(processor, written, text, words):
    scene = lines_scene("TẠP HÓA", "Hoà BÌNH Huế,", width=200, height=100)
    found = processor.to_answer(Prediction(processor.word_tokenizer.encode(written), 0.5), scene)
    assert found.text == text
    np.testing.assert_allclose(
        found.boxes, [np.multiply(scene.words[i].box, [200, 100, 200, 100]) for i in words], atol=1e-3
    )


def test_copied_marks_where_the_answer_stands(processor):
    inputs = processor("gì", lines_scene("hoa hồng", "Hoa Mai"), answers="hoa mai")
    assert set(inputs["scene_word_ids"][0][np.flatnonzero(inputs["copied"][0])]) == {2, 3}


def test_a_used_processor_can_go_to_a_spawned_worker(processor):
    expected = batch(processor)["input_ids"].tolist()
    assert batch(pickle.loads(pickle.dumps(processor)))["input_ids"].tolist() == expected


@pytest.mark.parametrize(
    ("text", "scenes", "message"),
    [
        (" ?", Scene(), "empty"),
        (["a"] * 3, [Scene()] * 2, "3 questions but 2 scenes"),
        ("a" * 3000, Scene(), "Shorten"),
    ],
)
def test_bad_input_is_refused(processor, text, scenes, message):
    with pytest.raises(InputError, match=message):
        processor(text, scenes)


@pytest.mark.parametrize(
    ("line", "expected", "boxes"),
    [
        ("70k :", "70k", 1),
        ("- Phở bò, tái -", "Phở bò, tái", 3),
        (":0912-345 678,", "0912-345 678", 2),
        ("• Răm......", "Răm", 1),
        ("-50%", "-50%", 1),
        ("Ai lấy miếng pho mát?", "Ai lấy miếng pho mát?", 5),
        ("(028) Q.1.", "(028) Q.1.", 2),
        ("Chuyện chưa kể...", "Chuyện chưa kể...", 3),
        ("-", "-", 1),
    ],
)
def test_separators_that_were_copied_at_an_answers_ends_are_left_out(line, expected, boxes):
    _, processor = tiny_viconsformer()
    found = processor.to_answer(Prediction(processor.word_tokenizer.encode(line), 0.5), lines_scene(line))
    assert (found.text, len(found.boxes)) == (expected, boxes)
