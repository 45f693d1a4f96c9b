import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT
from PIL import Image

from viconsformer import InputError, Regions, Scene, load_scenes
from viconsformer.data import extraction, reading_pool
from viconsformer.data.readers.pictures import PictureFile, list_pictures
from viconsformer.extractors import reader
from viconsformer.extractors.documents import DocumentReader

GB = 10**9


@pytest.mark.slow
def test_workers_read_a_zip_file_as_one_process_does_and_name_a_bad_picture(cli, tmp_path):
    (tmp_path / "images").mkdir()
    sign, blank = Image.open(ROOT / "examples/shop.jpg").reduce(2), Image.new("RGB", (40, 30), "white")
    sign.save(tmp_path / "images/1.png")
    (tmp_path / "images/2.png").write_bytes(b"not a picture")
    blank.save(tmp_path / "images/3.tiff", save_all=True, append_images=[blank])
    archive = shutil.make_archive(tmp_path / "zipped", "zip", tmp_path / "images")
    for workers in (1, 2):
        assert "2.png" in cli("extract", archive, "--output", tmp_path / str(workers), "--workers", workers, status=1)
    alone, shared = load_scenes(tmp_path / "1"), load_scenes(tmp_path / "2")
    assert list(shared) == list(alone) and len(shared[3].pages) == 2
    assert shared[1].texts == alone[1].texts != ()
    np.testing.assert_allclose(shared[1].features, alone[1].features, atol=1e-4)


@pytest.mark.slow
def test_a_killed_worker_is_reported_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(PictureFile, "detached", lambda picture: lambda: os._exit(1))
    pictures = [PictureFile(name, tmp_path, name) for name in ("1.png", "2.png")]
    with pytest.raises(InputError, match="fewer --workers"):
        list(reading_pool.read_pictures(pictures, DocumentReader({"text": reader.OCR_NAME}), workers=2))


@pytest.mark.slow
def test_workers_find_a_relative_path_after_the_working_folder_has_changed(tmp_path, monkeypatch):
    for width in (20, 30):
        (tmp_path / str(width)).mkdir()
        monkeypatch.chdir(tmp_path / str(width))
        for name in ("1.png", "2.png"):
            Image.new("RGB", (width, 20)).save(name)
        found = reading_pool.read_pictures(list_pictures(Path()), DocumentReader({"text": reader.OCR_NAME}), workers=2)
        assert [scene.width for scene in found] == [width, width]


KILLED_SCRIPT = """
import os, time
from pathlib import Path
from viconsformer.data import reading_pool
from viconsformer.data.readers.pictures import PictureFile

def read(extractors, cores, name):
    time.sleep(120 if name == "slow" else 0)

reading_pool._read_in_worker, reading_pool._to_send = read, lambda picture: picture.name
pictures = [PictureFile(name, Path(), name) for name in ("quick", "slow")]
for _ in reading_pool._read_in_workers(pictures, {}, 2):
    os._exit(9)
"""


@pytest.mark.slow
def test_workers_end_with_a_killed_script_that_has_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(KILLED_SCRIPT)
    # The workers share the script's output, so this returns only once they have all ended.
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, timeout=100)
    assert done.returncode == 9, done.stderr


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (InputError, 1)])
def test_a_stopped_extraction_keeps_every_picture_that_was_read(stop, status, cli, tmp_path, monkeypatch):
    def read_three(pictures, *_):
        yield from (Scene([picture.name]) for picture in pictures[:3])
        if pictures[3:]:
            raise stop

    monkeypatch.setattr(extraction, "read_pictures", read_three)
    for number in range(5):
        Image.new("RGB", (8, 8)).save(tmp_path / f"{number}.png")
    cli("extract", tmp_path, "--output", tmp_path / "store", status=status)
    assert len(load_scenes(tmp_path / "store")) == 3
    cli("extract", tmp_path, "--output", tmp_path / "store")
    assert [scene.texts for scene in load_scenes(tmp_path / "store").values()] == [(f"{n}.png",) for n in range(5)]


def test_a_detector_on_a_gpu_stays_here_and_its_regions_join_the_workers_text(tmp_path, monkeypatch):
    class Detector:
        device = "cuda:0"

        def prepare(self, picture):
            return picture.width

        def __call__(self, widths):
            return [Regions([f"object {width}"]) for width in widths]

    def read_in_workers(pictures, extractors, workers):
        assert extractors.keys() == {"text"}
        return (Scene([picture.name], extractors=extractors) for picture in pictures)

    engines = {"text": type("OnCpu", (), {"device": "cpu"}), "regions": Detector()}
    monkeypatch.setattr(reader, "_engine", lambda part, *_: engines[part])
    monkeypatch.setattr(reading_pool, "_read_in_workers", read_in_workers)
    for width in (10, 11):
        Image.new("RGB", (width, 8)).save(tmp_path / f"{width}.png")
    extractors = {"text": "ocr", "regions": "detr"}
    found = reading_pool.read_pictures(list_pictures(tmp_path), DocumentReader(extractors, "cuda:0"), workers=2)
    assert [(*scene.texts, *scene.regions.labels, scene.extractors) for scene in found] == [
        ("10.png", "object 10", extractors),
        ("11.png", "object 11", extractors),
    ]


@pytest.mark.parametrize(
    ("pictures", "parts", "memory", "workers"),
    [(5000, ["text"], 64, 16), (5000, ["text", "regions"], 8, 4), (5000, ["grid"], 1, 1), (10, ["text"], 64, 1)],
)
def test_workers_are_bounded_by_the_cores_the_memory_and_the_work(pictures, parts, memory, workers, monkeypatch):
    monkeypatch.setattr(reading_pool, "usable_cores", lambda: 16)
    monkeypatch.setattr(reading_pool, "usable_memory", lambda: memory * GB)
    assert reading_pool.count_workers(pictures, parts) == workers
