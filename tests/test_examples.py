import runpy
import sys

import pytest
from accelerate.commands.config.config_args import load_config_from_file
from helpers import ROOT, read_json, run_python, save_vit5_shaped

from viconsformer import answer, score
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.training.arguments import split_batch
from viconsformer.training.recipe import load_recipe

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("name", ["train_with_seq2seq_trainer.py", "train_with_trainer.py"])
def test_the_plain_trainers_train_score_and_save(name, data_folder, tmp_path, monkeypatch):
    arguments = [name, data_folder, tmp_path / "model", "--epochs", 1]
    if "seq2seq" in name:
        save_vit5_shaped(tmp_path)
        arguments += ["--backbone", tmp_path]
    monkeypatch.setattr(sys, "argv", list(map(str, arguments)))
    example = runpy.run_path(str(EXAMPLES / name))

    dev, scenes = example["dev"], example["scenes"]
    answers = answer(*load_checkpoint(tmp_path / "model"), dev["question"], [scenes[key] for key in dev["image_id"]])
    expected = score([each.text for each in answers], dev["answers"])["published"]["f1"]
    assert read_json(tmp_path / "model/eval_results.json")["eval_f1"] == pytest.approx(expected)


@pytest.mark.slow
def test_the_accelerate_loop_runs_on_two_processes(data_folder, tmp_path):
    printed = run_python(EXAMPLES / "train_with_accelerate.py", data_folder, tmp_path, "--epochs", 1, processes=2)
    assert printed.count("{'exact_match':") == 1
    assert load_checkpoint(tmp_path)[0].config.use_pointer


@pytest.mark.parametrize(("name", "device_batch"), [("one-machine.yaml", 4), ("several-machines.yaml", 2)])
def test_accelerate_reads_the_configs_and_they_suit_the_papers_batch(name, device_batch):
    config = load_config_from_file(str(EXAMPLES / "accelerate" / name))
    assert split_batch(load_recipe("vitextvqa").batch_size, config.num_processes, 32) == (device_batch, 1)
