"""Text that a caller brings, to widen the built-in word lists."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

_SHARE = 0.75  # of the draws, where the corpus has any text of the sort
_BOARD_MARKUP = re.compile(r"[«»~]|//|&&|;;|::")
_PUBLISHING_HOUSE = re.compile(r"^(nhà xuất bản|nxb)\b\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Corpus:
    """Each list stands in, most of the time, for the grammar rule of the same name.

    Args:
        titles: of books.
        authors: of books.
        publishers: with or without "Nhà xuất bản".
        phrases: a few words each, for slogans, blurbs and notices.
        syllables: from which names are put together.
        menu_items: dishes and drinks, for menus and receipts.
    """

    titles: Sequence[str] = ()
    authors: Sequence[str] = ()
    publishers: Sequence[str] = ()
    phrases: Sequence[str] = ()
    syllables: Sequence[str] = ()
    menu_items: Sequence[str] = ()

    def draw(self, rule: str, rng: random.Random) -> str:
        """Draw one of the caller's texts.

        Args:
            rule: the grammar rule that it would stand in for, such as `title`.
            rng: the source of randomness.

        Returns:
            The text, or "" to leave the rule to the grammar.
        """
        texts = getattr(self, f"{rule}s", ())
        if not len(texts) or rng.random() > _SHARE:
            return ""
        text = _BOARD_MARKUP.sub(" ", rng.choice(texts)).strip()
        if rule == "publisher":
            return _PUBLISHING_HOUSE.sub("", text)
        return text.capitalize() if rule == "syllable" else text
