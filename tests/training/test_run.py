"""A run trains what was asked, says what it trained, and refuses early."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch
from commands import stop, with_options
from helpers import CORPUS, read_json, tiny_viconsformer
from transformers import BertConfig, BertModel, BertTokenizer, T5Config, T5ForConditionalGeneration

from viconsformer import Scene, load_questions
from viconsformer.cli import main
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.inference import answering
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.training import arguments, run, splits
from viconsformer.training.recipe import Recipe, load_recipe
from viconsformer.training.trainer import VQATrainer

SHORT = ["--max_steps", 1, "--batch_size", 4]


def train(recipe, data, output, *more):
    return list(map(str, ["train", recipe, "--data", data, "--output", output, *with_options(SHORT, more)]))


@pytest.fixture
def autocasts(monkeypatch):
    """Whether each training step, and each batch of answers, ran under autocast."""
    seen = {"training": [], "answering": []}
    answer_batch, compute_loss = answering._answer_batch, VQATrainer.compute_loss

    def watch(name, function, model_at):
        def watched(*args, **kwargs):
            def record(*_):
                seen[name].append(torch.is_autocast_enabled("cpu"))

            layers = [each for each in args[model_at].modules() if isinstance(each, torch.nn.Linear)]
            hooks = [layer.register_forward_hook(record) for layer in layers]
            result = function(*args, **kwargs)
            for hook in hooks:
                hook.remove()
            return result

        return watched

    monkeypatch.setattr(answering, "_answer_batch", watch("answering", answer_batch, 0))
    monkeypatch.setattr(VQATrainer, "compute_loss", watch("training", compute_loss, 1))
    return seen


@pytest.mark.parametrize("is_generative", [True, False])
def test_a_run_in_bf16_reports_the_answers_of_the_saved_model(
    cli, tiny_checkpoint, data_folder, tmp_path, autocasts, is_generative
):
    model = [tiny_checkpoint, "--max_new_tokens", 4] if is_generative else ["starter-pat"]
    cli(*train("finetune", data_folder, tmp_path / "run", "--model", *model, "--bf16", "--eval_strategy", "no"))
    assert set(autocasts["training"]) == {True} and set(autocasts["answering"]) == {False}
    for split in ("dev", "test"):
        answers, scenes = tmp_path / f"{split}.json", data_folder / "scenes.jsonl"
        cli("predict", data_folder / answers.name, "--model", tmp_path / "run", "--scenes", scenes, "--output", answers)
        assert read_json(answers) == read_json(tmp_path / f"run/answers-{split}.json")
    assert read_json(tmp_path / "run/config.json")["calibration"] != [1, 0]


@pytest.mark.parametrize(
    ("launcher", "stated", "expected"),
    [("bf16", "false", "float32"), ("fp16", "false", "float32"), ("bf16", "null", "bf16")],
)
def test_the_precision_that_is_announced_is_used(
    data_folder, tmp_path, monkeypatch, capsys, autocasts, launcher, stated, expected
):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", launcher)
    monkeypatch.setattr(run, "save_and_score", stop)
    main(train("quickstart", data_folder, tmp_path, "--bf16", stated, "--eval_strategy", "no"))
    assert f"in {expected}:" in capsys.readouterr().err and set(autocasts["training"]) == {expected == "bf16"}


@pytest.mark.parametrize(
    ("recipe", "more", "message"),
    [
        ("quickstart", ["--backbone", "./absent"], "./absent"),
        ("quickstart", ["--backbone", "no-weights"], "no-weights: the backbone cannot be loaded"),
        ("quickstart", ["--backbone", "cut-weights"], "cut-weights: the backbone cannot be loaded"),
        ("quickstart", ["--backbone", "no-tokenizer"], "no-tokenizer: "),
        ("quickstart", ["--trim_vocabulary"], "Give --backbone"),
        ("vivqa-small", ["--word_vectors", "cut.vec", "--bf16", "false"], "line 3 has 1 values, not 2"),
        ("quickstart", ["--model", "./absent"], "./absent"),
        ("quickstart", ["--use_scene_tokens", "false"], "use_pointer"),
        ("quickstart", ["--optim", "adamw_bnb_8bit"], "bitsandbytes"),
        ("quickstart", ["--lr_scheduler_type", "straight"], "straight"),
        ("quickstart", ["--push_to_hub", "--hub_model_id", "a b"], "cannot name a Hub repository"),
        ("quickstart", ["--bf16", "null"], "overflows"),
        ("vivqa-small", ["--bf16", "null"], "fp16 needs a GPU"),
        ("vivqa-small", ["--word_vectors", "./absent.vec"], "./absent.vec"),
        ("vivqa-small", ["--token_vectors", "few.npz"], "has no vectors for"),
        ("vivqa-small", ["--hidden_size", 30], "multiple of 4 heads"),
    ],
)
def test_a_cheap_fault_is_found_before_any_picture_is_read(
    cli, data_folder, tmp_path, monkeypatch, recipe, more, message
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "fp16")  # which a recipe's own precision overrules
    monkeypatch.setattr(run, "load_splits", stop)
    T5Config().save_pretrained("no-weights")
    T5Config().save_pretrained("cut-weights")
    (tmp_path / "cut-weights/model.safetensors").write_bytes(b"\xff\0\0\0\0\0\0\0{")
    T5ForConditionalGeneration(T5Config(vocab_size=8, d_model=4, d_ff=4, num_layers=1)).save_pretrained("no-tokenizer")
    (tmp_path / "cut.vec").write_text("3 2\ntên 1 2\nzzz 3", "utf-8")
    np.savez("few.npz", other=np.ones((1, 4)))
    assert message in cli(*train(recipe, data_folder, "run", *more), status=1)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("device", "processes", "gpus", "message"),
    [("cpu", 3, 0, "multiple of 3"), ("cuda", 1, 2, "accelerate launch")],
)
def test_the_devices_are_checked_before_any_picture_is_read(
    cli, data_folder, tmp_path, monkeypatch, device, processes, gpus, message
):
    state = SimpleNamespace(device=torch.device(device), num_processes=processes)
    monkeypatch.setattr(arguments, "process_state", lambda use_cpu, **options: state)
    monkeypatch.setattr(arguments, "gpu_fault", lambda: None)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    monkeypatch.setattr(run, "load_splits", stop)
    assert message in cli(*train("quickstart", data_folder, tmp_path), status=1)


@pytest.mark.filterwarnings("error::FutureWarning")
def test_gradient_checkpointing_reaches_the_model_without_a_warning(cli, data_folder, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(VQATrainer, "training_step", lambda _, model, *__: stop(seen.append(model)))
    cli(*train("quickstart", data_folder, tmp_path, "--gradient_checkpointing"), status=130)
    assert seen[0].backbone.encoder.gradient_checkpointing


def test_a_type_is_declined_in_synthetic_data_too():
    plain = splits.load_splits(Recipe(made_up_scenes=4), None).train
    kind = next(question.type for question in plain if question.answers[0])
    declined = splits.load_splits(Recipe(made_up_scenes=4, decline_types=[kind]), None).train
    assert declined == [each._replace(answers=("",)) if each.type == kind else each for each in plain]


def test_a_type_to_decline_that_no_question_has_is_refused(cli, data_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(splits, "_gather_scenes", stop)
    assert "the type 'color'" in cli(*train("vivqa-small", data_folder, tmp_path, "--decline_types", "color"), status=1)


def test_the_card_and_the_deviations_describe_the_model_and_not_the_recipe(data_folder, tmp_path, capsys):
    questions = {text for split in ("train", "dev", "test") for text in load_questions(data_folder, split)["question"]}
    keys = {" ".join(text.lower().split()) for text in questions}
    np.savez(tmp_path / "my-elmo.npz", **dict.fromkeys(keys, np.ones((2, 8))))
    more = ["--token_vectors", tmp_path / "my-elmo.npz", "--paper", "--ensemble_size", 1]
    assert main(train("vivqa-small", data_folder, tmp_path / "run", *more)) == 0
    card = (tmp_path / "run/README.md").read_text(encoding="utf-8").replace("\\", "")
    assert load_recipe("vivqa-small").config["use_answer_words"] and "| use_answer_words | False |" in card
    assert "| word_vector_size | 8 |" in card and "| Token vectors | my-elmo.npz |" in card
    assert "num_train_epochs" not in card and str(tmp_path) not in card
    printed = capsys.readouterr().err
    for deviation in ("vector_dropout is 0.2", "word_dropout is 0.1", "label_smoothing is 0.1", "is read with"):
        assert deviation in printed


@pytest.mark.parametrize(
    ("text_config", "stated", "learning_rate", "expected"),
    [
        (BertConfig(), None, 2e-3, 1e-4),
        (BertConfig(), None, 3e-5, 3e-5),
        (BertConfig(), 5e-4, 2e-3, 5e-4),
        (T5Config(), None, 2e-3, None),
        (T5Config(), 0.0, 2e-3, 0.0),
        (None, 5e-4, 2e-3, None),
    ],
)
def test_a_pretrained_encoder_gets_a_gentle_rate_by_default(text_config, stated, learning_rate, expected):
    model = SimpleNamespace(config=SimpleNamespace(text_config=text_config))
    assert run._backbone_learning_rate(Recipe(backbone_learning_rate=stated), model, learning_rate) == expected


@pytest.mark.parametrize("recipe", ["book-covers", "vivqa-study"])
def test_a_step_moves_a_pretrained_encoder_by_its_own_rate(data_folder, tmp_path, capsys, recipe):
    tokenizer = BertTokenizer().train_new_from_iterator(CORPUS, 300, show_progress=False)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2, "num_hidden_layers": 2}
    encoder = BertModel(BertConfig(vocab_size=len(tokenizer), **sizes))
    for part in (tokenizer, encoder):
        part.save_pretrained(tmp_path / "bert")
    more = ["--backbone", tmp_path / "bert", "--text_config.num_hidden_layers", 1, "--warmup_steps", 0]
    assert main(train(recipe, data_folder, tmp_path / "run", *more, "--weight_decay", 0)) == 0
    assert "The backbone learns at 0.0001" in capsys.readouterr().err

    model, _ = load_checkpoint(tmp_path / "run")
    name = "encoder.layer.0.output.dense.weight"
    (trained,) = [weight for key, weight in model.named_parameters() if key.endswith(name) and "backbone." in key]
    # Adam's first step is as long as the rate.
    assert (trained - encoder.get_parameter(name)).abs().max().item() == pytest.approx(1e-4, rel=0.05)
    assert model.config.text_config.num_hidden_layers == 1


def test_every_page_with_text_is_one_example_of_pretraining():
    document = Scene(later_pages=[Scene(["trang hai"]), Scene(), Scene(["trang thứ tư"])])
    questions = [Question("1", "7", "Ai?", ("",)), Question("2", "7.pdf", "Gì?", ("",))]
    data = splits.Splits(questions, [], [], SceneSet({"7.pdf": document}))
    examples = run._pretraining_examples(Recipe(batch_size=1), data, tiny_viconsformer()[1], seed=0)
    assert sorted(" ".join(example["scene"].texts) for example in examples) == ["trang hai", "trang thứ tư"]
