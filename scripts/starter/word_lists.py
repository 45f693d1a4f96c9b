"""Real titles, names, phrases and dishes, to widen the synthetic scenes' own."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from dev_sets import HeldOut

from viconsformer.data.synthetic import Corpus

_PHRASES_FROM_A_SENTENCE = 10


def read_books(path: Path, held_out: HeldOut) -> list[dict[str, str]]:
    """Read a CSV of titles, authors and publishers, less the books whose titles are `held_out`."""
    with path.open(encoding="utf-8", newline="") as file:
        return [book for book in csv.DictReader(file) if _main_title(book["title"]) not in held_out]


def _main_title(listing: str) -> str:
    return re.split(r" \(| - ", listing.removeprefix("Sách "))[0]


def _phrases(sentences: Sequence[str], rng: Random) -> list[str]:
    phrases = []
    for sentence in sentences:
        words = sentence.replace("_", " ").split()
        for _ in range(_PHRASES_FROM_A_SENTENCE):
            start = rng.randrange(len(words))
            phrase = words[start : start + rng.randint(3, 8)]
            if all(word.isalpha() for word in phrase):
                phrases.append(" ".join(phrase))
    return phrases


def make_corpus(books: list[dict[str, str]], sentences: Sequence[str], dishes: Sequence[str], rng: Random) -> Corpus:
    """Keep the texts that would fit on a cover, a sign or a menu."""
    phrases = _phrases(sentences, rng)
    titles = [_main_title(book["title"]) for book in books]
    return Corpus(
        titles=[title for title in titles if 0 < len(title.split()) < 14],
        authors=sorted({book["author"] for book in books if 1 < len(book["author"].split()) < 5}),
        publishers=[book["publisher"] for book in books if book["publisher"].lower().startswith(("nhà xuất", "nxb"))],
        phrases=phrases,
        syllables=sorted({word.lower() for phrase in phrases for word in phrase.split()}),
        menu_items=[dish.capitalize() for dish in dishes],
    )


def foreign_titles(books: list[dict[str, str]]) -> list[str]:
    """Return the parts of the listings that are in plain ASCII, as a translated book's first title is."""
    parts = {part.strip() for book in books for part in re.split(r" - |[():]", book["title"])}
    return sorted(part for part in parts if re.fullmatch(r"[A-Za-z' ]{9,40}", part) and " " in part)
