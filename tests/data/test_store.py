import io
import os
import pickle
import shutil
import zipfile

import numpy as np
import pytest
import torch
from helpers import read_json, run_python, scenes, tiny_viconsformer, write_json
from PIL import Image

from viconsformer import InputError, Regions, Scene, load_scenes
from viconsformer.core.needs import SceneNeeds
from viconsformer.core.question import Question
from viconsformer.data.gathering import scenes_with_pictures
from viconsformer.data.readers.feature_files import _read_dict
from viconsformer.data.readers.pictures import list_pictures
from viconsformer.data.store import FeatureStore
from viconsformer.extractors.ocr import VietnameseOCR


def test_scenes_come_back_from_a_store_exactly(tmp_path):
    saved = [scene.replace(grid=scene.regions, width=30, height=20) for scene in scenes()]
    FeatureStore.open_or_create(tmp_path / "store", {}).add([(str(i), "", scene) for i, scene in enumerate(saved)])
    loaded = pickle.loads(pickle.dumps(load_scenes(tmp_path / "store")))
    assert [loaded[index].to_dict() for index in range(4)] == [scene.to_dict() for scene in saved]


@pytest.mark.parametrize("region_feature_size", [8, 2048])
def test_a_stored_scene_is_encoded_once_until_it_is_replaced(region_feature_size, tmp_path):
    features = np.random.default_rng(0).normal(size=(10, region_feature_size)).astype(np.float32)
    store = FeatureStore.open_or_create(tmp_path, {})
    store.add([("1", "", Scene(["Hoa Mai"], regions=Regions(features=features)))])
    _, processor = tiny_viconsformer()
    first = processor.encode_scene(store["1"])
    assert processor.encode_scene(store["1"]) is first
    np.testing.assert_array_equal(store["1"].regions.features, features)
    store.add([("1", "new", Scene(["Phở bò"]))])
    assert store["1"].texts == ("Phở bò",) and processor.encode_scene(store["1"]).ids != first.ids


def test_a_newer_or_damaged_store_is_refused(tmp_path):
    FeatureStore.open_or_create(tmp_path, {}).add([("1", "", scenes()[0])])
    (shard,) = tmp_path.glob("*.arrow")
    shard.write_bytes(shard.read_bytes()[:-20])
    with pytest.raises(InputError, match=f"{shard.name}: cut short"):
        load_scenes(tmp_path)
    write_json(tmp_path / "store.json", read_json(tmp_path / "store.json") | {"format_version": 2})
    with pytest.raises(InputError, match="Upgrade"):
        load_scenes(tmp_path)


@pytest.fixture
def widths_read(monkeypatch):
    """Stands in for the OCR, which has its own tests, and lists the pictures that it is given by their width."""
    widths = []

    def read(self, picture):
        widths.append(picture.width)
        return Scene([f"w{picture.width}"], [[0, 0, 1, 1]], width=picture.width, height=picture.height)

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    return widths


@pytest.fixture
def images(tmp_path):
    (tmp_path / "images/__MACOSX").mkdir(parents=True)
    for width in range(10, 30):
        Image.new("RGB", (width, 8)).save(tmp_path / f"images/{width}.PNG")
    for clutter in ("Thumbs.db", "__MACOSX/._10.PNG"):
        (tmp_path / "images" / clutter).write_bytes(b"x")
    return tmp_path / "images"


def test_each_picture_is_read_once_and_again_only_if_it_changes(cli, images, tmp_path, widths_read):
    cli("extract", images, "--output", tmp_path / "store")
    Image.new("RGB", (99, 8)).save(images / "12.PNG")
    archive = shutil.make_archive(tmp_path / "zipped", "zip", images)
    cli("extract", archive, "--output", tmp_path / "store")
    assert sorted(widths_read) == [*range(10, 30), 99]
    assert load_scenes(tmp_path / "store")[12].texts == ("w99",)


def test_a_stopped_extraction_resumes(cli, images, tmp_path, widths_read, monkeypatch):
    add = FeatureStore.add

    def add_and_die(store, found):
        add(store, found)
        (store.path / ".1.arrow.x.partial").write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(FeatureStore, "add", add_and_die)
        cli("extract", images, "--output", tmp_path / "store", status=130)
    cli("extract", images, "--output", tmp_path / "store")
    assert sorted(widths_read) == list(range(10, 30)) and len(load_scenes(tmp_path / "store")) == 20


def test_a_bad_picture_is_named_and_the_rest_are_kept(cli, images, tmp_path, widths_read):
    (images / "11.PNG").write_bytes(b"not a picture")
    assert "11.PNG" in cli("extract", images, "--output", tmp_path / "store", status=1)
    assert len(load_scenes(tmp_path / "store")) == 19


def test_a_store_takes_only_its_own_extractors_and_never_another_folder(cli, images, tmp_path, widths_read):
    FeatureStore.open_or_create(tmp_path / "store", {"text": "swintextspotter"})
    assert "swintextspotter" in cli("extract", images, "--output", tmp_path / "store", status=1)
    assert "not a feature store" in cli("extract", images, "--output", images, status=1)


