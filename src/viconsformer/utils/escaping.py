"""Keeping users' text as text, wherever it is shown."""

import re

_MARKDOWN = re.compile(r"[\\`*_\[\]|#~$]")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A spreadsheet may start a cell at a semicolon, a tab or a line break too, depending on its country.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠])"""


def markdown_text(text: object) -> str:
    """Return `text` as Markdown that shows it as it is, in one line or one cell."""
    plain = " ".join(str(text).split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _MARKDOWN.sub(r"\\\g<0>", plain)


def terminal_text(text: str) -> str:
    """Return `text` with the characters that a terminal would obey spelt out."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def spreadsheet_text(text: str) -> str:
    """Return `text` for a CSV file, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return re.sub(_CELL_START + _FORMULA, "'", text)


def from_spreadsheet_text(text: str) -> str:
    """Return the text from which `spreadsheet_text` made `text`."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", text)
