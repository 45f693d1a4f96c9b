"""LoRA in a recipe, and the adapters that PEFT saves."""

import shutil

import pytest
import torch
from commands import stop
from helpers import QUESTIONS, read_json, scenes, shaken, tiny_pat, tiny_viconsformer, write_json
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file

from viconsformer import InputError, answer, pipeline
from viconsformer.training import run
from viconsformer.training.recipe import load_recipe


@pytest.fixture
def base(tmp_path):
    model, processor = tiny_viconsformer(use_pointer=True)
    model.save_pretrained(tmp_path / "base")
    processor.save_pretrained(tmp_path / "base")
    return tmp_path / "base"


def test_a_run_changes_the_backbone_by_a_low_rank_and_resumes_to_the_same_weights(
    cli, base, data_folder, tmp_path, monkeypatch
):
    recipe = write_json(tmp_path / "r.yaml", {"model": str(base), "batch_size": 4, "score_test": False})
    command = ["train", recipe, "--data", data_folder, "--lora_rank", 2, "--learning_rate", 0.01, "--max_steps", 4]
    command += ["--eval_strategy", "no", "--save_steps", 2, "--max_new_tokens", 3, "--output"]
    cli(*command, tmp_path / "whole")
    before, after = (load_file(folder / "model.safetensors") for folder in (base, tmp_path / "whole"))
    assert after.keys() == before.keys()
    query, norm = "backbone.encoder.block.0.layer.0.SelfAttention.q.weight", "backbone.encoder.final_layer_norm.weight"
    assert torch.linalg.matrix_rank(after[query] - before[query], atol=1e-5) == 2
    assert torch.equal(after[norm], before[norm])
    assert torch.linalg.matrix_rank(after["pointer.key.weight"] - before["pointer.key.weight"], atol=1e-5) > 2

    with monkeypatch.context() as patch:
        patch.setattr(run, "save_and_score", stop)
        cli(*command, tmp_path / "ended", status=130)
    shutil.copytree(tmp_path / "ended", tmp_path / "halfway", ignore=shutil.ignore_patterns("checkpoint-4"))
    for name in ("ended", "halfway"):
        cli(*command, tmp_path / name)
        torch.testing.assert_close(load_file(tmp_path / name / "model.safetensors"), after)


def test_lora_on_an_encoder_that_pat_reads_with(cli, backbone, data_folder, tmp_path):
    more = ["--lora_rank", 2, "--lora_target_modules", "query", "--ensemble_size", 1, "--max_steps", 3]
    cli("train", "vivqa-small", "--backbone", backbone("bert"), "--data", data_folder, "--output", tmp_path, *more)
    before, after = (load_file(folder / "model.safetensors") for folder in (backbone("bert"), tmp_path))
    for layer, is_changed in (("query", True), ("value", False)):
        name = f"encoder.layer.0.attention.self.{layer}.weight"
        (start,) = (weight for key, weight in before.items() if key.endswith(name))
        assert torch.equal(after[f"backbone.{name}"], start) != is_changed


@pytest.mark.parametrize(
    ("options", "message"), [(["--lora_rank", 2], "a pretrained backbone"), (["--lora_alpha", 2], "without lora_rank")]
)
def test_lora_that_would_do_nothing_is_refused(cli, tmp_path, options, message):
    assert message in cli("train", "quickstart", "--output", tmp_path / "run", *options, status=1)


def test_the_pipeline_opens_an_adapter_with_its_base(base, tmp_path):
    plain, adapter = pipeline(base), tmp_path / "adapter"
    before = plain(scenes(), QUESTIONS)
    tuned = get_peft_model(plain.model, LoraConfig(target_modules=["q", "v"], modules_to_save=["pointer"]))
    shaken(torch.nn.ParameterList(weight for weight in tuned.parameters() if weight.requires_grad))
    tuned.eval().save_pretrained(adapter)
    expected = [each.score for each in answer(tuned, plain.processor, QUESTIONS, scenes())]
    found = pipeline(adapter, precision="float32")(scenes(), QUESTIONS)
    assert [each["score"] for each in found] == pytest.approx(expected, rel=1e-2) != [each["score"] for each in before]

    settings = read_json(adapter / "adapter_config.json")
    for name, message in [(None, "names no whole model"), (adapter, "names no whole model"), ("/gone", "/gone")]:
        write_json(adapter / "adapter_config.json", settings | {"base_model_name_or_path": name and str(name)})
        with pytest.raises(InputError, match=message):
            pipeline(adapter)


def test_a_run_goes_on_from_an_adapter_as_from_its_base(cli, data_folder, tmp_path):
    model, processor = tiny_pat(region_feature_size=0, use_region_labels=True)
    for part in (model, processor):
        part.save_pretrained(tmp_path / "base")
    config = LoraConfig(target_modules=["vision_output"])
    get_peft_model(type(model).from_pretrained(tmp_path / "base"), config).save_pretrained(tmp_path / "adapter")
    recipe = write_json(tmp_path / "r.yaml", {"model": str(tmp_path / "adapter"), "data": str(data_folder)})
    cli("train", recipe, "--max_steps", 1, "--output", tmp_path / "run")
    assert load_recipe(str(recipe)).architecture == "pat"
    assert not torch.equal(pipeline(tmp_path / "run").model.language_output.weight, model.language_output.weight)
