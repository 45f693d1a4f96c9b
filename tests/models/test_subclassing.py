"""Adding an input, as the manual says to."""

import pytest
import torch
from helpers import QUESTIONS, ROOT, TINY_PAT, TINY_T5, batch, lines_scene, shaken, tiny_pat

from viconsformer import InputError, PATForVQA, answer
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.models import ARCHITECTURES
from viconsformer.models.registry import resolve_architecture

EXAMPLE = ROOT / "examples/new_input.py"
VARIANT = f"{EXAMPLE}:WithConfidence"


def test_the_example_is_under_twenty_lines_of_code():
    code = EXAMPLE.read_text(encoding="utf-8").split('"""')[2]
    assert len([line for line in code.splitlines() if line]) < 20


def test_the_new_input_reaches_forward_and_generate_and_only_the_scene_text():
    torch.manual_seed(0)
    model, processor = ARCHITECTURES[resolve_architecture(VARIANT)].from_scratch(QUESTIONS, text_config=TINY_T5)
    pictures = [lines_scene("a", "b", scores=scores) for scores in ([1, 1], [1, 0])]
    inputs = processor(2 * ["gì"], pictures, return_tensors="pt")
    sure, unsure = shaken(model).fuse(**inputs).embeddings
    second_word = (inputs["scene_word_ids"][0] == 1).nonzero()[:, 0].tolist()
    assert (sure - unsure).abs().amax(dim=-1).gt(1e-5).nonzero()[:, 0].tolist() == second_word
    assert not torch.allclose(*model(**inputs).logits)
    first, second = answer(model, processor, 2 * ["gì"], pictures, max_new_tokens=2)
    assert first.score != second.score


def test_the_example_trains_and_answers_from_the_command_line(cli, data_folder, tmp_path):
    variant = ["--architecture", VARIANT]
    cli("train", "quickstart", *variant, "--data", data_folder, "--output", tmp_path / "run", "--max_steps", 3)
    model, processor = load_checkpoint(tmp_path / "run")
    assert type(processor).__name__ == "ConfidenceProcessor" and model.confidence.weight.any()
    assert cli("ask", ROOT / "examples/shop.jpg", "Quán tên gì?", "--model", tmp_path / "run", *variant)


def test_a_subclass_of_pat_gets_its_input_in_every_member():
    class WithHint(PATForVQA):
        def fuse(self, words, word_mask, vision, hint):
            return super().fuse(words + hint[:, None], word_mask, vision)

    plain, processor = tiny_pat(ensemble_size=2)
    hinted = WithHint(plain.config).eval()
    hinted.load_state_dict(plain.state_dict())
    inputs, hint = batch(processor), torch.zeros(4, TINY_PAT["word_vector_size"])
    torch.testing.assert_close(hinted(**inputs, hint=hint).logits, plain(**inputs).logits)
    assert not torch.allclose(hinted(**inputs, hint=hint + 1).logits, plain(**inputs).logits)


def test_a_misspelt_argument_and_a_missing_input_are_named(tiny_checkpoint):
    model, processor = load_checkpoint(tiny_checkpoint)
    inputs = processor("gì", lines_scene("hoa mai"), return_tensors="pt")
    with pytest.raises(TypeError, match="Did you mean 'output_constituents'"):
        model(**inputs, output_constituent=True)
    without_mask = {name: values for name, values in inputs.items() if name != "attention_mask"}
    assert torch.equal(model(**without_mask).logits, model(**inputs).logits)
    with pytest.raises(InputError, match="scene_layout"):
        model(**without_mask | {"scene_layout": None})
