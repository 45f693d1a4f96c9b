"""Normalised Levenshtein similarity, whose average (ANLS) scores ST-VQA, DocVQA and ReceiptVQA."""

import unicodedata

_THRESHOLD = 0.5  # an answer this far off is a wrong one, and no longer a misreading of the right one


def _edit_distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))  # the distance from what is read of `first` to each prefix of `second`
    for letter in first:
        above, row = row, [row[0] + 1]
        for index, other in enumerate(second):
            row.append(min(above[index] + (letter != other), above[index + 1] + 1, row[index] + 1))
    return row[-1]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def levenshtein_similarity(prediction: str, reference: str) -> float:
    """Compare two answers letter by letter. Case, Unicode composition and runs of spaces do not count.

    Args:
        prediction: an answer.
        reference: the right one.

    Returns:
        1 minus their edit distance over the longer one's length; or 0, if that share is a half or more.
    """
    prediction, reference = _plain(prediction), _plain(reference)
    if prediction == reference:
        return 1.0
    distance = _edit_distance(prediction, reference) / max(len(prediction), len(reference))
    return 1 - distance if distance < _THRESHOLD else 0.0
