import pytest
import torch
from helpers import QUESTIONS, batch, lines_scene, scenes, tiny_viconsformer

from viconsformer import InputError, Scene, ViConsFormerConfig, ViConsFormerForTextVQA, answer
from viconsformer.inference.checkpoints import load_checkpoint


def test_forward_returns_a_c_and_s():
    model, processor = tiny_viconsformer(constituent_layers=2)
    output = model(**batch(processor), output_constituents=True)
    assert len(output.combined_scores) == 2
    torch.testing.assert_close(
        output.combined_scores[1], output.attention_scores[1] * output.constituent_scores[1][:, None]
    )
    assert model(**batch(processor)).combined_scores is None


def test_the_decoder_sees_every_object_and_word_and_no_padding():
    model, processor = tiny_viconsformer()
    model.set_attn_implementation("eager")
    inputs = batch(processor)
    seen = (model(**inputs, output_attentions=True).cross_attentions[0] > 0).flatten(1, 2).any(dim=1)
    lengths = inputs["attention_mask"].sum(dim=1) + inputs["region_mask"].sum(dim=1)
    assert torch.equal(seen, torch.arange(seen.shape[1]) < lengths[:, None])


@pytest.mark.parametrize("use_pointer", [False, True])
@pytest.mark.parametrize("num_beams", [1, 3])
def test_the_cache_is_used_and_changes_nothing(use_pointer, num_beams):
    model, processor = tiny_viconsformer(use_pointer=use_pointer)
    inputs, widths = batch(processor), []
    options = {"num_beams": num_beams, "min_new_tokens": 6, "return_dict_in_generate": True, "output_logits": True}
    uncached = model.generate(**inputs, **options, use_cache=False)
    model.backbone.decoder.block[0].register_forward_pre_hook(lambda _, args: widths.append(args[0].shape[1]))
    cached = model.generate(**inputs, **options)
    assert set(widths) == {1} and len(widths) >= 6
    assert torch.equal(cached.sequences, uncached.sequences)
    torch.testing.assert_close(cached.logits, uncached.logits, atol=1e-4, rtol=1e-4)


def test_decoding_with_the_pointer_gives_the_training_logits():
    model, processor = tiny_viconsformer(use_pointer=True)
    inputs = batch(processor, labelled=False)
    decoded = model.generate(**inputs, min_new_tokens=8, return_dict_in_generate=True, output_logits=True)
    forced = model(**inputs, labels=decoded.sequences[:, 1:].contiguous()).logits
    torch.testing.assert_close(torch.stack(decoded.logits, dim=1), forced, atol=1e-4, rtol=1e-4)


def test_beams_do_not_depend_on_the_batch():
    pair = tiny_viconsformer(use_pointer=True)
    alone = [answer(*pair, *example, num_beams=3)[0].text for example in zip(QUESTIONS, scenes(), strict=True)]
    assert [each.text for each in answer(*pair, QUESTIONS, scenes(), num_beams=3)] == alone


def test_the_usual_generation_options_work():
    model, processor = tiny_viconsformer(use_pointer=True)
    inputs = batch(processor, labelled=False)
    assert model.generate(**inputs, do_sample=True, num_return_sequences=3, min_new_tokens=8).shape == (12, 9)
    assert model.generate(**inputs, max_length=4, min_length=4).shape == (4, 4)
    with pytest.raises(ValueError, match="num_beems"):
        model.generate(**inputs, num_beems=2)


def test_default_decoding_allows_long_answers_and_repeats():
    settings = ViConsFormerForTextVQA(tiny_viconsformer()[0].config).generation_config
    assert settings.max_new_tokens >= 150 and not settings.no_repeat_ngram_size


@pytest.mark.parametrize("use_scene_tokens", [True, False])
def test_the_spelling_of_scene_text_counts_only_with_its_tokens(use_scene_tokens):
    model, processor = tiny_viconsformer(use_scene_tokens=use_scene_tokens)
    logits = model(**processor(["gì", "gì"], [lines_scene("x z"), lines_scene("z x")], return_tensors="pt")).logits
    assert torch.allclose(logits[0], logits[1], atol=1e-6) != use_scene_tokens


def test_the_pointer_cannot_leak_ablated_tokens():
    with pytest.raises(InputError, match="use_scene_tokens"):
        ViConsFormerConfig(use_scene_tokens=False, use_pointer=True)


def test_a_layer_that_the_checkpoint_lacks_starts_properly(tmp_path):
    model, _ = tiny_viconsformer()
    model.save_pretrained(tmp_path)
    grown = ViConsFormerForTextVQA.from_pretrained(tmp_path, use_pointer=True)
    assert not grown.pointer.query.weight.any() and 0 < grown.pointer.key.weight.abs().max() <= 0.25
    assert torch.equal(grown.scene_tokens.weight, model.scene_tokens.weight)


def test_weak_and_invented_answers_are_declined_only_on_request():
    model, processor = tiny_viconsformer()
    (invented,) = answer(model, processor, "gì", scenes()[2])
    assert invented.text and not invented.boxes
    assert answer(model, processor, "gì", scenes()[2], min_score=2 * invented.score)[0].text == ""
    model.config.must_copy = True
    assert answer(model, processor, "gì", scenes()[2])[0].text == ""


def test_a_weak_refusal_gives_way_to_the_best_answer():
    model, processor = tiny_viconsformer()
    optimizer, inputs = (
        torch.optim.Adam(model.parameters(), 0.01),
        processor(2 * ["gì"], scenes()[0], ["", "hoa"], return_tensors="pt"),
    )
    for _ in range(60):
        model(**{name: values[[0, 0, 1]] for name, values in inputs.items()}).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    assert answer(model, processor, "gì", scenes()[0])[0].text == ""
    model.config.min_decline_chance = 0.9
    assert answer(model, processor, "gì", scenes()[0])[0].text == "Hoa"


def test_the_selection_loss_is_binary_cross_entropy_on_the_copied_tokens_times_its_weight():
    model, processor = tiny_viconsformer(use_pointer=True, use_region_boxes=False, selection_loss_weight=0.5)
    selection = model.encode(model.fuse(**batch(processor, [0], labelled=False))).selection[0, :-1].sigmoid()
    inputs = batch(processor, [0])
    expected = -torch.where(inputs["copied"][0, :-1].bool(), selection, 1 - selection).log().sum()
    added = model(**inputs).loss - model(**inputs | {"copied": None}).loss
    torch.testing.assert_close(added, 0.5 * expected / inputs["labels"].shape[1])


def test_the_starter_answers_text_without_boxes_and_keeps_its_order():
    model, processor = load_checkpoint("starter")
    scene = Scene(["TẠP HÓA", "Hoa Mai", "ĐT: 0905 123 456"])
    (phone,) = answer(model, processor, "Số điện thoại là gì?", scene)
    assert (phone.text, phone.boxes) == ("0905 123 456", ())
    words = [str(number) for number in range(30, 0, -1)]
    assert processor.decode(processor("gì", Scene(words))["input_ids"][0]).split()[:30] == words
