"""Varying a picture that is only a run of words, so that a few thousand questions cannot be learnt by heart."""

import string
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from misreading import misspelt

from viconsformer.core.alignment import align
from viconsformer.data.synthetic import Asked
from viconsformer.processing.layout import bare

_COMMON_WORDS = 600
_RENAMED_SHARE = 0.6  # of the rare words
_LONGEST_RUN = 9
_KEPT_AROUND_ANSWER = 3  # words on each side


def cased_like(word: str, model: str) -> str:
    """Return `word` in the letter case of `model`."""
    if model.isupper():
        return word.upper()
    return word.capitalize() if model.istitle() else word


def as_printed(words: Sequence[str], rng: Random) -> list[str]:
    """Return the words of a sentence as an OCR would read them from a sign."""
    recase = rng.choice((str.upper, str.upper, str.upper, str.capitalize, str))
    error_rate = rng.choice((0, 0.1, 0.3))
    return [misspelt(word, rng) if rng.random() < error_rate else word for word in map(recase, words)]


def run_of(words: Sequence[str], rng: Random) -> list[str]:
    """Return a few of `words` that follow each other."""
    start = rng.randrange(len(words))
    return list(words[start : start + rng.randint(2, _LONGEST_RUN)])


def with_run(words: Sequence[str], run: Sequence[str], answers: Iterable[str], rng: Random) -> list[str]:
    """Insert a `run` at either end of `words`, or where their case changes, but not beside one of the `answers`."""
    taken = _near_answers(words, answers)
    places = [at for at in range(1, len(words)) if words[at].isupper() != words[at - 1].isupper() and at not in taken]
    at = rng.choice([0, len(words), *places])
    return [*words[:at], *run, *words[at:]]


def without_a_run(words: Sequence[str], asked: Sequence[Asked], rng: Random) -> list[str]:
    """Drop a few words that are far from the answers, and that no question quotes."""
    needed = _near_answers(words, (each.answer for each in asked))
    quoted = {bare(word) for each in asked for word in each.question.split()}
    start = rng.randrange(len(words))
    dropped = range(start, start + rng.randint(1, _LONGEST_RUN))
    return [word for at, word in enumerate(words) if at not in dropped or at in needed or bare(word) in quoted]


def _near_answers(words: Sequence[str], answers: Iterable[str]) -> set[int]:
    places = [at for answer in answers for at in align(answer.split(), words) if at >= 0]
    return {at + offset for at in places for offset in range(-_KEPT_AROUND_ANSWER, _KEPT_AROUND_ANSWER + 1)}


class Renamer:
    """Replaces names and figures, in the same way in a picture, its questions and their answers.

    Args:
        sentences: from which it learns which words are common. The others are taken for names.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        counts = Counter(word for sentence in sentences for word in sentence.split() if word.isalpha())
        by_count = [word for word, _ in counts.most_common()]
        self._common = {bare(word) for word in by_count[:_COMMON_WORDS]}
        self._names = by_count[_COMMON_WORDS:] or by_count

    def rename(self, words: Sequence[str], asked: Sequence[Asked], rng: Random) -> tuple[list[str], list[Asked]]:
        """Return a picture's `words` and its questions, with other names and figures."""
        rare = dict.fromkeys(bare(word) for word in words if word.isalpha() and bare(word) not in self._common)
        new_names = {name: rng.choice(self._names) for name in rare if rng.random() < _RENAMED_SHARE}
        # Dates, years and phone numbers are known by their low digits, which stay.
        digits = string.digits[3:]
        exchange = str.maketrans(digits, "".join(rng.sample(digits, len(digits))))

        def renamed(word: str) -> str:
            name = new_names.get(bare(word))
            return cased_like(name, word) if name else word.translate(exchange)

        def rewritten(text: str) -> str:
            return " ".join(map(renamed, text.split()))

        new_asked = [Asked(rewritten(question), rewritten(answer), kind) for question, answer, kind in asked]
        return list(map(renamed, words)), new_asked
