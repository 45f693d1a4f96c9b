"""The benchmark's rows as lines of a table."""

from typing import Any

_LINE = "{:14} {:9} {:>19} {:>10} {:>17} {:>13}  {}"
HEADER = _LINE.format("case", "precision", "to stock (range)", "to padded", "a second / stock", "MB / stock", "")


def format_row(row: dict[str, Any]) -> str:
    """Return the line for one `row` of the benchmark, to go under `HEADER`."""
    shares = [f"{name.replace('_', ' ')} {row[name]:.0%}" for name in ("same_answers", "acceptance") if name in row]
    return _LINE.format(
        row["case"],
        row["precision"],
        f"{row['ratio']:.2f}x ({row['lowest_ratio']:.2f}-{row['highest_ratio']:.2f})",
        f"{row['ratio_to_padded']:.2f}x" if row["ratio_to_padded"] else "",
        f"{row['per_second']:.1f} / {row['stock_per_second']:.1f}",
        f"{row['peak_mb']} / {row['stock_peak_mb']}" if row["peak_mb"] else "",
        ", ".join(shares),
    ).rstrip()
