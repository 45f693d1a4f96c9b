"""Measure whether a model's links fall inside Vietnamese words.

python scripts/measure_links.py SENTENCES MODEL...

SENTENCES has a sentence a line, with `_` between the syllables of a word. Each is shown as one line of scene text.
"""

from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from viconsformer import Scene
from viconsformer.inference.checkpoints import load_checkpoint

parser = ArgumentParser(description=__doc__)
parser.add_argument("sentences", type=Path)
parser.add_argument("models", nargs="+")
arguments = parser.parse_args()


def links(model, processor, sentence):
    """For each pair of neighbouring syllables, P and whether they are in one word. Marks are no syllables."""
    syllables = [(text, number) for number, word in enumerate(sentence.split()) for text in word.split("_") if text]
    scene = Scene([" ".join(text for text, _ in syllables)], [[0.05, 0.45, 0.95, 0.55]])
    inputs = processor("Tên sách là gì?", scene, return_tensors="pt")
    with torch.inference_mode():
        last_block = model.fuse(**inputs).intermediates[-1]  # the module comes before the encoder, which need not run
    strengths = last_block.constituents[0].diagonal(1).tolist()
    for (before, after), strength in zip(pairwise(inputs["scene_word_ids"][0].tolist()), strengths, strict=True):
        (first, first_word), (second, second_word) = syllables[before], syllables[after]
        # The first and last tokens have one neighbour, and give it everything whatever it is.
        if 0 < before < after < len(syllables) - 1 and first.isalpha() and second.isalpha():
            yield strength, first_word == second_word


sentences = [line for line in arguments.sentences.read_text(encoding="utf-8").splitlines() if line.strip()]
for name in arguments.models:
    model, processor = load_checkpoint(name)
    pair = model, processor.without_text_limit()
    strengths, inside = map(np.array, zip(*(each for text in sentences for each in links(*pair, text)), strict=True))
    within, between = strengths[inside], np.sort(strengths[~inside])
    area = np.mean([np.searchsorted(between, within, side) for side in ("left", "right")]) / len(between)
    strongest = inside[np.argsort(-strengths)[: inside.sum()]].mean()
    print(
        f"{name}: {len(inside)} pairs; mean P {within.mean():.3f} inside words and {between.mean():.3f} between; "
        f"AUC {area:.3f} (chance 0.5); {strongest:.1%} of the strongest links are inside (chance {inside.mean():.1%})"
    )
