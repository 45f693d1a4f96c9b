"""One identity for a picture."""

import zipfile
from random import Random

import pytest

from viconsformer import InputError, Scene
from viconsformer.core.picture_names import Picture, PictureIndex, picture_identities
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.readers.pictures import match_pictures
from viconsformer.data.splits import split_off_dev


def about(*names):
    return [Question(str(number), name, "gì") for number, name in enumerate(names)]


@pytest.fixture
def photos(tmp_path):
    for name in ("hue/1.jpg", "hue/2.jpg", "vinh/1.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    return tmp_path


@pytest.mark.parametrize(
    "groups",
    [
        [["7", "7.0", "images/000000000007.JPG", "COCO_val2014_000000000007.jpeg"]],
        [["a/7.jpg", "D:\\anh\\A\\7.jpg", "./a/7.jpg"], ["b/7.jpg"]],
        [["2024/a/7.jpg"], ["2025/a/7.jpg"]],
        [["7.jpg"], ["7.png"]],
    ],
)
def test_names_are_one_picture_unless_they_differ_in_a_folder_or_a_format(groups):
    identities = picture_identities(Picture(name) for group in groups for name in group)
    by_group = [{identities[Picture(name)] for name in group} for group in groups]
    assert all(len(found) == 1 for found in by_group) and len(set(identities.values())) == len(groups)


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        (["hue/1.jpg", "vinh/1.jpg"], "vinh/1.jpg"),
        (["vinh/1.jpg"], "vinh/1.jpg"),
        (["hue/1.jpg", "x/2.jpg"], "x/2.jpg"),
    ],
)
def test_a_picture_of_another_folder_is_not_taken_from_this_one(photos, names, missing):
    with pytest.raises(InputError, match=f"no picture '{missing}'"):
        match_pictures(about(*names), photos / "hue")


def test_paths_from_before_a_move_still_match_unless_two_would_share_a_file(photos):
    found = match_pictures(about("D:\\cũ\\1.jpg", "D:\\cũ\\2.jpg"), photos / "hue")
    assert [file.name for file in found.values()] == ["1.jpg", "2.jpg"]
    with pytest.raises(InputError, match="two pictures"):
        match_pictures(about("x/1.jpg", "y/1.jpg"), photos / "hue")


def test_two_pictures_do_not_share_a_scene():
    scenes = SceneSet({"1.jpg": Scene(["a"])})
    assert scenes.count_missing(about("1", "hue/1.jpg")) == 0
    with pytest.raises(InputError, match="two pictures"):
        scenes.count_missing(about("hue/1.jpg", "vinh/1.jpg"))


def test_zip_files_with_the_same_names_keep_their_own_pictures(tmp_path):
    for name in ("hue", "vinh"):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr("1.jpg", name)
    found = match_pictures(about("hue/1.jpg", "vinh/1.jpg"), tmp_path)
    assert [file.container.read(file.path) for file in found.values()] == [b"hue", b"vinh"]


def test_many_folders_with_one_file_name_are_many_pictures():
    names = [f"đơn {number}/1.jpg" for number in range(5000)]
    index = PictureIndex(names)
    assert [index.find(f"photos/{name}") for name in names] == names
    assert len(split_off_dev(about(*names), 0.1)[1]) == 500


def test_the_dev_split_goes_by_the_ids_in_whatever_order():
    questions = [Question(str(number), str(number), "gì", file_name=f"{99 - number}.jpg") for number in range(40)]
    expected = set(Random(0).sample(sorted(question.image_id for question in questions), 10))
    for order in (questions, questions[::-1]):
        assert {question.image_id for question in split_off_dev(order, 0.25)[1]} == expected
