"""Every system trains and answers through the same commands."""

import json

import pytest
from helpers import ROOT, read_json, save_vit5_shaped, write_json

from viconsformer import load_questions, load_scenes, pipeline
from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.models import ARCHITECTURES
from viconsformer.training.recipe import load_recipe

SHORT = ["--max_steps", 2, "--batch_size", 4, "--bf16", "false"]
WRITERS, CLASSIFIERS = ("m4c", "latr", "prestu", "sal", "blip2"), ("saaa", "mcan", "hiecoatt", "lstm", "bilstm")
VARIANT = f"{ROOT / 'examples/link_variants.py'}:NonlinearLinks"


@pytest.fixture(scope="module")
def with_grids(data_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "scenes.jsonl"
    grid = type(next(iter(load_scenes(data_folder).values())).grid)(features=[[1, 2, 3], [3, 2, 1]])
    write_scenes_file(path, {name: scene.replace(grid=grid) for name, scene in load_scenes(data_folder).items()})
    return path


@pytest.mark.parametrize("name", [*WRITERS, *CLASSIFIERS])
def test_an_architecture_trains_predicts_and_serves_the_pipeline(cli, name, data_folder, with_grids, tmp_path):
    recipe = ["quickstart"] if name in WRITERS else ["vivqa-study"]
    recipe += ["--max_new_tokens", 4] if name in WRITERS[1:] else []
    cli(
        "train",
        *recipe,
        "--architecture",
        name,
        "--data",
        data_folder,
        "--scenes",
        with_grids,
        "--output",
        tmp_path,
        *SHORT,
    )
    config = read_json(tmp_path / "config.json")
    assert (config["model_type"], config["region_feature_size"]) == (name, 3 * (name in ("latr", "prestu", "blip2")))
    cli(
        "predict",
        data_folder / "test.json",
        "--model",
        tmp_path,
        "--scenes",
        with_grids,
        "--output",
        tmp_path / "a.json",
    )
    answers, first = read_json(tmp_path / "a.json"), load_questions(data_folder, "test")[0]
    assert answers == read_json(tmp_path / "answers-test.json")
    assert (
        pipeline(tmp_path)(load_scenes(with_grids)[first["image_id"]], first["question"])["answer"]
        == answers[first["id"]]
    )


@pytest.mark.parametrize("recipe", ["vitextvqa", "viocrvqa-best", "openvivqa", "book-covers", "vivqa", "vivqa-small"])
def test_a_recipe_suits_every_architecture_of_its_kind(recipe):
    names = CLASSIFIERS if recipe.startswith("vivqa") else WRITERS
    assert [load_recipe(recipe, {"architecture": name}).architecture for name in names] == list(names)


@pytest.mark.parametrize(("name", "objective"), [("latr", "layout"), ("prestu", "split_ocr")])
@pytest.mark.parametrize("pretrained", [False, True])
def test_a_pre_trained_model_is_then_fine_tuned(cli, name, objective, pretrained, data_folder, tmp_path):
    save_vit5_shaped(tmp_path)
    common = ["train", "quickstart", "--data", data_folder, "--architecture", name, *SHORT, "--max_new_tokens", 3]
    cli(*common, "--objective", objective, "--output", tmp_path / "first", *["--backbone", tmp_path] * pretrained)
    cli(*common, "--model", tmp_path / "first", "--output", tmp_path / "second")
    assert read_json(tmp_path / "first/scores.json") == {} and "test" in read_json(tmp_path / "second/scores.json")


def test_a_researchers_variant_trains_and_is_never_loaded_as_its_parent(cli, data_folder, tmp_path, monkeypatch):
    cli(
        "train",
        "quickstart",
        "--architecture",
        VARIANT,
        "--data",
        data_folder,
        "--output",
        tmp_path,
        *SHORT,
        "--max_new_tokens",
        3,
    )
    predict = [
        "predict",
        data_folder / "test.json",
        "--model",
        tmp_path,
        "--scenes",
        data_folder,
        "--output",
        tmp_path / "a.json",
    ]
    assert type(pipeline(tmp_path).model.constituent.blocks[0]).__name__ == "NonlinearBlock"
    monkeypatch.delitem(ARCHITECTURES, "nonlinearlinks")
    assert "--architecture FILE.py:Class" in cli(*predict, status=1)
    cli(*predict, "--architecture", VARIANT)
    assert read_json(tmp_path / "a.json") == read_json(tmp_path / "answers-test.json")


def test_a_recipe_cannot_run_a_python_file(cli, tmp_path):
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "recipe.yaml").write_text(f"architecture: {json.dumps(str(tmp_path / 'code.py:Model'))}")
    assert "on the command line" in cli("train", tmp_path / "recipe.yaml", "--output", tmp_path / "run", status=1)
    assert not (tmp_path / "ran").exists()


def test_openvivqa_stops_on_cider(cli, data_folder, tmp_path):
    save_vit5_shaped(tmp_path)
    cli(
        "train",
        "openvivqa",
        "--data",
        data_folder,
        "--backbone",
        tmp_path,
        "--output",
        tmp_path / "run",
        *SHORT,
        "--max_new_tokens",
        3,
    )
    state, scores = read_json(tmp_path / "run/checkpoint-2/trainer_state.json"), read_json(tmp_path / "run/scores.json")
    assert state["best_metric"] == state["log_history"][-1]["eval_cider"] == scores["dev"]["open_ended"]["cider"]


def test_open_ended_scores_match_worked_values(cli, tmp_path):
    pairs = [("a b c d", "A b c d"), ("e f x y", "e f g h")]
    answers = write_json(tmp_path / "a.json", {at: given for at, (given, _) in enumerate(pairs)})
    questions = write_json(
        tmp_path / "q.json", [{"image_id": 1, "question": "gì", "answer": text} for _, text in pairs]
    )
    found = json.loads(cli("score", answers, questions, "--open_ended", "--json"))["open_ended"]
    # Every n-gram is in one reference, so CIDEr is 10 x the mean share of shared 1- to 4-grams.
    expected = {
        "bleu_1": 75,
        "bleu_2": 100 * (6 / 8 * 4 / 6) ** 0.5,
        "rouge_l": 75,
        "cider": 500 * (1 + (1 / 2 + 1 / 3) / 4),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-4)


def test_a_classifier_says_how_many_dev_answers_it_can_reach(tmp_path, data_folder, capsys):
    from viconsformer.cli import main

    image = load_questions(data_folder, "train")[1 * 4]["image_id"]
    for split, answers in {"train": ["một", "hai"], "dev": ["Một", "ba", "bốn", "năm"]}.items():
        write_json(
            tmp_path / f"{split}.json", [{"image_id": image, "question": "mấy", "answer": each} for each in answers]
        )
    command = [
        "train",
        "vivqa-study",
        "--data",
        tmp_path,
        "--scenes",
        data_folder,
        "--output",
        tmp_path / "run",
        *SHORT,
    ]
    assert main(list(map(str, command))) == 0 and "can match 25.0% of the dev" in capsys.readouterr().err


def test_a_checkpoint_brings_its_architecture(cli, tmp_path):
    assert load_recipe("finetune", {"model": "starter-pat", "word_dropout": "0.2"}).architecture == "pat"
    assert "not latr" in cli("train", "finetune", "--architecture", "latr", "--output", tmp_path, status=1)
