"""Cut lines out of training pictures, and cache the frozen recogniser's features of them.

A line's label is its transcription in `labels/fields.jsonl`, where the set has that file, or else the OCR's own sure
reading. Each line is also cached smaller and blurred, which teaches the head more than it knew when it labelled it.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from feature_cache import write_shard
from rendering import photograph

from viconsformer.core.geometry import Orientation
from viconsformer.core.text import strip_accents
from viconsformer.extractors.ocr.alphabet import ALPHABET
from viconsformer.extractors.ocr.backbone import LINE_HEIGHT, Backbone
from viconsformer.extractors.ocr.language_model import LanguageModel
from viconsformer.extractors.ocr.lines import LineReader
from viconsformer.extractors.ocr.networks import WEIGHTS
from viconsformer.extractors.ocr.strips import Strip, flatten
from viconsformer.extractors.pictures import open_picture

_SURE_WORD = 0.85
_MOST_REPEATS, _MOST_FRAMES = 4, 110
_WORD = re.compile(r"[^\W\d_]+")


class RealLine(NamedTuple):
    text: str
    picture: Path
    strip: Strip


def transcribed_lines(fields: Path, pictures: dict[int, Path]) -> Iterator[RealLine]:
    for record in map(json.loads, fields.read_text(encoding="utf-8").splitlines()):
        if record["image_id"] in pictures:
            for text, box in zip(record["texts"], record["boxes"], strict=True):
                if len(box) == 4:
                    corners = np.array(box, dtype=np.float64)
                    strip = Strip(top=corners[[0, 1]], bottom=corners[[3, 2]])
                    yield RealLine(text, pictures[record["image_id"]], strip.widened(0.05, 0.05).lengthened(0.15))


def sure_lines(pictures: list[Path]) -> Iterator[RealLine]:
    reader = LineReader("cpu", threads=1, language=LanguageModel(WEIGHTS / "bigrams.npz"))
    for path in pictures:
        readings, orientation = reader(open_picture(path))
        for reading in readings if orientation == Orientation() else ():
            if reading.characters > 1 and all(word.confidence > _SURE_WORD for word in reading.words):
                yield RealLine(" ".join(word.text for word in reading.words), path, reading.strip)


def with_usual_marks(lines: list[RealLine]) -> list[RealLine]:
    """Give each word the marks that it has most often between the same neighbours. Lines without marks stay so."""

    def words_by_place(text: str) -> list[tuple[tuple[str, ...], str]]:
        words = _WORD.findall(text)
        bare = ["", *map(strip_accents, words), ""]
        return [(tuple(bare[index : index + 3]), word) for index, word in enumerate(words)]

    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for line in lines:
        for place, word in words_by_place(line.text) if not line.text.isascii() else ():
            spellings[place][word] += 1

    def mended(text: str) -> str:
        usual = (spellings[place].most_common(1)[0][0] for place, _ in words_by_place(text))
        return _WORD.sub(lambda _: next(usual), text)

    return [line if line.text.isascii() else line._replace(text=mended(line.text)) for line in lines]


def varied_cuts(lines: list[RealLine], copies: int, rng: random.Random) -> Iterator[tuple[str, np.ndarray]]:
    noise = np.random.default_rng(rng.getrandbits(32))
    by_picture = defaultdict(list)
    for line in lines:
        by_picture[line.picture].append(line)
    for path, own_lines in by_picture.items():
        picture = open_picture(path)
        for text, _, strip in own_lines:
            for copy in range(copies):
                band = strip.widened(rng.uniform(-0.06, 0.14), rng.uniform(-0.08, 0.1))
                frames = max(round(band.natural_frames() * rng.uniform(0.75, 1.1)), round(1.3 * len(text)) + 1)
                cut = flatten(picture, band, frames)
                if copy:
                    scale = min(rng.uniform(0.22, 0.5), band.height / LINE_HEIGHT)
                    cut = photograph(cut.astype(np.float32), rng, noise, scale)
                yield text, cut


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="a training split's question file, beside an images/")
    parser.add_argument("--pictures", type=int, default=70, help="how many of them the OCR labels")
    parser.add_argument("--copies", type=int, default=2, help="of each line")
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()

    cv2.setNumThreads(1)
    rng, folder = random.Random(0), arguments.questions.parent
    images = json.loads(arguments.questions.read_text(encoding="utf-8"))["images"]
    pictures = {image["id"]: folder / "images" / image["filename"] for image in images}
    lines = list(sure_lines(rng.sample(list(pictures.values()), min(arguments.pictures, len(pictures)))))
    if (fields := folder / "labels" / "fields.jsonl").exists():
        lines += transcribed_lines(fields, pictures)

    kept, repeats = [], Counter[str]()
    for line in with_usual_marks(rng.sample(lines, len(lines))):
        repeats[line.text] += 1
        fits = {*line.text} <= {*ALPHABET} and line.strip.natural_frames() <= _MOST_FRAMES
        if fits and repeats[line.text] <= _MOST_REPEATS:
            kept.append(line)
    write_shard(arguments.output / f"real-{folder.name}", varied_cuts(kept, arguments.copies, rng), Backbone(), rng)


if __name__ == "__main__":
    main()
