"""Render lines and keep the frozen recogniser's features of them, so that training the head is cheap."""

import argparse
import json
import random
import string
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import corpora
import cv2
import numpy as np
from fonts import Fonts, is_cursive
from rendering import render_line
from snippets import Snippets

from viconsformer.extractors.ocr.alphabet import ALPHABET
from viconsformer.extractors.ocr.backbone import Backbone


def rendered_lines(snippets: Snippets, fonts: Fonts, rng: random.Random) -> Iterator[tuple[str, np.ndarray]]:
    while True:
        text, neighbour = snippets.pick(rng), snippets.pick(rng)
        font, characters = fonts.pick(rng)
        if is_cursive(font):
            text = string.capwords(text)
        if {*text} <= characters & {*ALPHABET} and any(map(str.isalnum, text)):
            yield text, render_line(text, neighbour, font, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpora.add_arguments(parser)
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="folders with a subfolder for each family")
    parser.add_argument("--seeds", type=int, nargs="+", required=True, help="each makes one shard")
    parser.add_argument("--lines", type=int, default=3000, help="in a shard")
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()

    cv2.setNumThreads(1)
    snippets, fonts, backbone = Snippets(corpora.read_corpora(arguments)), Fonts(arguments.fonts), Backbone()
    print(f"{sum(map(len, fonts.families.values()))} fonts of {len(fonts.families)} families", flush=True)
    arguments.output.mkdir(parents=True, exist_ok=True)
    for seed in arguments.seeds:
        lines = rendered_lines(snippets, fonts, random.Random(seed))
        labels = []
        with (arguments.output / f"{seed}.float16").open("wb") as file:
            for text, line in islice(lines, arguments.lines):
                features = backbone(line)
                features.astype(np.float16).tofile(file)
                labels.append((text, len(features)))
        # Written last: a shard without its labels is unfinished, and training skips it.
        (arguments.output / f"{seed}.json").write_text(json.dumps(labels), encoding="utf-8")
        print(f"shard {seed}: {sum(frames for _, frames in labels)} frames", flush=True)


if __name__ == "__main__":
    main()
