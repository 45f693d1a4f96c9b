"""Words that know the fields that they belong to.

`ĐT: «phone 0900 000 000»` marks a field. Fields nest, and may run over several lines. In `«price# 20k»` the `#` counts
the prices, so that the third of them is named `price:3` and goes with `item:3`. A field inside a counted one
takes its number: the `district` in `address:2` is `district:2`.
"""

import re
from collections import Counter
from typing import NamedTuple

_TOKEN = re.compile(r"«\S+ |»|\s+|[^«»\s]+")


class MarkedWord(NamedTuple):
    """One word of a board.

    Args:
        text: its spelling.
        fields: the names of the fields that it is part of.
    """

    text: str
    fields: tuple[str, ...]


class MarkupReader:
    """Reads one board's texts in turn."""

    def __init__(self) -> None:
        self._open: tuple[str, ...] = ()
        self._counts: Counter[str] = Counter()

    def read(self, text: str) -> list[MarkedWord]:
        """Read the next text.

        Args:
            text: with its markup. A field that it leaves open goes on into the next text.

        Returns:
            Its words.
        """
        words: list[MarkedWord] = []
        after_space = True
        for token in _TOKEN.findall(text):
            if token[0] == "«":
                self._open += (self._name(token[1:-1]),)
            elif token == "»":
                self._open = self._open[:-1]
            elif token.isspace():
                after_space = True
            elif after_space:
                words.append(MarkedWord(token, self._open))
                after_space = False
            else:
                start, fields = words[-1]
                words[-1] = MarkedWord(start + token, tuple(dict.fromkeys(fields + self._open)))
        return words

    def _name(self, tag: str) -> str:
        if tag.endswith("#"):
            self._counts[tag] += 1
            return f"{tag[:-1]}:{self._counts[tag]}"
        _, colon, number = self._open[-1].partition(":") if self._open else ("", "", "")
        return tag + colon + number
