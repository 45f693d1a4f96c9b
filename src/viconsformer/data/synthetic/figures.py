"""Figures that must agree with each other, which a grammar cannot see to: a receipt's sums, and pairs of dates."""

import random
from collections.abc import Callable
from datetime import date, timedelta
from math import ceil

from .grammar import Writer

_FIRST_DAY = date(2015, 1, 1)
_DAYS_COVERED = 15 * 365


def _give_amounts(writer: Writer, **amounts: int) -> None:
    separator = writer.write("thousands", sticky=True)
    writer.give(**{rule: f"{amount:,}".replace(",", separator) for rule, amount in amounts.items()})


def _write_day(writer: Writer, day: date) -> str:
    writer.give(dd=f"{day.day:02}", mm=f"{day.month:02}", yyyy=str(day.year), yy=f"{day.year % 100:02}")
    return writer.write("day_format", sticky=True)


def _give_days(writer: Writer, rng: random.Random, days_apart: int) -> None:
    first = _FIRST_DAY + timedelta(days=rng.randrange(_DAYS_COVERED))
    last = first + timedelta(days=days_apart)
    writer.give(first_day=_write_day(writer, first), last_day=_write_day(writer, last))


def _give_receipt_figures(writer: Writer, rng: random.Random) -> None:
    rows = []
    subtotal = 0
    for _ in range(rng.choice((1, 1, 2, 2, 3, 3, 4, 5, 6, 8))):
        quantity = rng.choice((1, 1, 1, 1, 2, 2, 3, 4, 5, 10))
        unit_price = rng.randint(3, rng.choice((40, 90, 300))) * 1000 + rng.choice((0, 0, 0, 0, 500, 900))
        writer.give(units=str(quantity))
        _give_amounts(writer, unit_sum=unit_price, row_sum=quantity * unit_price)
        rows.append(writer.write("row", sticky=True))
        subtotal += quantity * unit_price

    adjustment = writer.write("adjustment")
    adjustment_sum = subtotal * rng.choice((5, 8, 10)) // 100
    total = subtotal + {"discount": -adjustment_sum, "tax": adjustment_sum, "none": 0}[adjustment]
    banknote = rng.choice((1, 10_000, 50_000, 100_000, 500_000))
    paid = ceil(total / banknote) * banknote
    _give_amounts(
        writer, goods_sum=subtotal, adjustment_sum=adjustment_sum, due_sum=total, paid_sum=paid, change_sum=paid - total
    )
    writer.give(rows=" // ".join(rows), adjustment_rows=writer.write(f"with_{adjustment}"))
    _give_days(writer, rng, days_apart=0)


def _give_label_figures(writer: Writer, rng: random.Random) -> None:
    _give_days(writer, rng, days_apart=rng.randint(3, rng.choice((60, 400, 1100))))


def _give_poster_figures(writer: Writer, rng: random.Random) -> None:
    _give_days(writer, rng, days_apart=rng.randint(1, 30))


# Each gives a board's writer the texts of some rules, before the board is written.
FIGURES_BY_KIND: dict[str, Callable[[Writer, random.Random], None]] = {
    "receipt": _give_receipt_figures,
    "label": _give_label_figures,
    "poster": _give_poster_figures,
    "announcement": _give_poster_figures,
}
