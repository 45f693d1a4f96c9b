"""What is timed, and the ways of running it."""

from dataclasses import dataclass
from typing import NamedTuple


class Case(NamedTuple):
    """One kind of work to time."""

    model: str  # `viconsformer` and `pat` have random weights; `trained` is a checkpoint
    batched: bool = True
    num_beams: int = 1
    trains: bool = False


CASES = {
    "one-greedy": Case("viconsformer", batched=False),
    "one-drafts": Case("trained", batched=False),
    "one-beams": Case("viconsformer", batched=False, num_beams=4),
    "batch-greedy": Case("viconsformer"),
    "batch-beams": Case("viconsformer", num_beams=4),
    "training": Case("viconsformer", trains=True),
    "pat-answering": Case("pat"),
    "pat-training": Case("pat", trains=True),
}


class Side(NamedTuple):
    """One of the implementations that are timed alternately."""

    name: str  # `baseline` pads to fixed lengths, `stock` to the batch's longest, and `ours` takes the fast paths
    precision: str = "float32"


BASELINE = Side("baseline")


@dataclass(frozen=True)
class Settings:
    """The options of `viconsformer benchmark`."""

    cases: tuple[str, ...] = tuple(CASES)
    rounds: int = 3
    batch_size: int = 8
    regions: int | None = None
    answer_tokens: int | None = None
    model: str = "starter"
    data: str | None = None
    device: str = "cpu"
    threads: int = 1
    tiny: bool = False
    memory: bool = True
