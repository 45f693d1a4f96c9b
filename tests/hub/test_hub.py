import json
import re
import shutil
import sys

import pytest
import yaml
from helpers import QUESTIONS, ROOT, read_json, run_python, save_vit5_shaped, scenes, tiny_viconsformer
from huggingface_hub import ModelCard
from transformers import TrainingArguments

from viconsformer import InputError, VQACollator, answer, load_scenes, pipeline
from viconsformer.cli import main
from viconsformer.core.needs import SceneNeeds
from viconsformer.hub.cards import Card, public_name
from viconsformer.training.trainer import VQATrainer

SHORT = ["--max_steps", 2, "--max_new_tokens", 4, "--batch_size", 4]
UPLOADED = {"README.md", "config.json", "model.safetensors", "needs_viconsformer.py", "processor_config.json"}
UPLOADED |= {"tokenizer.json", "tokenizer_config.json"}


@pytest.fixture(scope="module")
def run(data_folder, tmp_path_factory):
    backbone, output = tmp_path_factory.mktemp("secret-backbone"), tmp_path_factory.mktemp("run")
    save_vit5_shaped(backbone)
    command = ["train", "book-covers", "--data", data_folder, "--backbone", backbone, "--output", output, *SHORT]
    command += ["--use_region_boxes", "false"]  # or its snippet would download DETR
    assert main(list(map(str, command))) == 0
    return output


def test_a_run_goes_up_privately_without_its_data_or_paths_and_answers_from_there(
    cli, hub, run, monkeypatch, tmp_path, capsys
):
    cli("push", run, "me/covers")
    files = hub.files["me/covers"]
    assert hub.private["me/covers"] and files.keys() == UPLOADED | {"generation_config.json"}
    assert str(run.parent) in (run / "config.json").read_text(encoding="utf-8").replace("\\\\", "\\")
    assert not [
        name for name, content in files.items() if str(run.parent).encode() in content or b"hf_stand" in content
    ]
    assert pipeline("me/covers")(scenes(), QUESTIONS) == pipeline(run)(scenes(), QUESTIONS)

    shutil.copy(ROOT / "examples/shop.jpg", tmp_path / "photo.jpg")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", files["README.md"].decode(), re.DOTALL)[1], {})
    assert "'boxes':" in capsys.readouterr().out


def test_the_card_is_filled_in_from_the_run(run):
    card, scores = ModelCard.load(run / "README.md"), read_json(run / "scores.json")
    assert (card.data.language, card.data.pipeline_tag) == (["vi"], "visual-question-answering")
    found = {(each.dataset_split, each.metric_type): each.metric_value for each in card.data.eval_results}
    assert found == {
        (split, name): round(value, 2) for split in scores for name, value in scores[split]["published"].items()
    }
    assert "| max\\_steps | 2 |" in card.text and "secret-backbone" in card.text


def test_text_in_a_card_stays_text():
    text = Card("pat", SceneNeeds(), data='/home/me/<img src=x> [a](b) | c: "d\n---').text()
    head, body = text.removeprefix("---\n").split("\n---\n")
    assert yaml.safe_load(head)["tags"] == ["viconsformer", "pat"] and "/home" not in text
    assert '| Data | &lt;img src=x&gt; \\[a\\](b) \\| c: "d --- |' in body
    assert [public_name(name) for name in ("a-b/c", "C:\\Users\\me\\sheet.csv", "../x/y")] == [
        "a-b/c",
        "sheet.csv",
        "y",
    ]


def test_an_edited_card_is_kept_on_disk_and_on_the_hub(cli, hub, run, data_folder, tmp_path):
    cli("push", run, "me/covers")
    edited = hub.files["me/covers"]["README.md"] = hub.files["me/covers"]["README.md"].replace(b"Limits", b"Mine")
    cli("push", run, "me/covers")
    assert hub.commits == 2 and hub.files["me/covers"]["README.md"] == edited

    again = shutil.copytree(run, tmp_path / "again")
    command = ["train", "book-covers", "--data", data_folder, "--model", run, "--output", again, *SHORT, "--overwrite"]
    cli(*command, "--max_steps", 1)
    assert "| max\\_steps | 1 |" in (again / "README.md").read_text(encoding="utf-8")
    (again / "README.md").write_bytes(edited)
    cli(*command)
    assert (again / "README.md").read_bytes() == edited


