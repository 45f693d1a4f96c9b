"""Giving a spreadsheet's numbers the spelling that they have in the picture.

A spreadsheet keeps a number's value, not how it was typed: `0912 345 678` becomes 912345678, and `250.000` is shown as
`250,000`. A model that copies its answer from the picture can neither learn nor match those.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..core.question import Question
from ..core.scene_set import SceneSet

_CURRENCY = r"(?:vn[dđ]|[dđ₫])(?!\w)"
_IN_A_CELL = re.compile(r"(?P<before>\D*)(?P<numeral>\d(?:.*\d)?)(?P<after>\D*)")
# Dates and times are matched whole, so that no part of one is taken for a number.
_IN_A_LINE = re.compile(rf"(?:\(\d+\)\d*|\d+)(?:[.,/:-]\d+)*(?P<currency>{_CURRENCY})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"\d{1,3}(?:[., ]\d{3})+")
_DECIMAL = re.compile(r"(?P<whole>0|[1-9]\d*|\d{1,3}(?:[., ]\d{3})+)[.,](?P<fraction>\d+)")
_DIGITS_OF_A_CODE = 7  # from this length on, a phone number or a code may be grouped in any way
_SAVED_CODE = re.compile(rf"[1-9]\d{{{_DIGITS_OF_A_CODE - 1},}}")
_SAVED_AMOUNT = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_MOST_WORDS = 6  # that one number is spread over


class SheetNumber(str):
    """The text of a cell that holds a number. Its spelling is the spreadsheet's, not the writer's."""


class CsvNumber(SheetNumber):
    """A CSV cell that may be a spreadsheet's number, or may have been typed so.

    It gets back only what a spreadsheet takes away: the first 0 of a code, and the dots of an amount.
    """


def csv_answer(text: str) -> str:
    """Return the `text` of a CSV cell, as a `CsvNumber` if a spreadsheet could have made it from another spelling."""
    return CsvNumber(text) if _SAVED_CODE.fullmatch(text) or _SAVED_AMOUNT.fullmatch(text) else text


def _restored(saved: str, numerals: Sequence[str]) -> str:
    """Of `numerals`, which have the digits of the CSV cell `saved`, the one that a spreadsheet turns into it."""
    if saved in numerals:
        return saved
    if "," in saved:
        return next((numeral for numeral in numerals if numeral == saved.replace(",", ".")), saved)
    return next((numeral for numeral in numerals if numeral.lstrip("(").startswith("0")), saved)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text).lstrip("0")


def _is_same_number(shown: str, written: str) -> bool:
    """Whether `written` could have been typed into a cell that shows `shown`. 12,5 is 12.5, but 125 is not."""
    if re.search("[/:]", written):
        return False
    decimal = _DECIMAL.fullmatch(written)
    if shown.count(".") == 1:
        whole, _, fraction = shown.partition(".")
        if decimal and _digits(decimal["whole"]) == _digits(whole):
            return decimal["fraction"].rstrip("0") == fraction.rstrip("0")
        return not _digits(fraction) and _is_same_number(whole, written)
    if _digits(written) != _digits(shown):
        return False
    if written.isdigit() or (_THOUSANDS.fullmatch(written) and not written.startswith("0")):
        return True
    return len(_digits(written)) >= _DIGITS_OF_A_CODE and not decimal


def _numerals(line: str) -> Iterator[tuple[str, str]]:
    """Each run of a line's words that could be one number, and the currency sign that is joined to it."""
    words = list(_IN_A_LINE.finditer(line))
    for index, first in enumerate(words):
        end = first.start() - 1
        for last in words[index : index + _MOST_WORDS]:
            if last is not first and line[end : last.start()] != " ":
                break
            currency = last["currency"] or ""
            yield line[first.start() : last.end() - len(currency)], currency
            end = last.end()


def spelt_as_in(answer: str, lines: Iterable[str]) -> str:
    """Respell one answer.

    Args:
        answer: only a `SheetNumber` is changed. Text stays as it was typed.
        lines: the text in which to look for the same digits.

    Returns:
        The number as `lines` spell it, or else `answer`.
    """
    cell = _IN_A_CELL.fullmatch(answer)
    if not isinstance(answer, SheetNumber) or not cell:
        return answer
    found = [each for line in lines for each in _numerals(line) if _is_same_number(cell["numeral"], each[0])]
    if not found:
        return answer
    if isinstance(answer, CsvNumber):
        return _restored(answer, [numeral for numeral, _ in found])
    numeral, currency = min(found, key=lambda each: (each[0] != cell["numeral"], each[0].count(" ")))
    has_other_unit = cell["after"].strip() and not re.fullmatch(_CURRENCY, cell["after"].strip(), re.IGNORECASE)
    unit = currency if currency and not has_other_unit else cell["after"]
    return cell["before"] + numeral + unit


def _respelt(question: Question, lines: Sequence[str]) -> Question:
    return question._replace(answers=tuple(spelt_as_in(answer, lines) for answer in question.answers))


def spell_like_pictures(questions: Iterable[Question], scenes: SceneSet) -> list[Question]:
    """Give each answer that is a spreadsheet's number its picture's spelling, where the digits agree.

    Args:
        questions: as they were read.
        scenes: their pictures' text.

    Returns:
        The questions, in the same order.
    """
    respelt = []
    for question in questions:
        if any(isinstance(answer, SheetNumber) for answer in question.answers) and scenes.has(*question.picture):
            pages = scenes.find(*question.picture).pages
            question = _respelt(question, [line.text for page in pages for line in page.lines])
        respelt.append(question)
    return respelt


def spell_like_predictions(questions: Sequence[Question], predictions: Sequence[str]) -> list[Question]:
    """For scoring without the pictures: a workbook's number is right in any spelling of its digits.

    Args:
        questions: as they were read.
        predictions: one for each question.

    Returns:
        The questions, with each such number spelt as its prediction spells it.
    """
    return [_respelt(question, [text]) for question, text in zip(questions, predictions, strict=True)]
