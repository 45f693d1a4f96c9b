import gc
import os
from functools import cache
from threading import Thread

import pytest
import torch
from helpers import tiny_viconsformer, write_json
from huggingface_hub import constants, hf_api
from stand_in_hub import StandInHub
from tiny_backbones import BARTS, ENCODERS

from viconsformer import Regions
from viconsformer.cli import main
from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.data.synthetic import make_data_set

os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
torch.set_num_threads(1)  # the models are too small to gain from more


@pytest.fixture(scope="session", autouse=True)
def frozen_imports():
    """Each `Trainer` collects garbage, which would walk through all that has been imported."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    """Made-up signs with objects, in ViTextVQA's layout. No split's size is a multiple of two."""
    folder, scenes = tmp_path_factory.mktemp("data"), {}
    for seed, (split, count) in enumerate({"train": 11, "dev": 3, "test": 3}.items()):
        questions, part = make_data_set(count, seed)
        questions = questions[: 3 * count]
        annotations = [question._asdict() | {"answers": list(question.answers)} for question in questions]
        write_json(folder / f"{split}.json", {"annotations": annotations})
        for index, (name, scene) in enumerate(part.items()):
            labels = ["person", "car", f"only in {split}"][: index % 4]
            scenes[name] = scene.replace(regions=Regions(labels, [[0.1, 0.2, 0.5, 0.9]] * len(labels)))
    write_scenes_file(folder / "scenes.jsonl", scenes)
    return folder


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    """An untrained model that copies its answers, as the starter does, for tests that any such checkpoint suits."""
    folder = tmp_path_factory.mktemp("checkpoint")
    for part in tiny_viconsformer(use_pointer=True, use_layout=True, must_copy=True, use_region_boxes=False):
        part.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    """Gives the folder of a tiny encoder or BART by its name, and saves each once."""

    @cache
    def folder_of(name):
        folder = tmp_path_factory.mktemp(name)
        (ENCODERS | BARTS)[name](folder)
        return folder

    return folder_of


@pytest.fixture
def cli(capsys):
    """Run a command in this process, check its exit status, and return what it printed."""

    def run(*arguments, status=0):
        capsys.readouterr()
        code = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert code == status, printed.err
        return printed.out if status == 0 else printed.err

    return run


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Every Hub call goes to a stand-in on loopback."""
    server = StandInHub()
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
    template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    settings = {"ENDPOINT": server.url, "HUGGINGFACE_CO_URL_TEMPLATE": template, "HF_HUB_OFFLINE": False}
    for name, value in (settings | {"HF_HUB_CACHE": str(tmp_path / "cache"), "HF_HUB_DISABLE_TELEMETRY": True}).items():
        monkeypatch.setattr(constants, name, value)
    # The timeout that a mirror needs does not suit the stand-in.
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", constants.DEFAULT_ETAG_TIMEOUT)
    monkeypatch.setattr(hf_api.api, "endpoint", server.url)
    monkeypatch.setattr("transformers.utils.hub._hf_api", None, raising=False)  # it keeps the address it was made with
    for name, value in {"HF_ENDPOINT": server.url, "HF_TOKEN": "hf_stand_in", "NO_PROXY": "127.0.0.1"}.items():
        monkeypatch.setenv(name, value)
    yield server
    server.shutdown()
    server.server_close()
