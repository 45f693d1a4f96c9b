"""Finding a label in what the OCR read, since the model can answer only with that."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from viconsformer import Scene
from viconsformer.core.scene import Word
from viconsformer.processing.layout import bare

_LONGEST_RUN = 1.5  # times the label's letters


def find_figure(scene: Scene, spellings: Sequence[str]) -> str | None:
    """Find a price, a date or a time, which must be read exactly.

    Args:
        scene: as it was read.
        spellings: the accepted ones, such as `25.000`, `25k` and `25`.

    Returns:
        The longest that the scene has, in the scene's case. It may be part of a word, but not of another figure.
    """
    for spelling in sorted(spellings, key=len, reverse=True):
        pattern = rf"(?<!\d)(?<!\d[.,/:]){re.escape(spelling)}(?![.,/:]?\d)(?![^\W\d])"
        for line in scene.lines:
            if found := re.search(pattern, line.text, re.IGNORECASE):
                return found[0]
    return None


def _share_in_label(words: Sequence[Word], label: str) -> float:
    letters = bare(" ".join(word.text for word in words))
    blocks = SequenceMatcher(None, letters, label, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1) / max(len(letters), 1)


def find_words(scene: Scene, label: str, min_similarity: float) -> str | None:
    """Find a name or an address, which may be misread.

    Args:
        scene: as it was read.
        label: what the picture really says.
        min_similarity: of the letters, without case and diacritics, from 0 to 1.

    Returns:
        The most similar run of words, less any line in it that is no part of the label; or `None`.
    """
    wanted = bare(label)
    keys = [bare(word.text) for word in scene.words]
    matcher = SequenceMatcher(None, b=wanted, autojunk=False)
    best_run: Sequence[Word] = ()
    best_similarity = min_similarity
    for start in range(len(keys)):
        letters = ""
        for end in range(start, len(keys)):
            letters += keys[end]
            if not letters or len(letters) > _LONGEST_RUN * len(wanted):
                break
            matcher.set_seq1(letters)
            # The first two are cheap upper bounds of the third.
            ratios = (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
            if all(ratio() > best_similarity for ratio in ratios):
                best_run, best_similarity = scene.words[start : end + 1], matcher.ratio()

    # A logo beside an address is read between the address's lines.
    lines = [list(words) for _, words in groupby(best_run, key=lambda word: word.line)]
    kept = [word.text for line in lines if _share_in_label(line, wanted) >= 0.5 for word in line]
    return " ".join(kept) or None
