"""One suite over every model and every row of the papers' ablations."""

from functools import partial

import pytest
import torch
from helpers import (
    ANSWERS,
    QUESTIONS,
    batch,
    read_json,
    run_python,
    scenes,
    tiny_m4c,
    tiny_pat,
    tiny_viconsformer,
    write_json,
)
from tiny_backbones import pat_on, viconsformer_on
from transformers import AutoModelForVisualQuestionAnswering, AutoProcessor

from viconsformer import InputError, answer
from viconsformer.inference.answering import top_answers
from viconsformer.inference.checkpoints import load_checkpoint

FEATURES = {"scene_feature_size": 5, "region_feature_size": 6}
PATCHES = {"use_patches": True, "patch_feature_size": 6}
MODELS = {
    "paper": partial(tiny_viconsformer, **FEATURES, use_region_labels=True),
    "text alone": partial(tiny_viconsformer, use_region_boxes=False),
    "A alone": partial(tiny_viconsformer, use_constituent_scores=False),
    "C alone": partial(tiny_viconsformer, use_attention_scores=False),
    "no tokens": partial(tiny_viconsformer, **FEATURES, use_scene_tokens=False),
    "additions": partial(
        tiny_viconsformer,
        use_pointer=True,
        use_layout=True,
        use_matches=True,
        constituent_layers=3,
        untied_output=True,
    ),
    "pat": tiny_pat,
    "pat, no hierarchy": partial(tiny_pat, question_encoder="none"),
    "pat, lstm": partial(tiny_pat, question_encoder="lstm", parallel=False),
    "pat, no unigrams": partial(tiny_pat, use_unigram_convolution=False),
    "pat, labels": partial(tiny_pat, region_feature_size=0, use_region_labels=True, use_region_counts=True),
    "pat, additions": partial(
        tiny_pat,
        use_region_labels=True,
        use_region_boxes=True,
        use_region_counts=True,
        use_answer_words=True,
        word_vector_size=16,
        ensemble_size=2,
    ),
    "pat, boxes": partial(tiny_pat, region_feature_size=0, use_region_boxes=True),
    "m4c": tiny_m4c,
    "latr": partial(tiny_viconsformer, "latr", region_feature_size=6, use_pointer=True),
    "prestu": partial(tiny_viconsformer, "prestu", region_feature_size=6),
    "sal": partial(tiny_viconsformer, "sal", **FEATURES, use_pointer=True),
    "blip2": partial(
        tiny_viconsformer, "blip2", region_feature_size=6, qformer_size=8, qformer_layers=2, freeze_backbone=False
    ),
    **{name: partial(tiny_pat, name) for name in ("saaa", "mcan", "hiecoatt", "lstm", "bilstm")},
    "saaa, labels": partial(tiny_pat, "saaa", use_region_labels=True, use_answer_words=True, word_vector_size=16),
}
MODELS |= {
    "patches": partial(tiny_viconsformer, **FEATURES, **PATCHES, use_pointer=True),
    "pat, patches": partial(tiny_pat, **PATCHES),
}
ON_BACKBONES = {
    "bert": ("bert", partial(viconsformer_on, use_layout=True, use_region_labels=True, light_decoder_layers=3)),
    "xlm-r, trimmed": ("xlm_roberta", partial(viconsformer_on, **FEATURES, trim_vocabulary=True)),
    "phobert, no pointer": ("phobert", partial(viconsformer_on, use_pointer=False)),
    "bartpho": ("bartpho", partial(viconsformer_on, use_pointer=True, use_layout=True, use_matches=True)),
    "mbart, trimmed": ("mbart", partial(viconsformer_on, **FEATURES, trim_vocabulary=True)),
    "pat, phobert": ("phobert", pat_on),
    "pat, bert, ensemble": ("bert", partial(pat_on, ensemble_size=2, trim_vocabulary=True)),
}


@pytest.fixture(params=[*MODELS, *ON_BACKBONES])
def pair(request, backbone):
    if request.param in MODELS:
        return MODELS[request.param]()
    name, build = ON_BACKBONES[request.param]
    return build(backbone(name))


def gradients(model, inputs, **options):
    model.zero_grad()
    model(**inputs, **options).loss.backward()
    return {name: parameter.grad for name, parameter in model.named_parameters()}


def test_every_weight_learns(pair):
    model, processor = pair
    found = gradients(model, batch(processor))
    assert [name for name, grad in found.items() if not (grad.isfinite().all() and grad.any())] == []


def test_an_empty_scene_reaches_every_weight_as_distributed_training_needs(pair):
    model, processor = pair
    found = gradients(model, batch(processor, [2]))
    assert [name for name, grad in found.items() if grad is None or not grad.isfinite().all()] == []


def test_logits_do_not_depend_on_the_batch_or_its_padding(pair):
    model, processor = pair
    together = model(**batch(processor)).logits
    for row in range(4):
        alone = model(**batch(processor, [row])).logits[0]
        torch.testing.assert_close(together[row][tuple(map(slice, alone.shape))], alone, atol=1e-4, rtol=1e-4)