@pytest.mark.slow
def test_two_processes_share_an_extraction(images, tmp_path):
    with zipfile.ZipFile(tmp_path / "few.zip", "w") as archive:
        for width in range(10, 15):
            archive.write(images / f"{width}.PNG", f"st_images/{width}.png")
    run_python("-m", "viconsformer", "extract", tmp_path / "few.zip", "--output", tmp_path / "store", processes=2)
    places = FeatureStore(tmp_path / "store")._places
    assert len(places) == 5 and len({place.shard for place in places.values()}) == 2
    assert len(list((tmp_path / "store").glob("*.arrow"))) == 2


def save_npy(path, **content):
    path.parent.mkdir(exist_ok=True)
    np.save(path, content)


def swin(count=2):
    return {
        "texts": ["phở", "bò"][:count],
        "scores": [np.float32(0.5)] * count,
        "boxes": torch.tensor([[0.1, 0.1, 0.3, 0.2], [0.35, 0.1, 0.5, 0.2]])[:count],
        "det_features": [torch.zeros(256)] * count,
        "rec_features": np.ones((count, 256), dtype=np.float16),
        "height": 100,
        "weight": np.int64(200),
    }


def test_swintextspotter_and_vinvl_files_are_joined(cli, tmp_path):
    save_npy(tmp_path / "text/7.npy", **swin())
    save_npy(tmp_path / "text/8.npy", **swin(0))
    for name in ("000000000007", "8"):
        regions = {"region_features": np.ones((1, 2054)), "region_boxes": [[20, 10, 100, 50]], "object_list": ["cat"]}
        grid = {"grid_features": torch.ones(49, 1024), "grid_boxes": np.tile([0, 0, 0.5, 0.5], (49, 1))}
        save_npy(tmp_path / f"objects/{name}.npy", **regions, **grid, attr_list=[["red"]], width=200, height=100)
    cli("import", tmp_path / "text", tmp_path / "objects", "--output", tmp_path / "store")
    found = load_scenes(tmp_path / "store")
    assert [line.text for line in found[7].lines] == ["phở bò"] and found[8].texts == ()
    assert found[7].features.tolist() == 2 * [[0] * 256 + [1] * 256] and found[7].width == 200
    assert found[7].regions.boxes.tolist() == [pytest.approx([0.1, 0.1, 0.5, 0.5])]
    assert found[8].grid.features.shape == (49, 1024)
    assert found[8].extractors == {"text": "swintextspotter", "regions": "vinvl", "grid": "vinvl"}


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16", "int64", "int32", "uint8", "bool"])
def test_a_pickled_tensor_is_read_as_torch_reads_it(dtype):
    whole = (9 * torch.rand(4, 6, generator=torch.Generator().manual_seed(0)) - 1).abs().to(getattr(torch, dtype))
    views = [whole, whole.T, whole[1:, ::2], whole[2, 3], whole[:0], whole[1].expand(2, 6), whole.new_zeros(0, 4)]
    file = io.BytesIO()
    np.save(file, dict(enumerate(views)))
    for found, view in zip(_read_dict(file.getvalue()).values(), views, strict=True):
        assert np.shape(found) == view.shape and np.array_equal(found, view.float().numpy())


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


class InsideATensor(MakesAFolder):
    def __reduce__(self):
        return torch.storage._load_from_bytes, (pickle.dumps(MakesAFolder(self.path), protocol=2),)


@pytest.mark.parametrize("payload", [MakesAFolder, InsideATensor])
def test_code_in_a_feature_file_is_never_run(cli, tmp_path, payload):
    save_npy(tmp_path / "text/1.npy", **swin(), extra=payload(tmp_path / "ran"))
    save_npy(tmp_path / "text/2.npy", **swin())
    assert "1.npy" in cli("import", tmp_path / "text", "--output", tmp_path / "store", status=1)
    assert not (tmp_path / "ran").exists() and list(load_scenes(tmp_path / "store")) == ["2"]


def test_a_stray_picture_does_not_hide_a_zip_nor_an_unpacked_zip_repeat_its_pictures(images, tmp_path):
    (tmp_path / "set").mkdir()
    shutil.make_archive(tmp_path / "set/images", "zip", images)
    shutil.copy(images / "10.PNG", tmp_path / "set")
    assert sorted(picture.name for picture in list_pictures(tmp_path / "set")) == [f"{n}.PNG" for n in range(10, 30)]


@pytest.mark.parametrize(
    ("given", "read"), [({"labels": ["cat"]}, [10, 11]), ({"texts": ["w10"], "boxes": [[0, 0, 1, 1]]}, [11])]
)
def test_images_supply_the_pictures_and_the_parts_that_scenes_lack(images, tmp_path, widths_read, given, read):
    file = write_json(tmp_path / "given.jsonl", {"image_id": 10} | given)
    questions = [Question(name, name, "gì") for name in ("10", "11")]
    found, _ = scenes_with_pictures(questions, [str(file)], str(images), SceneNeeds(), tmp_path / "spare")
    assert sorted(widths_read) == read and [found[name].texts for name in (10, 11)] == [("w10",), ("w11",)]
