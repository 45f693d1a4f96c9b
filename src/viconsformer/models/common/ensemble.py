"""Training several classifiers side by side, as one model. Not in the papers.

The model itself is the first member, and holds the others in `peers`. Its `forward` is written for one member.
"""

from collections.abc import Callable
from copy import copy
from functools import wraps
from inspect import signature
from math import log
from typing import Any, cast

import torch
from torch import Tensor, nn

from .outputs import ClassificationOutput


def build_peers(model: Any) -> nn.ModuleList:
    """Return the other members of the ensemble that the config of `model` asks for. A single model has none."""
    single = copy(model.config)
    single.ensemble_size = 1
    if single.text_config is not None:
        # The first member's pretrained encoder serves them all.
        single.text_config, single.use_token_vectors = None, True
    return nn.ModuleList(type(model)(single) for _ in range(model.config.ensemble_size - 1))


def _mean(values: list[Any]) -> Tensor | None:
    return None if values[0] is None else torch.stack(values).mean(dim=0)


def _averaged(outputs: list[Any]) -> ClassificationOutput:
    log_probs = torch.stack([output.logits for output in outputs]).log_softmax(dim=-1)  # (members, batch, answers)
    return ClassificationOutput(
        # Each member has a loss of its own. One loss on their mean would make them a single large model.
        loss=_mean([output.loss for output in outputs]),
        logits=log_probs.logsumexp(dim=0) - log(len(outputs)),
        region_weights=_mean([output.region_weights for output in outputs]),
        question_weights=_mean([output.question_weights for output in outputs]),
    )


def ensembled[Forward: Callable[..., ClassificationOutput]](forward: Forward) -> Forward:
    """Make one model's `forward` run for each member of its ensemble, and return their mean."""
    _, *names = signature(forward).parameters

    @wraps(forward)
    def forward_of_all(model: Any, *args: Any, **inputs: Any) -> ClassificationOutput:
        if not model.peers:
            return forward(model, *args, **inputs)
        inputs = dict(zip(names, args, strict=False), **inputs)
        if model.backbone is not None:
            inputs["token_vectors"] = model.encode_question(inputs["input_ids"], inputs.get("attention_mask"))
        return _averaged([forward(member, **inputs) for member in model.members])

    return cast(Forward, forward_of_all)
