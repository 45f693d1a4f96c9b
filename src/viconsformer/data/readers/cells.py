"""A workbook's cells as the sheet shows them: 0912 345 678, 1.50, 25,000 đ, 50%, 8:00, 03/2024.

openpyxl gives a cell's value and its format code, such as `#,##0 "đ"`, but does not apply the one to the other.
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from ...core.errors import InputError
from ..spelling import SheetNumber

# A quoted text, a bracket, an escaped or a padding character, a part of a date, or any other character.
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|y+|m+|d+|.', re.DOTALL)
_PLACEHOLDERS = ("0", "#", "?")  # each stands for a digit; only "0" is shown where the number has none
_LOCAL_DATE = "mm-dd-yy"  # the default format, which each spreadsheet shows in the way of its own country
_DIGITS_KEPT = 15  # by a spreadsheet, of any number


def _literal(token: str) -> str:
    """What a token shows if it stands for no digit."""
    if token.startswith("[$"):  # a currency and its locale, as in [$đ-42A]
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):  # a colour, a condition or padding
        return ""
    if token.startswith('"'):
        return token.strip('"')
    return token.removeprefix("\\")


def _rounded(value: Decimal, whole_code: str, decimal_code: str) -> tuple[str, str]:
    """The digits before and after the point, for placeholders such as `##0` and `0#`."""
    step = Decimal(10) ** -len(decimal_code)
    rounded = value.quantize(step, ROUND_HALF_UP, Context(prec=_DIGITS_KEPT + len(decimal_code) + 3))
    whole, _, decimals = f"{rounded:f}".partition(".")
    least_whole_digits = len(whole_code.lstrip("#?"))
    least_decimals = decimal_code.count("0")
    return whole.lstrip("0").zfill(least_whole_digits), decimals.rstrip("0").ljust(least_decimals, "0")


def _number_text(value: Decimal, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _PLACEHOLDERS]
    is_scientific_or_fraction = not {"E", "e", "/"}.isdisjoint(tokens)
    if not places or is_scientific_or_fraction:
        return f"{value:f}"
    first, last = places[0], places[-1]
    # A format with several points, such as 0000.000.000, groups a phone number.
    has_point = tokens.count(".") == 1
    point = tokens.index(".") if has_point else last + 1
    whole_places = [index for index in places if index < point]

    size = abs(value) * (100 if "%" in tokens else 1)
    for token in tokens[last + 1 :]:
        if token != ",":
            break
        size /= 1000  # each comma after the digits counts in thousands, as in #,##0,"k"
    whole, decimals = _rounded(
        size,
        whole_code="".join(tokens[index] for index in whole_places),
        decimal_code="".join(tokens[index] for index in places if index > point),
    )

    shown = ["" if token in (*_PLACEHOLDERS, ",") else _literal(token) for token in tokens]
    if has_point:
        shown[point] = ""
    if "," in tokens[first : min(point, last)]:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        # Digits fill the places from the right, around any text between them. The first place takes what is left.
        for index in reversed(whole_places[1:]):
            shown[index] = whole[-1:]
            whole = whole[:-1]
    shown[min(first, point)] += whole
    if decimals:
        shown[last] += f".{decimals}"
    sign = "-" if value < 0 else ""
    return sign + "".join(shown)


def _time_text(value: time | timedelta, code: str) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        hours, minutes = divmod(minutes, 60)
    else:
        hours, minutes, seconds = value.hour, value.minute, value.second
    half_of_day = ""
    if "am/pm" in code:
        half_of_day = " AM" if hours < 12 else " PM"
        hours = hours % 12 or 12
    text = f"{hours:02}:{minutes:02}" if "hh" in code else f"{hours}:{minutes:02}"
    if seconds:
        text += f":{seconds:02}"
    return text + half_of_day


def _date_text(value: date, code: str) -> str:
    has_time_or_names = re.search("[hs]|mmm|ddd", code)
    if code == _LOCAL_DATE or has_time_or_names:
        has_time = isinstance(value, datetime) and value.time() != time()
        return value.strftime("%d/%m/%Y %H:%M" if has_time else "%d/%m/%Y")
    parts = {
        "d": str(value.day),
        "dd": f"{value:%d}",
        "m": str(value.month),
        "mm": f"{value:%m}",
        "yy": f"{value:%y}",
        "yyyy": str(value.year),
    }
    return "".join(parts.get(token) or _literal(token) for token in _TOKEN.findall(code))


def cell_text(cell: Any) -> str:
    """Spell a cell as the sheet shows it.

    Args:
        cell: an openpyxl cell, with its `value` and its `number_format`.

    Returns:
        Its text; for a number, as a `SheetNumber`. A number whose last digits are lost is an `InputError`.
    """
    value = cell.value
    code = (cell.number_format or "").split(";")[0]  # the later sections are for negative numbers, zero and text
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, time | timedelta):
        return _time_text(value, code.lower())
    if isinstance(value, date):
        return _date_text(value, code.lower())
    if not isinstance(value, int | float):
        return str(value)
    if abs(value) >= 10**_DIGITS_KEPT:
        raise InputError(
            f"holds a number of over {_DIGITS_KEPT} digits, of which a spreadsheet loses the last. "
            "Format the cell as text, and type it again."
        )
    number = Decimal(f"{value:.{_DIGITS_KEPT}g}")
    return SheetNumber(_number_text(number, _TOKEN.findall(code)).strip())
