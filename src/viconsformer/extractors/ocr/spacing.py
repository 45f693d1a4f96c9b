"""Mending the gaps in a line that was read: dot leaders part it, and a number has no space inside."""

import re
from collections.abc import Iterator

from .search import ReadWord

_LEADER = re.compile(
    r"""
    \s*(?:[._]\s?){4,}[\s.,_]*    # a long run, anywhere
    | \s*\.{2,}\s*(?=\d)          # a short run, before a price
    | ^[\s.]+(?=\d)               # what is left of one where the detector cut the line
    | (?<!\.)\s*\.\.$
    """,
    re.VERBOSE,
)
_SPACE_IN_NUMBER = re.compile(
    r"""
    (?<=\d[-/])\ (?=\d) | (?<=\d)\ (?=[-/]\d)                   # 553- 555, but not 553 - 555
    | (?<=\d[.,])\ (?=[05]00(?!\d)) | (?<=\d)\ (?=[.,]\d{3}(?!\d))  # 25. 000, but not a list such as 25, 26
    | (?<=\b\d\d:)\ (?=[0-5]\d(?![\d\ .,/])) | (?<=\d)\ (?=:[0-5]\d\b(?![.,]))  # 17: 30
    """,
    re.VERBOSE,
)


def _words(text: str, frames: list[int], confidences: list[float], start: int, end: int) -> Iterator[ReadWord]:
    inside = {match.start() for match in _SPACE_IN_NUMBER.finditer(text, start, end)}
    word: list[int] = []
    for index in range(start, end + 1):
        if index < end and text[index] != " ":
            word.append(index)
        elif word and index not in inside:
            yield ReadWord(
                text="".join(text[at] for at in word),
                frames=[frames[at] for at in word],
                confidence=min(confidences[at] for at in word),
            )
            word = []


def split_at_leaders(words: list[ReadWord]) -> list[list[ReadWord]]:
    """The parts of a line between its dot leaders, with each number as one word."""
    text = " ".join(word.text for word in words)
    frames = [frame for word in words for frame in (*word.frames, -1)]
    confidences = [word.confidence for word in words for _ in range(len(word.text) + 1)]
    borders = [0, *(border for match in _LEADER.finditer(text) for border in match.span()), len(text)]
    parts = (list(_words(text, frames, confidences, *span)) for span in zip(borders[::2], borders[1::2], strict=True))
    return [part for part in parts if part]
