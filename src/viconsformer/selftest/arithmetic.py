"""Checks that the fast paths give what stock transformers does, and that bf16 stays near float32."""

from pathlib import Path
from statistics import mean
from typing import Any

import torch
from torch import Tensor

from ..benchmark.cases import CASES, Settings
from ..benchmark.workloads import Batch, make_batches, save_random_model
from ..data.synthetic import make_data_set
from ..devices import has_native_bf16
from ..inference.answering import answer
from ..inference.checkpoints import load_checkpoint
from ..inference.precision import with_precision
from ..models import PATForVQA, ViConsFormerForTextVQA
from ..models.common.searching import covered_search
from .results import CannotCheckError, expect

_SIGNS = 8
_SEARCHES: tuple[dict[str, Any], ...] = ({"drafts": True}, {"drafts": False}, {"num_beams": 4})
_FAST_TOLERANCE, _BF16_TOLERANCE = 1e-3, 0.15
_LEAST_SAME_IN_BF16 = 0.85  # rounding may turn a near tie


def _starters_answers(model: Any, processor: Any, **options: Any) -> list[str]:
    questions, scenes = make_data_set(_SIGNS, seed=0)
    texts, of_texts = [each.question for each in questions], [scenes[each.image_id] for each in questions]
    return [each.text for each in answer(model, processor, texts, of_texts, min_score=0, **options)]


def _share_alike(answers: list[str], expected: list[str]) -> float:
    return mean(found == wanted for found, wanted in zip(answers, expected, strict=True))


def _tiny_models(device: str, scratch: Path) -> list[tuple[Any, Batch]]:
    """A ViConsFormer on a T5 and a PAT, in training and without dropout, each with a batch of unequal lengths."""
    found = []
    for case, model_class in (("training", ViConsFormerForTextVQA), ("pat-training", PATForVQA)):
        save_random_model(CASES[case].model, tiny=True, folder=scratch / case)
        model = model_class.from_pretrained(scratch / case).to(device).train()
        for layer in model.modules():
            if isinstance(layer, torch.nn.Dropout):
                layer.p = 0.0
            elif isinstance(getattr(layer, "dropout", None), float):  # as in a T5's attention
                layer.dropout = 0.0
        (batch,) = make_batches(CASES[case], Settings())
        found.append((model, {name: values.to(device) for name, values in batch.items()}))
    return found


def _gradient(model: Any, batch: Batch, bf16: bool = False) -> Tensor:
    model.zero_grad()
    with torch.backends.cudnn.flags(enabled=bf16):  # in float32, cuDNN rounds a convolution's inputs to 10 bits
        with torch.autocast(model.device.type, torch.bfloat16, enabled=bf16):
            loss = model(**batch).loss
        loss.backward()
    return torch.cat([weight.grad.flatten() for weight in model.parameters() if weight.grad is not None])


def _gap(found: Tensor, expected: Tensor) -> float:
    return float((found - expected).norm() / expected.norm())


def check_fast_paths(device: str, scratch: Path) -> str:
    """Check the starter's answers in each search, and tiny models' gradients, with the fast paths on and off."""
    model, processor = load_checkpoint("starter")
    model.to(device)
    expect(covered_search(model.set_fast(True), {}) is not None, "the lean decoder does not suit this transformers")
    same = mean(
        _share_alike(*(_starters_answers(model.set_fast(fast), processor, **search) for fast in (True, False)))
        for search in _SEARCHES
    )
    gaps = [
        _gap(_gradient(tiny.set_fast(True), batch), _gradient(tiny.set_fast(False), batch))
        for tiny, batch in _tiny_models(device, scratch)
    ]
    finding = f"{same:.0%} of answers are stock's, and the gradients differ by {gaps[0]:.0e}, and {gaps[1]:.0e} in PAT"
    return expect(same == 1 and all(gap <= _FAST_TOLERANCE for gap in gaps), finding)


def check_bf16(device: str, scratch: Path) -> str:
    """Check the starter's answers and tiny models' gradients in bf16, on both paths, against stock in float32."""
    if not has_native_bf16(torch.device(device)):
        raise CannotCheckError(f"{device} has no instructions for bf16")
    model, processor = load_checkpoint("starter")
    expected = _starters_answers(model.to(device).set_fast(False), processor)
    with_precision(model, "bf16")
    same = min(_share_alike(_starters_answers(model.set_fast(fast), processor), expected) for fast in (True, False))
    gaps = []
    for tiny, batch in _tiny_models(device, scratch):
        exact = _gradient(tiny.set_fast(False), batch)
        gaps += [_gap(_gradient(tiny.set_fast(fast), batch, bf16=True), exact) for fast in (True, False)]
    finding = f"{same:.0%} of answers are those of float32, and the gradients differ by {max(gaps):.0e} at most"
    return expect(same >= _LEAST_SAME_IN_BF16 and all(gap <= _BF16_TOLERANCE for gap in gaps), finding)
