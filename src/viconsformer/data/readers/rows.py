"""One row of a CSV file or of a workbook's sheet."""

import re
from dataclasses import dataclass, field

from ...core.errors import InputError

# What a spreadsheet shows in place of a value, and so also saves in a CSV file.
_ERROR_VALUE = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NULL!|NUM!|SPILL!|CALC!|ERROR!)")
_SHORTENED_NUMBER = re.compile(r"\d[.,]\d+E\+\d\d")


@dataclass
class Row:
    """A row's cells, as text.

    Args:
        place: what a message calls it, such as `line 4`.
        cells: without the spaces around them.
        faults: by column, why a cell's value is not known. That matters only in a column that is read.
    """

    place: str
    cells: list[str]
    faults: dict[int, str] = field(default_factory=dict)

    def value(self, column: int) -> str:
        """Return the text in `column`, or raise an `InputError` if it only stands in for a lost value."""
        text = self.cells[column]
        if column in self.faults:
            raise InputError(self.faults[column])
        if _ERROR_VALUE.fullmatch(text):
            raise InputError(f"column {column + 1} holds the error {text}. Type its value in, or clear the cell.")
        if _SHORTENED_NUMBER.fullmatch(text):
            raise InputError(
                f"column {column + 1} holds {text}, a long number that a spreadsheet has shortened. "
                "Format the cell as text, and type it again."
            )
        return text
