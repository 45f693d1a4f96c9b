from random import Random

import pytest
import torch
from helpers import QUESTIONS, TINY_T5, batch, scenes, tiny_viconsformer
from transformers import GenerationConfig

from viconsformer import answer
from viconsformer.decoding.drafting import Drafter
from viconsformer.decoding.paths import onednn_linear
from viconsformer.decoding.settings import Search
from viconsformer.devices import has_native_bf16

BACKBONES = {
    "tied": {},
    "untied": {
        "untied_output": True,
        "text_config": TINY_T5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False},
    },
    "mt5": {"text_config": TINY_T5 | {"model_type": "mt5", "num_decoder_layers": 1}},
}


def trained(steps, **fields):
    """Part-way through learning, a model ends its answers at different steps, and its drafts are partly right."""
    model, processor = tiny_viconsformer(**fields)
    optimizer, inputs = torch.optim.Adam(model.parameters(), 0.01), batch(processor)
    for _ in range(steps):
        model(**inputs).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return model, processor


def stock_decoder_calls(model):
    calls = []
    model.backbone.decoder.register_forward_pre_hook(lambda *_: calls.append(1))
    return calls


@pytest.mark.parametrize("steps", [0, 12, 40])
@pytest.mark.parametrize("use_pointer", [False, True])
@pytest.mark.parametrize("backbone", BACKBONES)
def test_generate_returns_what_stock_generate_does(backbone, use_pointer, steps):
    model, processor = trained(steps, use_pointer=use_pointer, **BACKBONES[backbone])
    rng, calls = Random(f"{backbone}/{use_pointer}/{steps}"), stock_decoder_calls(model)
    for num_beams in (1, 1, 1, 2, 4, 4):
        count = rng.choice((1, 3, 9))
        inputs = processor(rng.choices(QUESTIONS, k=count), rng.choices(scenes(), k=count), return_tensors="pt")
        options = {"num_beams": num_beams, "max_new_tokens": rng.choice((1, 5, 14, 14))}
        options["min_new_tokens"] = rng.choice((0, 0, min(4, options["max_new_tokens"])))
        if num_beams > 1:
            options |= {"length_penalty": rng.choice((0.0, 1.0, 2.0)), "early_stopping": rng.random() < 0.3}
        calls.clear()
        fast = [model.set_fast(None).generate(**inputs, **options, drafts=drafts).tolist() for drafts in (True, False)]
        assert not calls
        assert fast == 2 * [model.set_fast(False).generate(**inputs, **options).tolist()], options
        assert calls


@pytest.mark.parametrize("num_beams", [1, 3])
def test_wide_layers_and_long_answers_match_stock(num_beams):
    sizes = TINY_T5 | {"d_model": 256, "d_ff": 512, "num_layers": 1, "relative_attention_max_distance": 20}
    model, processor = tiny_viconsformer(text_config=sizes, use_pointer=True)
    inputs = batch(processor, [0, 1]) | {"min_new_tokens": 45, "max_new_tokens": 45, "num_beams": num_beams}
    assert torch.equal(model.generate(**inputs), model.set_fast(False).generate(**inputs))


@pytest.mark.parametrize("num_beams", [1, 3])
def test_answers_have_the_scores_that_stock_decoding_gives(num_beams):
    model, processor = trained(15, use_pointer=True)
    fast, stock = (
        answer(model.set_fast(on), processor, QUESTIONS, scenes(), num_beams=num_beams) for on in (True, False)
    )
    assert [(each.text, each.boxes) for each in fast] == [(each.text, each.boxes) for each in stock]
    assert [each.score for each in fast] == pytest.approx([each.score for each in stock], rel=1e-3)


def test_right_drafts_save_passes():
    model, processor = trained(80, use_pointer=True)
    inputs, passes = batch(processor, [1], labelled=False), []
    model.pointer.register_forward_pre_hook(lambda *_: passes.append(1))
    written = model.generate(**inputs, max_new_tokens=20)
    assert processor.tokenizer.decode(written[0], skip_special_tokens=True).strip() == "0912 345 678"
    assert len(passes) == 1 < written.shape[1] - 1


