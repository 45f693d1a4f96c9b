"""Running a case as stock transformers does, with or without fixed padding, or on our fast paths."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad
from transformers import AutoModelForVisualQuestionAnswering

from ..inference.checkpoints import place_for_answering
from ..models.common.fused import Fused, pad_to
from ..processing.padding import IGNORED
from .cases import OURS, PADDED, STOCK, Case
from .workloads import Batch

_POSITIONS, _LABEL_TOKENS, _QUESTION_WORDS, _REGIONS = 144, 20, 27, 32
_PAT_WIDTHS = {
    **dict.fromkeys(("input_ids", "attention_mask"), _QUESTION_WORDS),
    **dict.fromkeys(("region_mask", "region_features"), _REGIONS),
}


def _widened(values: Tensor, width: int, fill: int = 0) -> Tensor:
    return pad(values, (0, 0) * (values.ndim - 2) + (0, max(0, width - values.shape[1])), value=fill)


def _up_to_end(tokens: list[int], eos_token_id: int) -> list[int]:
    return tokens[: tokens.index(eos_token_id, 1)] if eos_token_id in tokens[1:] else tokens


class Work:
    """Trains on a batch, or answers it, as any side does. The sides share one model.

    Args:
        model: on its device and, for answering, in its precision.
        case: what to do.
        autocast: train with bf16 mixed precision.
    """

    def __init__(self, model: Any, case: Case, autocast: bool) -> None:
        self.model, self.case, self.autocast = model.train(case.trains), case, autocast
        self.optimizer = torch.optim.AdamW(model.parameters(), 1e-5, fused=True) if case.trains else None
        self.take_side(STOCK)

    def take_side(self, side: str) -> None:
        """Set the model up to run as `side` does."""
        self.side = side
        self.model.set_fast(side == OURS)
        vars(self.model).pop("fuse", None)
        if side == PADDED and self.case.model != "pat":
            self.model.fuse = self._fuse_and_pad

    def _fuse_and_pad(self, **inputs: Tensor) -> Fused:
        return pad_to(type(self.model).fuse(self.model, **inputs), _POSITIONS)

    def _as_given(self, batch: Batch) -> Batch:
        batch = {name: values.to(self.model.device) for name, values in batch.items()}
        if self.side != PADDED:
            return batch
        if self.case.model == "pat":
            return batch | {name: _widened(batch[name], width) for name, width in _PAT_WIDTHS.items()}
        return batch | {"labels": _widened(batch["labels"], _LABEL_TOKENS, IGNORED)} if self.case.trains else batch

    def _train(self, batch: Batch, optimizer: torch.optim.Optimizer) -> None:
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self.autocast):
            loss = self.model(**batch).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # waits for a GPU to finish

    def run(self, batch: Batch) -> list[Any]:
        """Return the answers to `batch`, or nothing after training on it."""
        batch = self._as_given(batch)
        if self.optimizer is not None:
            self._train(batch, self.optimizer)
            return []
        if self.case.model == "pat":
            return [prediction.ids for prediction in self.model.predict(**batch)]
        if self.case.model == "trained":
            return [_up_to_end(row, self.model.config.eos_token_id) for row in self.model.generate(**batch).tolist()]
        # Random weights never stop and never copy.
        written = (batch["labels"] != IGNORED).sum(dim=1)
        length = dict.fromkeys(("min_new_tokens", "max_new_tokens"), round(written.float().mean().item()))
        return self.model.generate(**batch, **length, num_beams=self.case.num_beams, drafts=False).tolist()

    def __call__(self, batch: Batch, side: str) -> list[Any]:
        """Call `take_side`, and then `run`."""
        self.take_side(side)
        return self.run(batch)


def load_work(folder: str, case: Case, precision: str, device: str) -> Work:
    """Return the work of `case` for the model in `folder`, in `precision` on `device`."""
    model = AutoModelForVisualQuestionAnswering.from_pretrained(folder)
    place_for_answering(model, device, "float32" if case.trains else precision)
    return Work(model, case, autocast=precision == "bf16")
