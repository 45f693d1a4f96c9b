import json
import shutil
import sys

import pytest
import torch
from commands import stop, with_options
from helpers import read_json, run_python, write_json
from safetensors.torch import load_file

from viconsformer.cli import main
from viconsformer.core.answer import Answer
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.training.examples import EpochExamples
from viconsformer.training.trainer import VQATrainer
from viconsformer.utils.ownership import mark_as_ours

SHORT = ["--max_steps", 6, "--batch_size", 8, "--warmup_steps", 0, "--use_cpu", "--bf16", "false"]
TINY = {
    "book-covers": "--d_model 16 --d_kv 4 --d_ff 16 --num_layers 1 --max_new_tokens 6",
    "vivqa-small": "--hidden_size 16 --word_vector_size 16 --ensemble_size 2 --eval_strategy steps --eval_steps 100",
}


def command(recipe, data, output, *more):
    return ["train", recipe, "--data", data, "--output", output, *with_options([*TINY[recipe].split(), *SHORT], more)]


def weights(folder):
    return load_file(folder / "model.safetensors")


@pytest.fixture(scope="module", params=TINY)
def trained(request, data_folder, tmp_path_factory):
    output = tmp_path_factory.mktemp("run")
    assert main(list(map(str, command(request.param, data_folder, output)))) == 0
    return request.param, output


@pytest.mark.parametrize("name", ["answers.json", "answers.csv"])
def test_predict_and_score_repeat_the_runs_own_scores(cli, trained, data_folder, tmp_path, name):
    _, model = trained
    test, scenes = data_folder / "test.json", data_folder / "scenes.jsonl"
    cli("predict", test, "--model", model, "--scenes", scenes, "--output", tmp_path / name, "--batch_size", 2)
    assert json.loads(cli("score", tmp_path / name, test, "--json")) == read_json(model / "scores.json")["test"]
    if name == "answers.json":
        assert read_json(tmp_path / name) == read_json(model / "answers-test.json")


def test_a_trained_model_is_replaced_only_on_request(cli, trained, data_folder, tmp_path):
    recipe, model = trained
    shutil.copytree(model, tmp_path, dirs_exist_ok=True)
    assert "--overwrite" in cli(*command(recipe, data_folder, tmp_path), status=1)
    assert "no such file" in cli(*command(recipe, tmp_path / "absent", tmp_path, "--overwrite"), status=1)
    torch.testing.assert_close(weights(tmp_path), weights(model))


def test_a_checkpoint_can_be_fine_tuned(cli, trained, data_folder, tmp_path):
    recipe, model = trained
    cli("train", recipe, "--data", data_folder, "--model", model, "--output", tmp_path, *SHORT, "--learning_rate", 1e-7)
    torch.testing.assert_close(weights(tmp_path), weights(model), atol=1e-5, rtol=0)


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only there")
def test_workers_that_are_asked_for_are_forked_and_change_no_update(cli, trained, data_folder, tmp_path, monkeypatch):
    recipe, model = trained
    monkeypatch.setattr(EpochExamples, "__reduce_ex__", stop)  # any other start method pickles the examples
    cli(*command(recipe, data_folder, tmp_path, "--dataloader_num_workers", 1))
    torch.testing.assert_close(weights(tmp_path), weights(model), atol=0, rtol=0)


def test_vocabularies_come_from_the_training_split_alone(cli, data_folder, tmp_path):
    data = shutil.copytree(data_folder, tmp_path / "data")
    for split in ("dev", "test"):
        content = read_json(data / f"{split}.json")
        for record in content["annotations"]:
            record |= {"question": "zzqq zzqq", "answers": ["zzqq"]}
        write_json(data / f"{split}.json", content)
    for recipe in TINY:
        cli(*command(recipe, data, tmp_path / recipe))
        processor = load_checkpoint(tmp_path / recipe)[1]
        assert not any("zzq" in token for token in processor.tokenizer.get_vocab())
    assert "zzqq" not in processor.answers and processor.region_labels == ["car", "only in train", "person"]
    assert read_json(tmp_path / recipe / "scores.json")["test"]["questions"] == 9


