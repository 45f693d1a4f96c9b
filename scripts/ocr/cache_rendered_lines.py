"""Render lines of text, and cache the frozen recogniser's features of them."""

import argparse
import random
import string
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import corpora
import cv2
import numpy as np
from feature_cache import write_shard
from fonts import Fonts, is_cursive
from rendering import render_line
from snippets import Snippets

from viconsformer.extractors.ocr.alphabet import ALPHABET
from viconsformer.extractors.ocr.backbone import Backbone

_RECEIPT_SHARE = 0.14


def rendered_lines(snippets: Snippets, fonts: Fonts, rng: random.Random) -> Iterator[tuple[str, np.ndarray]]:
    while True:
        receipt = rng.random() < _RECEIPT_SHARE
        text, neighbour = snippets.pick(rng, receipt), snippets.pick(rng, receipt)
        font, characters = fonts.pick(rng, receipt)
        if is_cursive(font):
            text = string.capwords(text)
        if {*text} <= characters & {*ALPHABET} and any(map(str.isalnum, text)):
            yield text, render_line(text, neighbour, font, rng, receipt)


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
    for seed in arguments.seeds:
        rng = random.Random(seed)
        lines = list(islice(rendered_lines(snippets, fonts, rng), arguments.lines))
        write_shard(arguments.output / f"rendered-{seed}", lines, backbone, rng)


if __name__ == "__main__":
    main()
