"""The frozen recogniser's features of training lines, kept on disk so that training the head is cheap."""

import json
import random
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from viconsformer.extractors.ocr.backbone import LATE_SHAPE, MIDDLE_SHAPE, STATE_SIZE, Backbone
from viconsformer.extractors.ocr.poses import Pose

PART_SIZES = (MIDDLE_SHAPE[0] * MIDDLE_SHAPE[1], LATE_SHAPE[0] * LATE_SHAPE[1], STATE_SIZE)
_POSE_SHARES = (0.93, 0.03, 0.02, 0.02)
_LINES_FOR_STEPS = 100


class CachedLine(NamedTuple):
    text: str
    pose: Pose
    levels: np.ndarray  # (frames, features) in int8, which halves the disk and the memory that training needs
    steps: np.ndarray  # (features,), the value of one level


def write_shard(path: Path, lines: Iterable[tuple[str, np.ndarray]], backbone: Backbone, rng: random.Random) -> None:
    """Keep the features of `lines`, a few of them flipped so that the head learns to tell."""
    labels, features = [], []
    for text, line in lines:
        pose = rng.choices(list(Pose), _POSE_SHARES)[0]
        line = line[:: -1 if pose.hangs_down else 1, :: -1 if pose.runs_backwards else 1]
        features.append(backbone(np.ascontiguousarray(line)))
        labels.append((text, pose, len(features[-1])))
    steps = 1.2 * np.abs(np.concatenate(features[:: 1 + len(features) // _LINES_FOR_STEPS])).max(axis=0) / 127 + 1e-6
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".int8").open("wb") as file:
        for values in features:
            (values / steps).round().clip(-127, 127).astype(np.int8).tofile(file)
    # Written last: a shard without its labels is unfinished, and training skips it.
    path.with_suffix(".json").write_text(json.dumps({"steps": steps.tolist(), "lines": labels}), encoding="utf-8")
    print(f"shard {path.name}: {len(labels)} lines, {sum(map(len, features))} frames", flush=True)


def read_shards(folder: Path) -> list[CachedLine]:
    lines = []
    for path in sorted(folder.glob("*.json")):
        labels = json.loads(path.read_text(encoding="utf-8"))
        steps = np.array(labels["steps"], dtype=np.float32)
        levels = np.asarray(np.memmap(path.with_suffix(".int8"), np.int8, "r")).reshape(-1, sum(PART_SIZES))
        start = 0
        for text, pose, frames in labels["lines"]:
            lines.append(CachedLine(text, Pose(pose), levels[start : start + frames], steps))
            start += frames
    return lines
