"""A run replaces only what we wrote, and old weights go only when the new ones are whole."""

import shutil

import pytest
import torch
import yaml
from commands import stop, with_options
from helpers import read_json, tiny_pat, write_json
from safetensors.torch import load_file

from viconsformer.cli import main
from viconsformer.training import run
from viconsformer.training.trainer import VQATrainer

SHORT = ["--max_steps", 4, "--eval_steps", 2, "--batch_size", 4, "--ensemble_size", 1, "--dropout", 0]


def train(data, output, *more):
    return list(map(str, ["train", "vivqa-small", "--data", data, "--output", output, *with_options(SHORT, more)]))


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def names(folder):
    return {path.name for path in folder.glob("[!.]*")}


@pytest.fixture
def stopped(cli, monkeypatch):
    """Run a command until it has taken this many steps."""
    real_step = VQATrainer.training_step

    def run_until(step, command):
        def training_step(self, *inputs):
            return stop() if self.state.global_step == step else real_step(self, *inputs)

        with monkeypatch.context() as patch:
            patch.setattr(VQATrainer, "training_step", training_step)
            cli(*command, status=130)

    return run_until


@pytest.fixture(scope="module")
def finished(data_folder, tmp_path_factory):
    output = tmp_path_factory.mktemp("finished")
    assert main(train(data_folder, output)) == 0
    return output


@pytest.mark.parametrize(
    "name",
    [
        "scores.json",
        "answers-dev-before-training.json",
        "tokenizer.json",
        "vocab.txt",
        "config.json",
        "model.safetensors",
        "resolved-recipe.yaml",
        "checkpoint-7/config.json",
        "checkpoint-best/config.json",
    ],
)
def test_somebodys_file_is_never_replaced(cli, data_folder, tmp_path, monkeypatch, name):
    monkeypatch.setattr(run, "load_splits", stop)
    write_json(tmp_path / name, {"mine": "x"})
    before = contents(tmp_path)
    assert name.partition("/")[0] in cli(*train(data_folder, tmp_path, "--overwrite"), status=1)
    assert contents(tmp_path) == before


def test_a_run_lives_beside_other_files_and_removes_only_its_own_earlier_ones(cli, data_folder, finished, tmp_path):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    for name in ("README.md", "notes.json"):
        (tmp_path / name).write_text("mine")
    cli(*train(data_folder, tmp_path, "--overwrite", "--score_test", "false"))
    assert names(tmp_path) == names(finished) - {"answers-test.json"} | {"notes.json"}
    assert (tmp_path / "README.md").read_text() == (tmp_path / "notes.json").read_text() == "mine"
    write_json(tmp_path / "answers-dev.json", {"1": "corrected"})
    assert "answers-dev.json" in cli(*train(data_folder, tmp_path, "--overwrite"), status=1)


def test_a_file_that_appears_during_training_is_kept_and_the_run_is_not_lost(
    cli, data_folder, finished, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(run, "_announce", lambda *_: write_json(tmp_path / "scores.json", "mine"))
        assert "scores.json" in cli(*train(data_folder, tmp_path), status=1)
    assert read_json((tmp_path / "scores.json").rename(tmp_path / "mine.json")) == "mine"
    monkeypatch.setattr(VQATrainer, "training_step", stop)
    cli(*train(data_folder, tmp_path))
    assert read_json(tmp_path / "scores.json") == read_json(finished / "scores.json")


@pytest.mark.parametrize("origin", ["version 0.1", "save_pretrained"])
def test_a_model_of_ours_without_records_can_be_overwritten(cli, data_folder, finished, tmp_path, origin):
    if origin == "save_pretrained":
        for part in tiny_pat():
            part.save_pretrained(tmp_path)
    else:
        shutil.copytree(finished, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
    assert "--overwrite" in cli(*train(data_folder, tmp_path), status=1)
    cli(*train(data_folder, tmp_path, "--overwrite"))
    assert names(tmp_path) == names(finished)


def test_overwrite_keeps_the_old_checkpoints_until_the_new_model_is_whole(cli, stopped, data_folder, tmp_path):
    output = tmp_path / "run"
    stopped(3, train(data_folder, output))
    before = contents(output)
    cli(*train(data_folder, tmp_path / "elsewhere", "--model", output / "checkpoint-2"))
    command = train(data_folder, output, "--model", output / "checkpoint-2", "--overwrite")
    stopped(3, command)
    stopped(3, train(data_folder, output, "--seed", 1, "--overwrite"))
    assert before.items() <= contents(output).items()

    cli(*command)
    assert names(output) == names(tmp_path / "elsewhere")
    for name in ("model.safetensors", "checkpoint-4/model.safetensors"):
        torch.testing.assert_close(load_file(output / name), load_file(tmp_path / "elsewhere" / name), atol=0, rtol=0)
    cli(*train(data_folder, output, "--model", output, "--resume_from_checkpoint", "--max_steps", 6))
    assert "checkpoint-6" in names(output)


def test_a_checkpoint_that_holds_only_weights_outlasts_a_stopped_run_from_it(stopped, data_folder, tmp_path):
    stopped(3, train(data_folder, tmp_path))
    checkpoint = tmp_path / "checkpoint-2"
    (checkpoint / "trainer_state.json").unlink()
    before = contents(checkpoint)
    stopped(3, train(data_folder, tmp_path, "--model", checkpoint, "--overwrite"))
    assert contents(checkpoint) == before


def test_a_stopped_run_notices_that_its_model_has_changed(cli, stopped, data_folder, finished, tmp_path):
    model = shutil.copytree(finished, tmp_path / "model")
    command = train(data_folder, tmp_path / "run", "--model", model)
    stopped(3, command)
    weights = (model / "model.safetensors").read_bytes()
    (model / "model.safetensors").write_bytes(weights[:-4] + bytes(4))
    assert "the model has changed" in cli(*command, status=1)
    (model / "model.safetensors").write_bytes(weights)  # a later date, as after a copy, is no change
    cli(*command)


def test_a_run_resumes_with_less_memory_and_from_a_recipe_of_version_0_1(stopped, data_folder, tmp_path, capsys):
    stopped(3, train(data_folder, tmp_path))
    path = tmp_path / "unfinished-recipe.yaml"
    fields = yaml.safe_load(path.read_bytes())
    for name in ("trim_vocabulary", "backbone_learning_rate", "max_device_batch_tokens"):
        del fields[name]
    path.write_text(yaml.safe_dump(fields))
    assert main(train(data_folder, tmp_path, "--max_device_batch_size", 2, "--max_device_batch_tokens", 20)) == 0
    assert f"Resuming from {tmp_path / 'checkpoint-2'}" in capsys.readouterr().err
