"""Whether a wrong answer is the OCR's error or the model's, and the best answer that the OCR allows."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, Self

from ..core.scene import Scene
from ..core.text import normalize, strip_accents
from .anls import levenshtein_similarity
from .scores import fair_form, question_scores

_PIECE = re.compile(r"\d+|[^\W\d]+|\S")
_WORDS_CACHED = 20_000
_MOST_PIECES = 12  # in a part of a word; a date with its time has 11


class Cause(Enum):
    """Why an answer is wrong. Each value is the cause's name in the report."""

    MISREAD_DIACRITICS = "The OCR misread diacritics"
    MISREAD_SPACES = "The OCR misread spaces or punctuation"
    MISREAD_LETTERS = "The OCR misread letters or digits"
    NOT_READ = "The reference is not in the OCR's text"
    DECLINED = "The model declined to answer"
    NOT_DECLINED = "The model should have declined"
    MISSPELT = "The model misspelt the answer"
    WRONG_EXTENT = "The model gave too many or too few words"
    WRONG_WORDS = "The model chose the wrong words"


class Source(Enum):
    """What has to be improved to remove an error. Each value is its name in the report."""

    OCR = "The OCR"
    MODEL = "The model"
    EITHER = "The OCR or the model"


def source_of(cause: Cause, model_copies: bool) -> Source:
    """Tell whose error a `cause` is. A reference that the OCR lacks stops only a model that copies its answers."""
    if cause is Cause.NOT_READ:
        return Source.OCR if model_copies else Source.EITHER
    is_misreading = cause in (Cause.MISREAD_DIACRITICS, Cause.MISREAD_SPACES, Cause.MISREAD_LETTERS)
    return Source.OCR if is_misreading else Source.MODEL


@lru_cache(_WORDS_CACHED)
def parts_of(word: str) -> frozenset[str]:
    """Return what a model can copy from `word`, in the fair form: "ĐT:0912" gives "đt", "0912" and "đt0912"."""
    pieces = _PIECE.findall(normalize(word))
    parts = {fair_form(word)}
    if len(pieces) > 1:
        for start in range(len(pieces)):
            ends = range(start + 1, min(start + _MOST_PIECES, len(pieces)) + 1)
            parts.update(fair_form("".join(pieces[start:end])) for end in ends)
    return frozenset(parts - {""})


def words_of(scene: Scene) -> set[str]:
    """Return the words, and the parts of words, that a model can copy from any page of `scene`."""
    words = {word for page in scene.pages for text in page.texts for word in text.split()}
    return {part for word in words for part in parts_of(word)}


class OcrText(NamedTuple):
    """What an OCR read in one picture, in the fair form."""

    words: set[str]  # from `words_of`
    running: str  # the whole text in reading order, with the OCR's own spaces

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Collect the text of every page of `scene`."""
        return cls(words_of(scene), fair_form(" ".join(line.text for page in scene.pages for line in page.lines)))


def is_in_ocr(references: Sequence[str], words: set[str]) -> bool:
    """Tell whether an answer could be copied from its picture.

    Args:
        references: the right answers.
        words: the picture's, from `words_of`.

    Returns:
        Whether the picture has every word of some reference, in any order.
    """
    return any(words.issuperset(fair_form(reference).split()) for reference in references)


def best_choice(prediction: str, references: Sequence[str], words: set[str]) -> str:
    """Give the answer of a model that always chooses well, but cannot correct the OCR.

    Args:
        prediction: the real model's answer, which is kept if no choice beats it.
        references: the right answers.
        words: the picture's, from `words_of`.

    Returns:
        Those words of a reference that the picture has, for the reference with which they score best.
    """
    choices = [" ".join(word for word in fair_form(each).split() if word in words) for each in references]
    choices.append(prediction)
    scores = question_scores(choices, [references] * len(choices), "fair", "best")
    return choices[scores.index(max(scores))]


def bare_form(text: str) -> str:
    """Return the letters and digits of `text`, without case, diacritics, spaces or punctuation."""
    return "".join(filter(str.isalnum, strip_accents(normalize(text))))


def _without_symbols(form: str) -> list[str]:
    return [word for word in form.split() if bare_form(word)]


def _is_spelt_by_ocr(given: str, expected: str, ocr: OcrText) -> bool:
    """Whether `given`, which has the letters of `expected`, has its different spelling from the OCR."""
    extra, missing = set(given.split()) - set(expected.split()), set(expected.split()) - set(given.split())
    # "25 000" can be made of the parts of a "25.000" that was read well, so it is not enough that the OCR has them.
    return extra <= ocr.words and (given in ocr.running or not missing <= ocr.words)


def cause_of_error(prediction: str, references: Sequence[str], ocr: OcrText | None) -> Cause | None:
    """Tell why an answer is wrong, by the fair comparison.

    Args:
        prediction: the answer.
        references: the right answers.
        ocr: the picture's text, or `None` where no OCR was run. Then every error is the model's.

    Returns:
        The first cause that fits, or `None` for a right answer.
    """
    given = fair_form(prediction)
    if given in map(fair_form, references):
        return None
    expected = [form for form in map(fair_form, references) if form]
    if not expected:
        return Cause.NOT_DECLINED

    is_reachable = ocr is None or is_in_ocr(references, ocr.words)
    chosen, wanted = _without_symbols(given), [_without_symbols(form) for form in expected]
    if given and is_reachable and chosen in wanted:  # it took a bullet or a dash along
        return Cause.WRONG_EXTENT

    with_same_letters = [form for form in expected if given and bare_form(form) == bare_form(given)]
    if ocr is not None and any(_is_spelt_by_ocr(given, form, ocr) for form in with_same_letters):
        differs_in_diacritics_alone = strip_accents(given) in map(strip_accents, expected)
        return Cause.MISREAD_DIACRITICS if differs_in_diacritics_alone else Cause.MISREAD_SPACES
    if ocr is not None and not is_reachable:
        is_copied = bool(given) and is_in_ocr([given], ocr.words)
        is_close = any(levenshtein_similarity(given, form) for form in expected)
        return Cause.MISREAD_LETTERS if is_copied and is_close else Cause.NOT_READ

    if not given:
        return Cause.DECLINED
    if with_same_letters:
        return Cause.MISSPELT
    is_nested = chosen and any(set(chosen) < set(each) or set(chosen) > set(each) for each in wanted)
    return Cause.WRONG_EXTENT if is_nested else Cause.WRONG_WORDS
