"""OpenViVQA's whole-sentence answers, printed on a sign. Most were never read by its OCR, or are not text at all."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from word_runs import as_printed

from viconsformer.core.question import Question

_FILLER = re.compile("là|ở|tại|có|đang|này|đây|đó|được|của|vào|lúc|nằm|để|thì|tên|trên|những|các|một|thuộc|do|bằng")
_NOT_ON_SIGNS = re.compile("này|đây|đó|là|có|tên|nằm|đang|được")
_ABOUT_PIXELS = re.compile(
    "màu|bao nhiêu (?:người|chiếc|cái|con|cây|bạn|khách|loại|quầy|tầng|bức|tấm)|có (?:bao nhiêu|mấy)|đang|mặc|đeo|cầm|"
    "bên (?:trái|phải|cạnh)|phía|kế|cạnh|người (?:đàn|phụ)|cô gái|chàng|bày|treo|đặt|để ở|hình|thế nào|ra sao|không \\?"
)
_LONGEST_ANSWER = 14  # words


class Statement(NamedTuple):
    """A question, and the sentence that answers it."""

    question: str
    words: list[str]
    answer: range  # the words that are not an echo of the question
    is_about_pixels: bool


def statement_of(question: Question) -> Statement | None:
    """Find the short answer in a whole-sentence one, if it has one of a likely length."""
    echoed = set(question.question.split())
    words = [word for word in question.answers[0].split() if any(map(str.isalnum, word))]
    new = [at for at, word in enumerate(words) if word not in echoed and not _FILLER.fullmatch(word)]
    if not new or new[-1] - new[0] >= _LONGEST_ANSWER or "không" in words:
        return None
    answer = range(new[0], new[-1] + 1)
    return Statement(question.question, words, answer, bool(_ABOUT_PIXELS.search(question.question)))


def printed(statement: Statement, whole: bool, rng: Random) -> tuple[list[str], str]:
    """Return a statement's words as a sign has them, and the answer among them.

    Args:
        statement: from `statement_of`.
        whole: keep all of its words. Otherwise only a few stand before the answer, as in "Nhà hàng Sepia".
        rng: the source of randomness.
    """
    words, start, stop = statement.words, statement.answer.start, statement.answer.stop
    before: Sequence[str] = words[:start]
    after: Sequence[str] = words[stop:]
    if not whole:
        label = [word for word in before if not _NOT_ON_SIGNS.fullmatch(word)]
        before, after = label[max(0, len(label) - rng.choice((0, 1, 2, 2, 3, 4))) :], ()
    read = as_printed([*before, *words[start:stop], *after], rng)
    return read, " ".join(read[len(before) : len(before) + stop - start])
