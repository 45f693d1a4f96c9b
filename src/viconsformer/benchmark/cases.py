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
    "one-drafts": Case("trained", batched=False),
    "batch-drafts": Case("trained"),
    "one-greedy": Case("viconsformer", batched=False),
    "one-beams": Case("viconsformer", batched=False, num_beams=4),
    "batch-greedy": Case("viconsformer"),
    "batch-beams": Case("viconsformer", num_beams=4),
    "training": Case("viconsformer", trains=True),
    "pat-answering": Case("pat"),
    "pat-training": Case("pat", trains=True),
}

# The implementations that are timed alternately, with the same weights and in the same precision.
STOCK = "stock"  # stock transformers, with each batch padded to its longest
PADDED = "padded"  # the same, with the fixed lengths of the papers' authors
OURS = "ours"  # the fast paths
SIDES = (STOCK, PADDED, OURS)

CPU_BATCH_SIZE, GPU_BATCH_SIZE = 8, 32


@dataclass(frozen=True)
class Settings:
    """The options of `viconsformer benchmark`. Without `precisions`, it takes all that suit the device."""

    cases: tuple[str, ...] = tuple(CASES)
    precisions: tuple[str, ...] = ()
    rounds: int = 3
    batch_size: int = CPU_BATCH_SIZE
    regions: int | None = None
    answer_tokens: int | None = None
    model: str = "starter"
    data: str | None = None
    device: str = "cpu"
    threads: int = 1
    tiny: bool = False
    memory: bool = True
    padded: bool = True