@pytest.mark.parametrize(
    "options",
    [
        {"no_repeat_ngram_size": 1},
        {"repetition_penalty": 3.0},
        {"num_beams": 3, "num_return_sequences": 2},
        {"num_beams": 3, "early_stopping": "never"},
        {"eos_token_id": [1, 5]},
        {"suppress_tokens": [1]},
        {"decoder_input_ids": torch.tensor(4 * [[0, 7]])},
        {"generation_config": GenerationConfig(repetition_penalty=2.0)},
        {"use_cache": False},
    ],
)
def test_other_options_go_to_stock_generate(options):
    model, processor = tiny_viconsformer()
    calls = stock_decoder_calls(model)
    model.generate(**batch(processor), **options)
    assert calls


@pytest.mark.parametrize(
    "options",
    [
        {"max_length": 5, "min_length": 4, "synced_gpus": False, "do_sample": False},
        {"generation_config": GenerationConfig(num_beams=2, max_new_tokens=3)},
        {"generation_config": GenerationConfig(max_length=4)},
    ],
)
def test_the_options_of_seq2seq_trainer_stay_on_the_fast_path(options):
    model, processor = trained(12)
    calls = stock_decoder_calls(model)
    fast = model.generate(**batch(processor), **options)
    assert not calls and torch.equal(fast, model.set_fast(False).generate(**batch(processor), **options))


def test_a_search_needs_a_limit():
    assert Search.covering({"decoder_start_token_id": 0, "eos_token_id": 1, "pad_token_id": 0}) is None


def test_a_guess_follows_the_longest_match_and_grows_wary_after_misses():
    drafter = Drafter([5, 7, 8, 6, 7, 9, 1])
    assert (drafter.guess([]), drafter.guess([6, 7]), drafter.guess([4, 7])) == ([], [9, 1], [8, 6, 7, 9, 1])
    drafter.record(guessed=3, accepted=0)
    assert (drafter.guess([6, 7]), drafter.guess([4, 7])) == ([9, 1], [])


def test_a_pointers_choice_is_the_first_guess():
    drafter = Drafter([5, 7, 8, 6, 7, 9, 1], chosen=[2, 4, 6])
    assert (drafter.guess([]), drafter.guess([5, 8]), drafter.guess([5, 7])) == ([8, 7, 1], [7, 1], [8, 6, 7, 9, 1])


def test_a_t5_whose_inner_names_have_changed_decodes_with_stock(monkeypatch):
    model, processor = trained(12)
    expected, calls = model.generate(**batch(processor)), stock_decoder_calls(model)
    attention = type(model.backbone.decoder.block[0].layer[0].SelfAttention)
    compute_bias = attention.compute_bias
    monkeypatch.setattr(attention, "compute_bias", lambda *args, **kwargs: compute_bias(*args, **kwargs))
    assert torch.equal(model.generate(**batch(processor)), expected) and calls


def test_wide_layers_decode_without_torchs_private_operator(monkeypatch):
    model, processor = tiny_viconsformer(text_config=TINY_T5 | {"d_model": 256, "d_ff": 512, "num_layers": 1})
    expected = model.generate(**batch(processor))
    monkeypatch.setattr(torch.ops, "mkldnn", object())
    onednn_linear.cache_clear()
    try:
        assert onednn_linear() is None and torch.equal(model.generate(**batch(processor)), expected)
    finally:
        onednn_linear.cache_clear()


def test_without_torchs_private_checks_a_cpu_has_no_bf16(monkeypatch):
    for name in ("_is_amx_tile_supported", "_is_avx512_bf16_supported"):
        monkeypatch.delattr(torch.cpu, name, raising=False)
    assert has_native_bf16(torch.device("cpu")) is False
