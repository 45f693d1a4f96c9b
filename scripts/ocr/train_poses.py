"""Train the classifier that tells upright lines from flipped ones on cached features, and export it to ONNX."""

import argparse
import random
from functools import partial
from pathlib import Path

import torch
from feature_cache import CachedLine, read_shards
from fitting import fit, make_batches, sample_frames, stacked
from head import PoseClassifier
from network_files import save_network

from viconsformer.extractors.ocr.networks import WEIGHTS
from viconsformer.extractors.ocr.poses import Pose

_HELD_OUT_LINES = 1000


def pose_loss(classifier: PoseClassifier, batch: list[CachedLine]) -> torch.Tensor:
    return torch.nn.functional.nll_loss(classifier(stacked(batch)), torch.tensor([line.pose for line in batch]))


@torch.no_grad()
def right_shares(classifier: PoseClassifier, lines: list[CachedLine]) -> str:
    right: dict[Pose, list[bool]] = {pose: [] for pose in Pose}
    for line in lines:
        right[line.pose].append(classifier(stacked([line])).argmax().item() == line.pose)
    return ", ".join(f"{pose.name.lower()} {sum(each)}/{len(each)}" for pose, each in right.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="the output of cache_rendered_lines.py and cache_real_lines.py")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--output", type=Path, default=WEIGHTS / "poses.onnx")
    arguments = parser.parse_args()

    torch.manual_seed(0)
    rng = random.Random(0)
    lines = read_shards(arguments.cache)
    lines, held_out = lines[:-_HELD_OUT_LINES], lines[-_HELD_OUT_LINES:]
    upright = [line for line in lines if line.pose == Pose.UPRIGHT]
    flipped = [line for line in lines if line.pose != Pose.UPRIGHT]
    classifier = PoseClassifier(sample_frames(lines, rng))
    # Each epoch has every flipped line, and as many upright ones.
    epochs = [make_batches(flipped + rng.sample(upright, len(flipped)), 1500, rng) for _ in range(arguments.epochs)]
    for progress in fit(classifier, partial(pose_loss, classifier), epochs, learning_rate=4e-3):
        print(f"{progress}; {right_shares(classifier, held_out)}", flush=True)
    save_network(classifier, arguments.output, outputs=["log_probs"])


if __name__ == "__main__":
    main()
