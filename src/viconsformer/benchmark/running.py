"""Running a case as the baseline, as stock transformers at its best, or on our fast paths."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers import AutoModelForVisualQuestionAnswering

from ..inference.checkpoints import place_for_answering
from ..models.common.fused import Fused, pad_to
from ..processing.padding import IGNORED
from .cases import BASELINE, Case, Side
from .workloads import Batch

_POSITIONS, _LABEL_TOKENS, _QUESTION_WORDS, _REGIONS = 144, 20, 27, 32
_PAT_WIDTHS = {
    **dict.fromkeys(("input_ids", "attention_mask"), _QUESTION_WORDS),
    **dict.fromkeys(("region_mask", "region_features"), _REGIONS),
}


def _widened(values: Tensor, width: int, fill: int = 0) -> Tensor:
    return pad(values, (0, 0) * (values.ndim - 2) + (0, max(0, width - values.shape[1])), value=fill)


def _pad_fused_sequence(model: Any) -> None:
    fuse = model.fuse

    def padded(**inputs: Tensor) -> Fused:
        return pad_to(fuse(**inputs), _POSITIONS)

    model.fuse = padded


def _as_given(batch: Batch, case: Case, side: Side, device: str) -> Batch:
    batch = {name: values.to(device) for name, values in batch.items()}
    if side != BASELINE:
        return batch
    if case.model == "pat":
        return batch | {name: _widened(batch[name], width) for name, width in _PAT_WIDTHS.items()}
    return batch | {"labels": _widened(batch["labels"], _LABEL_TOKENS, IGNORED)} if case.trains else batch


def load_side(folder: str, case: Case, side: Side, device: str) -> Any:
    """Return the model in `folder`, on `device`, set up to run `case` as `side` does."""
    model = AutoModelForVisualQuestionAnswering.from_pretrained(folder).set_fast(side.name == "ours")
    place_for_answering(model, device, "float32" if case.trains else side.precision)
    if side == BASELINE and case.model != "pat":
        _pad_fused_sequence(model)
    return model.train(case.trains)


def make_work(model: Any, case: Case, side: Side, device: str) -> Callable[[Batch], list[Any]]:
    """Return a function that trains on a batch, or returns its answers."""
    optimizer = torch.optim.AdamW(model.parameters(), 1e-5, fused=True) if case.trains else None

    def work(batch: Batch) -> list[Any]:
        batch = _as_given(batch, case, side, device)
        if optimizer is not None:
            with torch.autocast(model.device.type, torch.bfloat16, enabled=side.precision == "bf16"):
                loss = model(**batch).loss
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            return []
        if case.model == "pat":
            return [prediction.ids for prediction in model.predict(**batch)]
        if case.model == "trained":
            return model.generate(**batch).tolist()
        # Random weights never stop and never copy.
        written = (batch["labels"] != IGNORED).sum(dim=1)
        length = dict.fromkeys(("min_new_tokens", "max_new_tokens"), round(written.float().mean().item()))
        return model.generate(**batch, **length, num_beams=case.num_beams, drafts=False).tolist()

    return work
