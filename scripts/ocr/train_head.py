"""Train the Vietnamese head on cached features, and export it to ONNX."""

import argparse
import random
from functools import partial
from itertools import groupby
from pathlib import Path

import torch
from feature_cache import CachedLine, read_shards
from fitting import fit, make_batches, sample_frames, stacked
from head import Head
from network_files import load_weights, save_network

from viconsformer.extractors.ocr.alphabet import ALPHABET, BLANK
from viconsformer.extractors.ocr.networks import WEIGHTS
from viconsformer.extractors.ocr.poses import Pose

_HELD_OUT_LINES = 900


def ctc_loss(head: Head, batch: list[CachedLine]) -> torch.Tensor:
    targets = torch.tensor([ALPHABET.index(character) for line in batch for character in line.text])
    frames, letters = torch.tensor([(len(line.levels), len(line.text)) for line in batch]).T.contiguous()
    log_probs = head(stacked(batch))[0].transpose(0, 1)
    return torch.nn.functional.ctc_loss(log_probs, targets, frames, letters, BLANK, "sum", True) / len(targets)


@torch.no_grad()
def exact_share(head: Head, lines: list[CachedLine]) -> float:
    """The share of lines that greedy decoding reads exactly, case aside."""
    right = 0
    for line in lines:
        best = head(stacked([line]))[0][0].argmax(-1).tolist()
        right += "".join(ALPHABET[index] for index, _ in groupby(best) if index != BLANK).lower() == line.text.lower()
    return right / len(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="the output of cache_rendered_lines.py and cache_real_lines.py")
    parser.add_argument("--start-from", type=Path, help="a saved head")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-frames", type=int, default=3000)
    parser.add_argument("--learning-rate", type=float, default=1.5e-3)
    parser.add_argument("--output", type=Path, default=WEIGHTS / "head.onnx")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    rng = random.Random(0)
    lines = [line for line in read_shards(arguments.cache) if line.pose == Pose.UPRIGHT]
    lines, held_out = lines[:-_HELD_OUT_LINES], lines[-_HELD_OUT_LINES:]
    head = Head(sample_frames(lines, rng))
    if arguments.start_from:
        load_weights(head, arguments.start_from)
    print(f"{len(lines)} lines; held-out lines exact at the start {exact_share(head.eval(), held_out):.1%}", flush=True)
    epochs = [make_batches(lines, arguments.batch_frames, rng) for _ in range(arguments.epochs)]
    for progress in fit(head, partial(ctc_loss, head), epochs, arguments.learning_rate):
        print(f"{progress}, held-out lines exact {exact_share(head, held_out):.1%}", flush=True)
        save_network(head, arguments.output, outputs=["log_probs", "states"])


if __name__ == "__main__":
    main()
