"""Training on several data sets whose ids are the same."""

import json
from collections import Counter

import pytest
from helpers import lines_scene, read_json, write_json

from viconsformer import InputError
from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.training.examples import EpochExamples
from viconsformer.training.recipe import load_recipe
from viconsformer.training.splits import load_splits


def write_set(folder, word, test_answer="your answer", **scene_fields):
    """Pictures 0 to 7, each of which shows its answer."""
    for split, ids in {"train": range(4), "dev": (4, 5), "test": (6, 7)}.items():
        records = [
            {"id": at, "image_id": at, "question": "gì", "answer": test_answer if split == "test" else f"{word} {at}"}
            for at in ids
        ]
        images = [{"id": at, "filename": f"{at}.jpg"} for at in ids]
        write_json(folder / f"{split}.json", {"images": images, "annotations": records})
    scenes = {f"{at}.jpg": lines_scene(f"{word} {at}", **scene_fields) for at in range(8)}
    write_scenes_file(folder / "scenes.jsonl", scenes)
    return str(folder)


@pytest.fixture
def sets(tmp_path):
    return [write_set(tmp_path / "signs", "phở"), write_set(tmp_path / "menus", "bún", "bún", features=[[1.0, 2.0]])]


def test_each_question_gets_the_scene_of_its_own_set(sets, tmp_path):
    splits = load_splits(load_recipe("vitextvqa", {"data_sets": sets, "extract_regions": False}), tmp_path / "store")
    assert [question.id for question in splits.dev] == ["signs/4", "signs/5", "menus/4", "menus/5"]
    assert [question.id for question in splits.test] == ["menus/6", "menus/7"]
    for question in splits.train + splits.dev:
        assert splits.scenes.find(*question.picture).texts == question.answers


def test_a_weight_is_how_often_a_question_is_seen(sets, tmp_path):
    splits = load_splits(load_recipe("quickstart", {"data_sets": sets}), tmp_path / "store")
    examples = EpochExamples(splits.train, splits.scenes, batch_size=2, seed=0, weights=[3] * 4 + [0.5] * 4)
    seen = set()
    for epoch in range(8):
        examples.set_epoch(epoch)
        times = Counter(example["answers"][0] for example in examples)
        assert sorted((answer[:3], count) for answer, count in times.items()) == [("bún", 1)] * 2 + [("phở", 3)] * 4
        assert len({example["seed"] for example in examples}) == 14
        seen |= times.keys()
    assert len(seen) == 8


def test_a_run_scores_each_set_and_submits_the_first(cli, sets, tmp_path):
    fields = {
        "extends": "quickstart",
        "data_sets": [sets[0], {"data": sets[1], "name": "thực-đơn", "weight": 2}],
        "batch_size": 4,
        "training": {"num_train_epochs": 1, "eval_steps": 3, "metric_for_best_model": "thực-đơn/anls"},
    }
    recipe, run = tmp_path / "mixed.yaml", tmp_path / "run"
    recipe.write_text(json.dumps(fields), encoding="utf-8")
    assert "thực-đơn alone" in cli("train", recipe, "--output", run)

    state = read_json(run / "checkpoint-3/trainer_state.json")
    assert state["max_steps"] == 3 and "eval_signs/f1" in state["log_history"][0]
    by_set = read_json(run / "scores.json")["dev"]["by_data_set"]
    assert {name: report["questions"] for name, report in by_set.items()} == {"signs": 2, "thực-đơn": 2}
    assert [line.split(",")[0] for line in (run / "submission.csv").read_text("utf-8").splitlines()] == ["ID", "6", "7"]
    assert read_json(run / "config.json")["scene_feature_size"] == 0
    assert str(tmp_path) not in (run / "README.md").read_text(encoding="utf-8")
    assert load_recipe(str(run / "resolved-recipe.yaml")) == load_recipe(str(recipe))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"data_sets": ["a/menus", "b/Menus"]}, "would both be named"),
        ({"data_sets": [{"data": "a", "weight": 0}]}, "data set 1, weight"),
        ({"data_sets": [{"data": "a", "name": "../b"}]}, "data set 1, name"),
        ({"data_sets": ["a", "b"], "images": "photos"}, "each has its own"),
        ({"data_sets": ["a", "b"], "metric_for_best_model": "c/f1"}, "write a/f1"),
    ],
)
def test_a_faulty_mixture_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        load_recipe("quickstart", fields)


def test_the_command_line_takes_several_and_names_the_faulty_one(cli, sets, tmp_path):
    printed = cli("train", "quickstart", "--data", *sets, tmp_path / "absent", "--output", tmp_path / "run", status=1)
    assert "data set absent" in printed
