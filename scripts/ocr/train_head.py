"""Train the Vietnamese head on cached features, and export it to ONNX."""

import argparse
import json
import random
import time
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from head import PART_SIZES, Head

from viconsformer.extractors.ocr.alphabet import ALPHABET, BLANK
from viconsformer.extractors.ocr.networks import WEIGHTS

Line = tuple[str, np.ndarray]
_HELD_OUT_LINES = 600


def read_cache(folder: Path) -> list[Line]:
    lines = []
    for labels in sorted(folder.glob("*.json")):
        features = np.memmap(labels.with_suffix(".float16"), np.float16, "r").reshape(-1, sum(PART_SIZES))
        start = 0
        for text, frames in json.loads(labels.read_text(encoding="utf-8")):
            lines.append((text, features[start : start + frames]))
            start += frames
    return lines


def make_batches(lines: list[Line], frames: int, rng: random.Random) -> list[list[Line]]:
    """Batches of lines of nearly one length, each of about `frames` frames."""
    by_length = defaultdict(list)
    for line in rng.sample(lines, len(lines)):
        by_length[len(line[1])].append(line)
    batches: list[list[Line]] = [[]]
    for length in sorted(by_length):
        for line in by_length[length]:
            if len(batches[-1]) * length >= frames:
                batches.append([])
            batches[-1].append(line)
    return rng.sample(batches, len(batches))


def _stacked(batch: list[Line]) -> torch.Tensor:
    features = np.empty((len(batch), len(batch[-1][1]), sum(PART_SIZES)), dtype=np.float16)
    for row, (_, line) in zip(features, batch, strict=True):
        row[: len(line)], row[len(line) :] = line, line[-1]
    return torch.from_numpy(features)


def ctc_loss(head: Head, batch: list[Line]) -> torch.Tensor:
    targets = torch.tensor([ALPHABET.index(character) for text, _ in batch for character in text])
    frames, letters = torch.tensor([(len(line), len(text)) for text, line in batch]).T.contiguous()
    log_probs = head(_stacked(batch))[0].transpose(0, 1)
    return torch.nn.functional.ctc_loss(log_probs, targets, frames, letters, BLANK, "sum", True) / len(targets)


@torch.no_grad()
def exact_share(head: Head, lines: list[Line]) -> float:
    """The share of lines that greedy decoding reads exactly, case aside."""
    right = 0
    for line in lines:
        best = head(_stacked([line]))[0][0].argmax(-1).tolist()
        right += "".join(ALPHABET[index] for index, _ in groupby(best) if index != BLANK).lower() == line[0].lower()
    return right / len(lines)


def export(head: Head, path: Path) -> None:
    torch.onnx.export(
        head.eval(),
        (torch.zeros(1, 9, sum(PART_SIZES)),),
        path,
        input_names=["features"],
        output_names=["log_probs", "states"],
        dynamic_axes={name: {1: "frames"} for name in ("features", "log_probs", "states")},
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="the output of cache_features.py")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--batch-frames", type=int, default=1200)
    parser.add_argument("--learning-rate", type=float, default=2e-3)
    parser.add_argument("--output", type=Path, default=WEIGHTS / "head.onnx")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # tiny probabilities otherwise slow the CPU several times over
    rng = random.Random(0)
    lines = read_cache(arguments.cache)
    held_out, lines = lines[:_HELD_OUT_LINES], lines[_HELD_OUT_LINES:]
    head = Head(torch.from_numpy(np.concatenate([line for _, line in lines[:500]])).float())
    epochs = [make_batches(lines, arguments.batch_frames, rng) for _ in range(arguments.epochs)]
    steps = sum(map(len, epochs))
    optimizer = torch.optim.AdamW(
        head.parameters(), arguments.learning_rate, betas=(0.9, 0.98), weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 60, 1 - step / steps))
    start = time.perf_counter()
    for epoch, batches in enumerate(epochs, 1):
        head.train()
        total = 0.0
        for batch in batches:
            loss = ctc_loss(head, batch)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            total += loss.item() / len(batches)
        exact, seconds = exact_share(head.eval(), held_out), time.perf_counter() - start
        print(f"epoch {epoch}: loss {total:.4f}, held-out lines exact {exact:.1%}, {seconds:.0f} s", flush=True)
        export(head, arguments.output)


if __name__ == "__main__":
    main()
