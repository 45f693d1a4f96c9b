"""`VQATrainer` as a Python user calls it."""

import pytest
import torch
from helpers import ANSWERS, QUESTIONS, batch, scenes, tiny_m4c, tiny_pat, tiny_viconsformer
from transformers import TrainingArguments

from viconsformer import InputError, VQACollator, answer, load_questions, load_scenes, score
from viconsformer.core.answer import Answer
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.training.trainer import VQATrainer

SCENES = SceneSet({str(index): scene for index, scene in enumerate(scenes())})
ROWS = [Question(str(at), str(at), QUESTIONS[at], (ANSWERS[at],))._asdict() for at in range(4)]
MODELS = {
    "viconsformer": lambda: tiny_viconsformer(use_pointer=True, region_feature_size=6),
    "pat": tiny_pat,
    "m4c": tiny_m4c,
}


def make_trainer(folder, model, processor, options=None, **arguments):
    arguments = {"max_steps": 1, "optim": "sgd", "learning_rate": 0.1, "max_grad_norm": 0} | arguments
    args = TrainingArguments(folder, use_cpu=True, disable_tqdm=True, **arguments)
    data = {"train_dataset": ROWS, "eval_dataset": ROWS}
    return VQATrainer(model=model, args=args, processing_class=processor, scenes=SCENES, **data | (options or {}))


def test_evaluate_takes_load_questions_and_gives_the_loss_and_the_scores(tmp_path, data_folder):
    model, processor = tiny_viconsformer(use_pointer=True, use_region_boxes=False)
    dev, dev_scenes = load_questions(data_folder, "dev"), load_scenes(data_folder)
    args = TrainingArguments(tmp_path, use_cpu=True, per_device_eval_batch_size=2)
    trainer = VQATrainer(model=model, args=args, processing_class=processor, scenes=dev_scenes, eval_dataset=dev)
    metrics = trainer.evaluate()

    loss = model(**VQACollator(processor, dev_scenes)(list(dev))).loss.item()
    found = answer(model, processor, list(dev["question"]), [dev_scenes[name] for name in dev["image_id"]])
    report = score([each.text for each in found], list(dev["answers"]))
    assert metrics["eval_loss"] == pytest.approx(loss, rel=1e-4)
    assert (metrics["eval_f1"], metrics["eval_fair_f1"]) == (report["published"]["f1"], report["fair"]["f1"])


@pytest.mark.parametrize("name", MODELS)
def test_micro_batches_make_the_same_update(tmp_path, name):
    weights, rows_seen = [], []
    for max_tokens in (10_000, 1):
        model, processor = MODELS[name]()
        model.register_forward_pre_hook(lambda _, __, inputs: rows_seen.append(len(inputs["labels"])), with_kwargs=True)
        make_trainer(tmp_path, model, processor, {"max_device_batch_tokens": max_tokens}, save_strategy="no").train()
        weights.append(model.state_dict())
    assert rows_seen == [4, 1, 1, 1, 1]
    torch.testing.assert_close(*weights, atol=1e-5, rtol=1e-4)


def test_the_backbone_learns_at_its_own_rate(tmp_path):
    model, processor = tiny_viconsformer()
    model(**batch(processor)).loss.backward()
    expected = {
        name: weight.detach() - (0.01 if name.startswith("backbone.") else 0.1) * weight.grad
        for name, weight in model.named_parameters()
        if weight.grad is not None
    }
    make_trainer(tmp_path, model, processor, {"backbone_learning_rate": 0.01}, save_strategy="no").train()
    torch.testing.assert_close({name: model.get_parameter(name) for name in expected}, expected, atol=1e-5, rtol=1e-4)


def test_of_checkpoints_with_the_same_exact_match_the_higher_f1_is_kept(tmp_path, monkeypatch):
    # The reference is "0912 345 678". The last round has the best F1, but loses its exact match.
    rounds = iter([("0912", "Hoa Mai"), ("0912 345", "Hoa Mai"), ("0912", "Hoa Mai"), ("0912 345 678 x", "Hoa Mai x")])

    def fake_answer(self, questions, **options):
        phone, name = next(rounds)
        return [Answer(text, 0.5) for text in (name, phone, "", "")]

    monkeypatch.setattr(VQATrainer, "answer", fake_answer)
    saving = {"eval_strategy": "steps", "eval_steps": 1, "save_steps": 1, "metric_for_best_model": "exact_match"}
    trainer = make_trainer(tmp_path, *tiny_pat(), max_steps=4, **saving)
    trainer.train()
    assert (trainer.state.best_global_step, trainer.state.best_metric) == (2, 25)


def test_after_training_in_bf16_it_answers_in_float32(tmp_path):
    model, processor = tiny_pat()
    trainer = make_trainer(tmp_path, model, processor, bf16=True)
    trainer.train()
    saved = type(model).from_pretrained(tmp_path / "checkpoint-1")
    expected = [each.score for each in answer(saved, processor, QUESTIONS, scenes())]
    assert [each.score for each in trainer.answer(ROWS)] == pytest.approx(expected, abs=1e-6)


def test_label_smoothing_factor_goes_to_the_models_own_loss(tmp_path):
    model, processor = tiny_pat()
    trainer = make_trainer(tmp_path, model, processor, label_smoothing_factor=0.2)
    smoothed, _ = tiny_pat(label_smoothing=0.2)
    assert trainer.train().training_loss == pytest.approx(smoothed(**batch(processor)).loss.item(), rel=1e-4)


def test_a_t5_is_refused_the_launchers_fp16(tmp_path, monkeypatch):
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", "fp16")
    with pytest.raises(InputError, match="overflows"):
        make_trainer(tmp_path, *tiny_viconsformer())
