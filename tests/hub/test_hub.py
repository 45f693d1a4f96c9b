import json
import re
import shutil
import sys

import pytest
import yaml
from commands import with_options
from helpers import QUESTIONS, ROOT, read_json, run_python, save_vit5_shaped, scenes, tiny_viconsformer, write_json
from huggingface_hub import ModelCard
from huggingface_hub.utils import validate_repo_id
from transformers import TrainingArguments

from viconsformer import InputError, VQACollator, answer, load_scenes, pipeline
from viconsformer.cli import main
from viconsformer.core.needs import SceneNeeds
from viconsformer.hub.cards import Card
from viconsformer.hub.names import public_name
from viconsformer.hub.uploading import upload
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
    command = ["train", "book-covers", "--data", data_folder, "--model", run, "--output", again, "--overwrite"]
    cli(*command, *with_options(SHORT, ["--max_steps", 1]))
    assert "| max\\_steps | 1 |" in (again / "README.md").read_text(encoding="utf-8")
    (again / "README.md").write_bytes(edited)
    cli(*command, *SHORT)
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


def test_a_repository_with_only_a_licence_gets_the_card_and_keeps_the_licence(cli, hub, run):
    hub.files["me/form"], hub.private["me/form"] = {"README.md": b"---\nlicense: mit\ntags: [mine]\n---\n"}, False
    for _ in range(2):
        cli("push", run, "me/form")
        card = ModelCard(hub.files["me/form"]["README.md"].decode())
        assert (card.data.license, card.data.tags) == ("mit", ["viconsformer", "mine"])
        assert card.data.eval_results and 'pipeline("me/form")' in card.text


def test_an_edited_card_goes_up_with_the_repositorys_licence(cli, hub, run, tmp_path):
    hub.files["me/form"], hub.private["me/form"] = {"README.md": b"---\nlicense: mit\n---\n"}, False
    (shutil.copytree(run, tmp_path / "mine") / "README.md").write_text("# Của tôi\n", encoding="utf-8")
    cli("push", tmp_path / "mine", "me/form")
    card = ModelCard(hub.files["me/form"]["README.md"].decode())
    assert (card.data.license, card.text) == ("mit", "# Của tôi\n")


def test_push_says_when_it_keeps_a_card_and_never_replaces_another_kind_of_model(cli, hub, run, capsys):
    hub.files["me/notes"], hub.private["me/notes"] = {"README.md": b"My notes"}, True
    assert main(["push", str(run), "me/notes"]) == 0
    assert "The card of me/notes is kept" in capsys.readouterr().err
    assert hub.files["me/notes"]["README.md"] == b"My notes"

    bert = {"config.json": b'{"model_type": "bert"}', "model.safetensors": b"weights"}
    hub.files["me/bert"], hub.private["me/bert"] = dict(bert), True
    assert "did not upload" in cli("push", run, "me/bert", status=1) and hub.files["me/bert"] == bert


@pytest.mark.parametrize(
    ("tokenizer_class", "names"),
    [
        ("PhobertTokenizer", {"vocab.txt", "bpe.codes", "added_tokens.json"}),
        ("BartphoTokenizer", {"sentencepiece.bpe.model", "dict.txt", "special_tokens_map.json"}),
        ("DebertaV2Tokenizer", {"spm.model"}),
        ("OnesOwnTokenizer", {"vocab.json", "merges.txt", "spiece.model"}),
    ],
)
def test_a_slow_tokenizer_goes_up_whole_in_place_of_the_earlier_one(hub, run, tmp_path, tokenizer_class, names):
    upload(run, "me/covers")
    folder = shutil.copytree(run, tmp_path / "slow")
    (folder / "tokenizer.json").unlink()
    settings = {"tokenizer_class": tokenizer_class}
    write_json(folder / "tokenizer_config.json", settings | {"merges_file": str(folder / "bpe.codes")})
    for name in {*names, "notes.txt"}:
        (folder / name).write_text(name)
    upload(folder, "me/covers")
    files = hub.files["me/covers"]
    assert files.keys() == UPLOADED - {"tokenizer.json"} | {"generation_config.json"} | names
    assert json.loads(files["tokenizer_config.json"]) == settings


@pytest.mark.parametrize(
    ("data", "expected"),
    [("ảnh/Hóa đơn (mới) 2024.xlsx", "Hoa-don-moi-2024-xlsx"), ("me/signs", "me/signs"), ("看板", "local-data")],
)
def test_the_data_sets_type_is_a_valid_id(data, expected):
    scores = {"dev": {"questions": 2, "published": {"f1": 50.0}}}
    (result,) = ModelCard(Card("pat", SceneNeeds(), data=data, scores=scores).text()).data.eval_results
    validate_repo_id(result.dataset_type)
    assert result.dataset_type == expected and data.endswith(result.dataset_name)


def test_a_folder_in_the_working_one_does_not_hide_an_extractors_name(hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("vinvl", "facebook"):
        (tmp_path / name).mkdir()
    extractors = {"text": "facebook/some-ocr", "regions": "vinvl"}
    text = Card("pat", SceneNeeds(use_region_boxes=True, extractors=extractors)).text()
    assert "| Extractor of regions | vinvl |" in text and "| Extractor of text | facebook/some-ocr |" in text
    _, processor = tiny_viconsformer()
    processor.needs["extractors"] = extractors
    processor.push_to_hub("me/names")
    assert json.loads(hub.files["me/names"]["processor_config.json"])["needs"]["extractors"] == extractors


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


def test_a_word_list_beside_the_model_is_not_sent(hub, run, tmp_path):
    folder = shutil.copytree(run, tmp_path / "run")
    for name in ("dict.txt", "vocab.txt", "vocab.json"):
        (folder / name).write_text("private")
    upload(folder, "me/covers")
    assert hub.files["me/covers"].keys() == UPLOADED | {"generation_config.json"}