def test_answers_do_not_depend_on_the_batch_and_keep_their_order(pair):
    together = answer(*pair, QUESTIONS, scenes())
    alone = [answer(*pair, question, scene)[0] for question, scene in zip(QUESTIONS, scenes(), strict=True)]
    assert [each.text for each in together] == [each.text for each in alone]
    assert [each.score for each in together] == pytest.approx([each.score for each in alone], rel=1e-2)


def test_accumulated_losses_add_up_to_the_whole_batchs(pair):
    model, processor = pair
    whole = batch(processor)
    count = (whole["labels"] != -100).sum()
    parts = [model(**batch(processor, rows), num_items_in_batch=count).loss for rows in ([0], [1, 2, 3])]
    torch.testing.assert_close(sum(parts), model(**whole).loss)


def test_gradient_checkpointing_gives_the_same_gradients(pair):
    model, processor = pair
    if not model.supports_gradient_checkpointing:
        pytest.skip("it has no stack of layers")
    calls = []
    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(lambda *_: calls.append(1))
    expected, calls_without = gradients(model.train(), batch(processor)), len(calls)
    # transformers renamed it between the releases that are supported.
    getattr(model, "activation_checkpointing_enable", model.gradient_checkpointing_enable)()
    torch.testing.assert_close(gradients(model, batch(processor)), expected)
    assert len(calls) > 2 * calls_without  # some layers ran again in the backward pass


def test_an_unknown_argument_is_an_error(pair):
    model, processor = pair
    with pytest.raises(TypeError, match="grid_features"):
        model(**batch(processor), grid_features=torch.zeros(4, 2, 6))
    with pytest.raises((TypeError, ValueError), match="grid_features"):
        model.predict(**batch(processor, labelled=False), grid_features=torch.zeros(4, 2, 6))


def test_text_without_boxes_is_answered_alike_beside_text_with_them(pair):
    boxed = scenes()[0]
    mixed = [boxed, boxed.replace(texts=["Mai", "TẠP HÓA"], boxes=None)]
    together = answer(*pair, QUESTIONS[:2], mixed)
    (alone,) = answer(*pair, QUESTIONS[1], mixed[1])
    assert (alone.text, alone.boxes) == (together[1].text, ())
    assert alone.score == pytest.approx(together[1].score, rel=1e-2)


def test_padding_to_a_multiple_changes_nothing(pair):
    model, processor = pair
    padded = processor(QUESTIONS, scenes(), text_target=ANSWERS, pad_to_multiple_of=8, return_tensors="pt")
    assert {values.shape[1] % 8 for values in padded.values() if values.ndim > 1} == {0}
    torch.testing.assert_close(model(**padded).loss, model(**batch(processor)).loss, atol=1e-4, rtol=1e-4)


def test_the_top_answers_are_distinct_and_fall_in_score(pair):
    for answers in top_answers(*pair, QUESTIONS[:2], scenes()[:2], top_k=3):
        scores = [each.score for each in answers]
        assert 1 <= len(answers) == len({each.text for each in answers}) <= 3
        assert scores == sorted(scores, reverse=True)


def test_bf16_is_close_to_float32(pair):
    model, processor = pair
    expected = model(**batch(processor)).loss.item()
    with torch.autocast("cpu", torch.bfloat16):
        mixed = model(**batch(processor)).loss
    mixed.backward()
    assert mixed.item() == pytest.approx(expected, rel=0.05)
    assert model.to(torch.bfloat16)(**batch(processor)).loss.item() == pytest.approx(expected, rel=0.05)


def test_the_auto_classes_load_what_was_saved(pair, tmp_path):
    model, processor = pair
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    loaded = AutoModelForVisualQuestionAnswering.from_pretrained(tmp_path)
    loaded_processor = AutoProcessor.from_pretrained(tmp_path)
    assert (type(loaded), type(loaded_processor)) == (type(model), type(processor))
    torch.testing.assert_close(loaded(**batch(loaded_processor)).logits, model(**batch(processor)).logits)
    assert [each.text for each in answer(loaded, loaded_processor, QUESTIONS, scenes())] == [
        each.text for each in answer(*pair, QUESTIONS, scenes())
    ]


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat])
@pytest.mark.parametrize("file_name", ["config.json", "processor_config.json"])
def test_a_newer_format_is_refused(build, file_name, tmp_path):
    for part in build():
        part.save_pretrained(tmp_path)
    saved = read_json(tmp_path / file_name)
    assert saved["format_version"] == 2
    write_json(tmp_path / file_name, saved | {"format_version": 3})
    with pytest.raises(InputError, match="Upgrade viconsformer"):
        load_checkpoint(tmp_path)


def test_answering_turns_dropout_off_and_back_on():
    model, processor = tiny_pat(dropout=0.5)
    expected = answer(model, processor, QUESTIONS, scenes())
    assert answer(model.train(), processor, QUESTIONS, scenes()) == expected
    assert model.training


@pytest.mark.slow
def test_the_package_is_light_until_a_model_is_named():
    script = """
import sys, viconsformer, viconsformer.cli
from viconsformer import Scene, score
assert not {"torch", "transformers", "datasets"} & set(sys.modules)
from viconsformer import PATProcessor
from transformers import AutoConfig
print(type(AutoConfig.for_model("viconsformer")).__name__)
"""
    assert "ViConsFormerConfig" in run_python("-c", script)
