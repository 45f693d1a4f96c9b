"""Losses that give the same update however a batch is split over steps and devices."""

from torch import Tensor
from torch.nn.functional import cross_entropy

from ...processing.padding import IGNORED


def summed_cross_entropy(logits: Tensor, labels: Tensor, smoothing: float = 0.0) -> Tensor:
    """Return the sum, in float32, of the losses of (..., classes) `logits` on those `labels` that are not -100."""
    flat = logits.flatten(0, -2).float()
    return cross_entropy(flat, labels.flatten(), ignore_index=IGNORED, reduction="sum", label_smoothing=smoothing)


def per_label(loss: Tensor, labels: Tensor, num_items_in_batch: Tensor | int | None) -> Tensor:
    """Divide a summed `loss` by the labels of the whole update, which `Trainer` counts, or else by these `labels`."""
    count = (labels != IGNORED).sum() if num_items_in_batch is None else num_items_in_batch
    return loss / loss.new_ones(()).mul(count).clamp(min=1)
