"""Names that a list does not have, though they look as if it might."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache

from ...core.text import strip_accents

_ONE_WORD_AWAY_SHARE = 0.7
_LETTERS_OR_NUMBER = re.compile(r"[a-z]+|\d+")
_THOUSANDS = re.compile(r"(?<=\d)[.,]?000(?!\d)")
_TRIES = 20


@lru_cache(maxsize=20_000)
def _terms(text: str) -> frozenset[str]:
    """Words without case or diacritics, which people leave out; and 45 for each of 45k, 45.000 and 45000."""
    return frozenset(_LETTERS_OR_NUMBER.findall(_THOUSANDS.sub(" ", strip_accents(text).lower())))


def _could_mean(name: str, entry: str) -> bool:
    """People shorten a name and spell a number's unit in many ways, so neither makes it another name."""
    terms = _terms(name)
    numbers = {term for term in terms if term.isdigit()}
    return (numbers or terms) <= _terms(entry)


def _differ_in_one_word(first: str, second: str) -> bool:
    return bool(_terms(first) & _terms(second)) and len(_terms(first) - _terms(second)) == 1


def recombined(names: Sequence[str], rng: random.Random) -> list[str]:
    """Make new names from a list's own words, which are the hardest to tell from its entries.

    Args:
        names: such as a menu's dishes.
        rng: the source of randomness.

    Returns:
        Each name of several words, with the first or the last word of another. Some may be on the list.
    """
    long_names = [name.strip(",:;").split() for name in names if " " in name]
    results = []
    for words in long_names:
        other = rng.choice(long_names)
        changed = [other[0], *words[1:]] if rng.random() < 0.3 else [*words[:-1], other[-1]]
        if len(set(changed)) == len(changed):
            results.append(" ".join(changed))
    return results


def unlisted_name(listed: Sequence[str], candidates: Sequence[str], rng: random.Random) -> str | None:
    """Choose a name that is not on a list, most often one that is a single word away from a name that is.

    Args:
        listed: the list's entries, or all the lines that may hold one.
        candidates: names of the same sort, such as other menus' dishes.
        rng: the source of randomness.

    Returns:
        One of `candidates`, or `None` if each that was tried could mean a listed entry.

    Example:
        >>> import random
        >>> unlisted_name(["Phở bò tái", "Trà đá"], ["pho bo", "Trà đá", "Phở gà"], random.Random(0))
        'Phở gà'
    """
    close = []
    if rng.random() < _ONE_WORD_AWAY_SHARE:
        close = [name for name in candidates if any(_differ_in_one_word(name, entry) for entry in listed)]
    for names in (close, candidates):
        for name in rng.sample(names, min(len(names), _TRIES)):
            if not any(_could_mean(name, entry) for entry in listed):
                return name
    return None
