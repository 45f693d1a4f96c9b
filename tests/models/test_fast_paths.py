from random import Random

import pytest
import torch
from helpers import ANSWERS, QUESTIONS, TINY_T5, batch, lines_scene, scenes, tiny_pat, tiny_viconsformer

from viconsformer import InputError, pipeline, with_precision
from viconsformer.inference.int8 import Int8Linear, has_int8
from viconsformer.layers.dropout import CheapDropout

needs_int8 = pytest.mark.skipif(not has_int8(), reason="int8 needs an x86 CPU")
WIDE_T5 = TINY_T5 | {"d_model": 512, "d_ff": 512, "num_layers": 1}


def loss_and_gradients(model, inputs):
    model.zero_grad()
    loss = model(**inputs).loss
    loss.backward()
    return loss, {name: parameter.grad for name, parameter in model.named_parameters()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("attention", ["sdpa", "eager"])
@pytest.mark.parametrize("use_pointer", [False, True])
def test_packed_training_gives_stock_t5s_loss_and_gradients(use_pointer, attention, seed):
    model, processor = tiny_viconsformer(use_pointer=use_pointer, use_region_labels=True)
    model.set_attn_implementation(attention)
    rng, shapes = Random(seed), []
    pictures = [lines_scene(*9 * ["một dòng chữ rất dài"]), *rng.choices(scenes(), k=10)]
    inputs = processor(rng.choices(QUESTIONS, k=11), pictures, rng.choices(ANSWERS, k=11), return_tensors="pt")
    inputs["labels"][3, 0] = inputs["labels"][5] = -100
    for stack in (model.backbone.encoder, model.backbone.decoder):
        stack.block[0].register_forward_pre_hook(lambda _, args: shapes.append(args[0].shape[:2].numel()))
    packed, stock = (loss_and_gradients(model.train().set_fast(fast), inputs) for fast in (True, False))
    torch.testing.assert_close(packed, stock, atol=1e-4, rtol=1e-3)
    assert shapes[0] < shapes[2] / 2 and shapes[1] < shapes[3]


def test_pat_works_on_real_tokens_only_and_gets_the_same_gradients():
    model, processor = tiny_pat(use_region_labels=True, use_region_boxes=True, use_region_counts=True)
    inputs, sizes = batch(processor), []
    model.layers[0].vision_self.feed_forward.register_forward_pre_hook(lambda _, args: sizes.append(args[0].numel()))
    fast, padded = (loss_and_gradients(model.set_fast(fast), inputs) for fast in (True, False))
    torch.testing.assert_close(fast, padded, atol=1e-5, rtol=1e-3)
    assert sizes == [5 * 16, 4 * 4 * 16]


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_cheap_dropout_drops_at_its_rate_independently_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    dropout, ones = CheapDropout(rate), torch.ones(100_001, 4, requires_grad=True)
    dropped = dropout(ones)
    assert (dropped == 0).float().mean(dim=0).tolist() == pytest.approx(4 * [rate], abs=0.005)
    assert dropped.max().item() == pytest.approx(1 / (1 - rate), rel=1e-4)
    assert (dropped.detach().T.corrcoef() - torch.eye(4)).abs().max() < 0.015
    assert torch.equal(torch.autograd.grad(dropped.sum(), ones)[0], dropped)
    torch.manual_seed(0)
    assert (
        torch.equal(dropout(ones), dropped)
        and dropout.eval()(ones) is ones
        and dropout.train()(ones[0, :3]).shape == (3,)
    )


@needs_int8
def test_int8_is_close_to_float32_and_independent_of_the_batch():
    torch.manual_seed(0)
    exact, inputs = torch.nn.Linear(256, 64), torch.randn(5, 256) * torch.tensor([[0], [1e-3], [1], [1], [1e4]])
    rounded = Int8Linear(exact.weight, exact.bias)
    assert ((rounded(inputs) - exact(inputs)).norm(dim=1) <= 0.02 * exact(inputs).norm(dim=1)).all()
    assert torch.equal(rounded(inputs)[2], rounded(inputs[2:3])[0])


@needs_int8
def test_int8_sums_do_not_saturate():
    ones = torch.ones(1, 512)
    assert Int8Linear(torch.cat([ones, -ones]), None)(ones)[0].tolist() == pytest.approx([512, -512], rel=1e-5)


@pytest.mark.parametrize("precision", [pytest.param("int8", marks=needs_int8), "bf16"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: tiny_viconsformer(text_config=WIDE_T5, use_pointer=True, use_layout=True),
        lambda: tiny_pat(hidden_size=512, num_hidden_layers=1),
    ],
)
def test_a_trained_model_keeps_its_answers_in_a_lower_precision(make, precision, tmp_path):
    model, processor = make()
    model = type(model)(model.config)
    optimizer, inputs = torch.optim.Adam(model.parameters(), 1e-3), batch(processor)
    for _ in range(30):
        model(**inputs).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    exact, rounded = (pipeline(tmp_path, each)(scenes(), QUESTIONS) for each in (None, precision))
    assert [each["answer"].lower() for each in rounded + exact] == 2 * [text.lower() for text in ANSWERS]
    assert 0 < max(abs(a["score"] - b["score"]) for a, b in zip(exact, rounded, strict=True)) < 0.05


@needs_int8
def test_an_int8_model_is_not_saved_without_its_weights(tmp_path):
    model = with_precision(tiny_viconsformer(text_config=WIDE_T5)[0], "fastest")
    with pytest.raises(InputError, match="int8"):
        model.save_pretrained(tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_unknown_precision_is_refused():
    with pytest.raises(InputError, match="float32, bf16"):
        with_precision(tiny_pat()[0], "int4")


@needs_int8
def test_int8_keeps_what_a_layer_near_the_identity_has_learnt():
    model, _ = tiny_viconsformer(text_config=WIDE_T5)
    model.scene_tokens.weight.data = torch.eye(512) + 0.002 * torch.randn(512, 512)
    tokens = torch.randn(3, 512)
    learnt = model.scene_tokens(tokens) - tokens
    torch.testing.assert_close(with_precision(model, "int8").scene_tokens(tokens) - tokens, learnt, atol=0.01, rtol=0)
