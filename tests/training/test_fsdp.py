"""A run under the shipped FSDP2 config, in two CPU processes."""

import pytest
import torch
from helpers import ROOT, read_json, run_python, tiny_viconsformer, write_json
from safetensors.torch import load_file


@pytest.mark.slow
def test_two_sharded_processes_evaluate_and_save_what_one_process_does(cli, data_folder, tmp_path):
    for part in tiny_viconsformer(use_pointer=True, untied_output=True):  # as vit5-large is
        part.save_pretrained(tmp_path / "base")
    training = {"max_steps": 4, "eval_steps": 2, "learning_rate": 0.01, "optim": "sgd", "bf16": False}
    training["max_grad_norm"] = 0  # clipping would hide gradients of the wrong size
    fields = {"model": str(tmp_path / "base"), "batch_size": 4, "generation": {"max_new_tokens": 5}}
    recipe = write_json(tmp_path / "r.yaml", fields | {"data": str(data_folder), "training": training})
    cli("train", recipe, "--output", tmp_path / "one")
    script, config = ROOT / "tests/fsdp_on_cpu.py", ROOT / "examples/accelerate/fsdp2.yaml"
    printed = run_python(script, "train", recipe, "--output", tmp_path / "two", processes=2, config=config)
    assert printed.count("sharded: True") == 4

    one, two = (load_file(tmp_path / run / "model.safetensors") for run in ("one", "two"))
    torch.testing.assert_close(two, one, atol=1e-5, rtol=1e-4)
    assert read_json(tmp_path / "two/answers-test.json") == read_json(tmp_path / "one/answers-test.json")
    assert read_json(tmp_path / "two/config.json")["architectures"] == ["ViConsFormerForTextVQA"]
    one, two = (read_json(tmp_path / run / "checkpoint-4/trainer_state.json")["log_history"] for run in ("one", "two"))
    assert two[-1]["eval_loss"] == pytest.approx(one[-1]["eval_loss"], rel=1e-3)


def test_checkpoints_in_shards_are_refused_before_training(cli, tmp_path, monkeypatch):
    settings = {"ACCELERATE_USE_FSDP": "true", "FSDP_VERSION": "2", "FSDP_STATE_DICT_TYPE": "SHARDED_STATE_DICT"}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert "FULL_STATE_DICT" in cli("train", "quickstart", "--output", tmp_path / "run", status=1)