def test_a_failed_upload_loses_nothing_and_a_classifier_says_what_it_sends(cli, hub, data_folder, tmp_path, capsys):
    hub.refuses_commits = True
    command = ["train", "vivqa-study", "--data", data_folder, "--output", tmp_path / "pat", "--max_steps", 1]
    assert "viconsformer push" in cli(*command, "--push_to_hub", status=1)
    hub.refuses_commits = False
    assert main(["push", str(tmp_path / "pat"), "pat"]) == 0
    assert "distinct answers of the training data" in capsys.readouterr().err
    assert hub.private["me/pat"] and hub.files["me/pat"].keys() == UPLOADED
    assert "takes no token" in cli(*command, "--hub_token", "hf_x", status=1)


def test_models_processors_and_the_trainer_push(hub, tmp_path, data_folder):
    model, processor = tiny_viconsformer()
    model.push_to_hub("me/parts", max_shard_size="40KB")
    processor.push_to_hub("me/parts")
    model.push_to_hub("me/parts")
    assert [name for name in hub.files["me/parts"] if "safetensors" in name] == ["model.safetensors"]
    arguments = TrainingArguments(tmp_path / "trainer", hub_private_repo=False, use_cpu=True)
    VQATrainer(load_scenes(data_folder), model=model, args=arguments, processing_class=processor).push_to_hub()
    model.save_pretrained(tmp_path / "saved", push_to_hub=True)
    assert hub.private == {"me/parts": True, "me/trainer": False, "me/saved": True}
    expected = [each.text for each in answer(model, processor, QUESTIONS, scenes())]
    for name in ("me/parts", "me/trainer"):
        assert [each["answer"] for each in pipeline(name)(scenes(), QUESTIONS)] == expected
    with pytest.raises(InputError, match="is public"):
        model.push_to_hub("me/trainer", private=True)


def test_the_trainer_makes_no_repository_before_it_has_trained(hub, tmp_path, data_folder):
    model, processor = tiny_viconsformer()
    arguments = TrainingArguments(
        tmp_path / "mine", push_to_hub=True, use_cpu=True, max_steps=1, remove_unused_columns=False
    )
    parts = {
        "data_collator": VQACollator(processor),
        "train_dataset": [{"question": "gì", "scene": scenes()[0], "answers": ["x"]}],
    }
    trainer = VQATrainer(load_scenes(data_folder), model=model, args=arguments, processing_class=processor, **parts)
    assert not hub.files
    trainer.train()
    assert hub.private["me/mine"] and hub.files["me/mine"].keys() == UPLOADED | {"generation_config.json"}


def test_a_runs_scores_go_up_only_with_its_weights(hub, run):
    pipe = pipeline(run)
    pipe.push_to_hub("me/covers")
    assert b"model-index" in hub.files["me/covers"]["README.md"]
    pipe.model.scene_tokens.weight.data = 2 * pipe.model.scene_tokens.weight.data
    pipe.push_to_hub("me/covers")
    assert b"model-index" not in hub.files["me/covers"]["README.md"]


def test_only_the_main_process_uploads(hub, monkeypatch):
    monkeypatch.setenv("RANK", "1")
    assert tiny_viconsformer()[1].push_to_hub("me/none") is None and not hub.files


def test_a_local_extractors_path_does_not_go_up(hub, tmp_path):
    _, processor = tiny_viconsformer()
    processor.needs["extractors"] = {"text": "rapidocr-vi-1", "regions": str(tmp_path), "grid": "facebook/dinov2-small"}
    processor.push_to_hub("me/paths")
    sent = json.loads(hub.files["me/paths"]["processor_config.json"])["needs"]["extractors"]
    assert sent == processor.needs["extractors"] | {"regions": ""}


def test_a_missing_repository_is_named(cli, hub):
    assert "hf auth login" in cli("ask", ROOT / "examples/shop.jpg", "gì", "--model", "me/absent", status=1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="transformers' prompt needs a signal that Windows lacks")
def test_someone_without_the_package_is_told_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    script = f"""
import transformers
try:
    transformers.AutoModelForVisualQuestionAnswering.from_pretrained({str(run)!r}, trust_remote_code=True)
except ImportError as error:
    print(error)
"""
    assert "needs the viconsformer package: run `pip install" in run_python("-c", script)
