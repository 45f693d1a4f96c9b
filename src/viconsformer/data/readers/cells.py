"""A workbook's cells as the sheet shows them: 0912 345 678, 1.50, 25,000 đ, 50%, 8:00, 03/2024."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|y+|m+|d+|.', re.DOTALL)
_DIGITS = ("0", "#", "?")
_READERS_OWN_DATE = "mm-dd-yy"  # which each reader's spreadsheet shows in its own way


def _literal(token: str) -> str:
    if token[0] == "[":  # a currency, as in [$đ-42A], or else a colour or a condition
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    return token.strip('"') if token[0] == '"' else token[1:] if token[0] == "\\" else "" if token[0] in "_*" else token


def _number(value: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places or {"E", "e", "/"} & set(tokens):
        return str(value)
    point = tokens.index(".") if "." in tokens else places[-1] + 1
    whole_places, decimal_places = [at for at in places if at < point], [at for at in places if at > point]
    exact = abs(Decimal(str(value))) * (100 if "%" in tokens else 1)
    whole, _, decimals = f"{exact.quantize(Decimal(10) ** -len(decimal_places), ROUND_HALF_UP):f}".partition(".")
    least = next((len(whole_places) - rank for rank, at in enumerate(whole_places) if tokens[at] == "0"), 0)
    whole = whole.lstrip("0").zfill(least)
    decimals = decimals.rstrip("0").ljust(sum(tokens[at] == "0" for at in decimal_places), "0")
    shown = ["" if token in (*_DIGITS, ",", ".") else _literal(token) for token in tokens]
    if "," in tokens[places[0] : point]:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        for at in reversed(whole_places[1:]):
            whole, shown[at] = whole[:-1], whole[-1:]
    shown[min(places[0], point)] += whole
    shown[places[-1]] += f".{decimals}" if decimals else ""
    return "-" * (value < 0) + "".join(shown)


def _date(value: datetime, pattern: str, tokens: list[str]) -> str:
    if pattern == _READERS_OWN_DATE or re.search("[hs]|mmm|ddd", pattern):
        return value.strftime("%d/%m/%Y" if value.time() == time() else "%d/%m/%Y %H:%M")
    parts = {"d": value.day, "dd": f"{value:%d}", "m": value.month, "mm": f"{value:%m}", "yy": f"{value:%y}"}
    return "".join(str((parts | {"yyyy": value.year}).get(token, _literal(token))) for token in tokens)


def cell_text(cell: Any) -> str:
    value, pattern = cell.value, (cell.number_format or "").split(";")[0]
    if isinstance(value, time):
        return f"{value.hour:0{2 if 'hh' in pattern else 1}}:{value:%M}" + (f":{value:%S}" if value.second else "")
    if isinstance(value, datetime):
        return _date(value, pattern.lower(), _TOKEN.findall(pattern.lower()))
    if type(value) in (int, float) and abs(value) < 1e15:
        return _number(value, _TOKEN.findall(pattern))
    return "" if value is None else str(value)