def test_training_stops_early_and_keeps_the_best_checkpoint(cli, data_folder, tmp_path, monkeypatch):
    rounds = iter([False, True])

    def answer(self, questions, **options):
        right = next(rounds, False)
        return [Answer(question.answers[0] if right else "", 0.5) for question in questions]

    monkeypatch.setattr(VQATrainer, "answer", answer)
    cli(*command("vivqa-small", data_folder, tmp_path, "--max_steps", 50, "--eval_steps", 1, "--patience", 2))
    assert sorted(path.name for path in tmp_path.glob("checkpoint-*")) == ["checkpoint-2", "checkpoint-4"]
    torch.testing.assert_close(weights(tmp_path), weights(tmp_path / "checkpoint-2"), atol=0, rtol=0)


@pytest.mark.parametrize(("metric", "best_step"), [("loss", 2), ("anls", 2), ("fair_recall", 1)])
def test_any_score_or_the_loss_chooses_the_checkpoint(cli, data_folder, tmp_path, monkeypatch, metric, best_step):
    endings, losses = iter([" " + "x" * 200, "x"]), iter([2.0, 1.0])  # all the words and more; then one wrong letter

    def answer(self, questions, **options):
        ending = next(endings)
        return [Answer(question.answers[0] + ending, 0.5) for question in questions]

    monkeypatch.setattr(VQATrainer, "answer", answer)
    monkeypatch.setattr(VQATrainer, "_evaluation_loss", lambda *_: next(losses))
    more = ["--max_steps", 2, "--eval_steps", 1, "--metric_for_best_model", metric]
    cli(*command("vivqa-small", data_folder, tmp_path, *more))
    assert read_json(tmp_path / "checkpoint-2/trainer_state.json")["best_global_step"] == best_step


@pytest.mark.parametrize("recipe", TINY)
def test_a_stopped_run_resumes_to_the_same_weights(cli, data_folder, tmp_path, monkeypatch, recipe):
    more = ["--max_steps", 12, "--eval_steps", 3, "--load_best_model_at_end", "false"]
    cli(*command(recipe, data_folder, tmp_path / "whole", *more))
    step, seen = VQATrainer.training_step, []

    def dying_step(self, *arguments):
        seen.append(self.state.global_step)
        if seen == list(range(8)):
            raise KeyboardInterrupt
        return step(self, *arguments)

    monkeypatch.setattr(VQATrainer, "training_step", dying_step)
    cli(*command(recipe, data_folder, tmp_path / "broken", *more), status=130)
    (tmp_path / "broken/checkpoint-9").mkdir()  # as a kill in the middle of saving leaves it
    assert "other settings" in cli(*command(recipe, data_folder, tmp_path / "broken", *more, "--seed", 1), status=1)
    cli(*command(recipe, data_folder, tmp_path / "broken", *more, "--overwrite"))  # which must not lose the progress
    assert seen[8] == 6
    torch.testing.assert_close(weights(tmp_path / "broken"), weights(tmp_path / "whole"), atol=0, rtol=0)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", TINY)
def test_two_processes_make_the_same_updates_and_answer_each_question_once(cli, data_folder, tmp_path, recipe):
    # Plain SGD without clipping, since Adam would hide a gradient that is too large by a constant factor.
    more = ["--optim", "sgd", "--learning_rate", 0.02, "--max_grad_norm", 0, "--load_best_model_at_end", "false"]
    more += ["--vector_dropout", 0, "--word_dropout", 0] if recipe == "vivqa-small" else ["--gradient_checkpointing"]
    cli(*command(recipe, data_folder, tmp_path / "one", *more))
    two = command(recipe, data_folder, tmp_path / "two", *more, "--max_device_batch_size", 2)
    two += ["--max_device_batch_tokens", 120]  # which splits some of those batches, and not the same ones on each
    printed = run_python("-m", "viconsformer", *two, processes=2)
    assert "2 x cpu, 2 on each, accumulated 2 times" in printed and printed.count("Scores on test") == 1
    torch.testing.assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), atol=1e-5, rtol=1e-4)
    for name in ("answers-test.json", "scores.json"):
        assert read_json(tmp_path / "two" / name) == read_json(tmp_path / "one" / name)
    one, two = (read_json(tmp_path / run / "checkpoint-6/trainer_state.json")["log_history"] for run in ("one", "two"))
    assert two[-1]["eval_loss"] == pytest.approx(one[-1]["eval_loss"], rel=1e-3)


