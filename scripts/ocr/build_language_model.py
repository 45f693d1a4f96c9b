"""Estimate the OCR's syllable bigram model, with Kneser-Ney smoothing."""

import argparse
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import corpora
import numpy as np

from viconsformer.core.text import normalize
from viconsformer.extractors.ocr.language_model import is_syllable
from viconsformer.extractors.ocr.networks import WEIGHTS

_DISCOUNT = 0.8
_DAMPING = 0.7  # corpora repeat their stock phrases far more than signs do


def count_pairs(phrases: list[str]) -> Counter[tuple[str, str]]:
    """Count neighbouring words. The empty word stands before each phrase and after figures and punctuation."""
    pairs: Counter[tuple[str, str]] = Counter()
    for phrase in phrases:
        for run in re.split(r"[^\w ]|\d", normalize(phrase)):
            pairs.update(pairwise(["", *run.split()]))
    return pairs


def _rounded_log(probabilities: np.ndarray) -> np.ndarray:
    """Few distinct values compress well."""
    return (np.round(8 * np.log(probabilities)) / 8).astype(np.float16)


def estimate(texts: list[list[str]]) -> dict[str, np.ndarray]:
    counts: dict[tuple[str, str], float] = {}
    for phrases in texts:
        for pair, count in count_pairs(phrases).items():
            counts[pair] = counts.get(pair, 0) + count**_DAMPING
    contexts = Counter(word for _, word in counts)
    # An accented word that is no syllable is nearly always a typing error.
    words = ["", *sorted(word for word, n in contexts.items() if word.isascii() or is_syllable(word) or n > 2)]
    ids = {word: index for index, word in enumerate(words)}
    kept = sorted((ids[a], ids[b], count) for (a, b), count in counts.items() if a in ids and b in ids)
    first, second, weight = map(np.array, zip(*kept, strict=True))
    totals = np.bincount(first, weight, len(words)) + 1
    unigram = np.bincount(second, minlength=len(words)) / len(second) + 1e-9
    backoff = (_DISCOUNT * np.bincount(first, minlength=len(words)) + 1) / totals
    bigram = (weight - _DISCOUNT) / totals[first] + backoff[first] * unigram[second]
    return {
        "words": np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        "unigram": _rounded_log(unigram),
        "backoff": _rounded_log(backoff),
        "follower_counts": np.bincount(first, minlength=len(words)).astype(np.int32),
        "followers": second.astype(np.min_scalar_type(len(words))),
        "bigram": _rounded_log(bigram),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpora.add_arguments(parser)
    parser.add_argument("--output", type=Path, default=WEIGHTS / "bigrams.npz")
    arguments = parser.parse_args()
    model = estimate(corpora.read_corpora(arguments))
    np.savez_compressed(arguments.output, allow_pickle=False, **model)
    print(f"{len(model['unigram'])} words, {len(model['bigram'])} pairs")


if __name__ == "__main__":
    main()
