"""The training loop that the head and the pose classifier share."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import torch
from feature_cache import PART_SIZES, CachedLine
from pytorch_optimizer import SOAP

_WARM_UP_STEPS = 30


def make_batches(lines: list[CachedLine], frames: int, rng: random.Random) -> list[list[CachedLine]]:
    """Batches of lines of nearly one length, each of about `frames` frames."""
    by_length = defaultdict(list)
    for line in rng.sample(lines, len(lines)):
        by_length[len(line.levels)].append(line)
    batches: list[list[CachedLine]] = [[]]
    for length in sorted(by_length):
        for line in by_length[length]:
            if len(batches[-1]) * length >= frames:
                batches.append([])
            batches[-1].append(line)
    return rng.sample(batches, len(batches))


def stacked(batch: list[CachedLine]) -> torch.Tensor:
    features = np.empty((len(batch), len(batch[-1].levels), sum(PART_SIZES)), dtype=np.float32)
    for row, line in zip(features, batch, strict=True):
        frames = len(line.levels)
        np.multiply(line.levels, line.steps, out=row[:frames])
        row[frames:] = row[frames - 1]
    return torch.from_numpy(features)


def sample_frames(lines: list[CachedLine], rng: random.Random) -> torch.Tensor:
    """(frames, features) of some lines, to set the scale of a network's inputs."""
    return torch.cat([stacked([line])[0] for line in rng.sample(lines, 500)])


def fit(
    network: torch.nn.Module,
    loss_of: Callable[[list[CachedLine]], torch.Tensor],
    epochs: list[list[list[CachedLine]]],
    learning_rate: float,
) -> Iterator[str]:
    """Train on each epoch's batches, and after each epoch give a line about it, with `network` in eval mode."""
    torch.set_flush_denormal(True)  # tiny probabilities otherwise slow the CPU several times over
    steps = sum(map(len, epochs))
    optimizer = SOAP(
        network.parameters(), learning_rate, weight_decay=0.05, precondition_frequency=40, max_precondition_dim=400
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
    )
    start = time.process_time()
    for epoch, batches in enumerate(epochs, 1):
        network.train()
        total = 0.0
        for batch in batches:
            loss = loss_of(batch)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            total += loss.item() / len(batches)
        network.eval()
        yield f"epoch {epoch}: loss {total:.4f}, {time.process_time() - start:.0f} s"