def test_bad_input_gets_one_message_and_nothing_is_overwritten(cli, trained, data_folder, tmp_path):
    _, model = trained
    test, scenes = shutil.copy(data_folder / "test.json", tmp_path), data_folder / "scenes.jsonl"
    earlier = write_json(tmp_path / "answers.json", {"1": "kept"})
    mark_as_ours(earlier)
    hidden = write_json(
        tmp_path / "hidden.json", [{"id": 1, "image_id": "x", "question": "gì", "answers": ["your answer"]}]
    )
    broken = shutil.copytree(model, tmp_path / "broken")
    (broken / "model.safetensors").write_bytes((model / "model.safetensors").read_bytes()[:5000])
    for arguments, message in [
        (["predict", hidden, "--model", model, "--scenes", scenes, "--output", earlier], "no scene for picture 'x'"),
        (["predict", test, "--model", broken, "--scenes", scenes, "--output", earlier], "cannot be loaded"),
        (["predict", test, "--model", data_folder, "--scenes", scenes, "--output", earlier], "not a viconsformer"),
        (["predict", test, "--model", model, "--scenes", scenes, "--output", test], "is an input"),
        (["score", earlier, hidden], "hidden split"),
        (["score", earlier, test], "9 of 9 lack one"),
        (["score", tmp_path / "absent.json", test], "absent.json"),
        (["train", "book-covers", "--output", tmp_path / "new"], "--data"),
        (["train", "quickstart", "--output", tmp_path / "new", "--fp16"], "overflows"),
        (
            ["train", "quickstart", "--output", tmp_path / "new", "--made_up_scenes", 4, "--feed_forward_proj", "x"],
            "settings",
        ),
        (["train", "quick", "--output", tmp_path / "new"], "quickstart"),
    ]:
        printed = cli(*arguments, status=1)
        assert message in printed and printed.startswith("error: ") and printed.count("\n") == 1
    assert read_json(earlier) == {"1": "kept"} and not (tmp_path / "new").exists()


@pytest.mark.slow
def test_quickstart_learns(cli, tmp_path):
    cli("train", "quickstart", "--output", tmp_path, "--max_steps", 120, "--made_up_scenes", 800, "--batch_size", 16)
    assert read_json(tmp_path / "scores.json")["dev"]["published"]["f1"] > 30


def test_a_run_goes_on_only_with_the_vocabularies_it_had(cli, trained, data_folder, tmp_path):
    recipe, model = trained
    run, data = shutil.copytree(model, tmp_path / "run"), shutil.copytree(data_folder, tmp_path / "data")
    more = ["--resume_from_checkpoint", "--max_steps", 8]
    content = read_json(data / "train.json")
    content["annotations"][0]["question"] = "zzqq zzqq zzqq"
    write_json(data / "train.json", content)
    assert "cannot be resumed" in cli(*command(recipe, data, run, *more), status=1)
    cli(*command(recipe, data_folder, run, *more))
    assert (run / "checkpoint-8").is_dir()


@pytest.mark.parametrize(("answer", "must_copy"), [(None, True), ("không hề", False)])
def test_fine_tuning_on_answers_that_are_not_in_the_picture_lets_the_model_give_them(
    cli, tiny_checkpoint, data_folder, tmp_path, answer, must_copy
):
    data = shutil.copytree(data_folder, tmp_path / "data")
    content = read_json(data / "train.json")
    content["annotations"][0]["answers"] = [answer or ""]
    write_json(data / "train.json", content)
    options = with_options(SHORT, ["--model", tiny_checkpoint, "--max_steps", 1, "--max_new_tokens", 3])
    cli("train", "finetune", "--data", data, "--output", tmp_path / "run", *options)
    assert read_json(tmp_path / "run/config.json")["must_copy"] == must_copy
