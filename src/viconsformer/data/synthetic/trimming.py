"""Where the starter's answers end, when a word of the picture holds more than the answer."""

import re

_LEADER = re.compile(r"\.{2,}|…+")
_ROW_NUMBER = re.compile(r"^\d{1,2}[.)] ?(?=[^\W\d])")


def trimmed(answer: str, question_type: str) -> str:
    """Cut from an answer what only shares a word with it: dot leaders, a row's number, a price's unit, a stop.

    Args:
        answer: whole words of a picture.
        question_type: such as `price` or `item`.

    Returns:
        The rest, or the whole answer if nothing would be left.

    Example:
        >>> trimmed("80k/phần", "price")
        '80k'
    """
    rest = answer
    if question_type == "price":
        rest = _LEADER.split(rest.rstrip(". "))[-1].partition("/")[0]
    elif question_type == "item":
        rest = _ROW_NUMBER.sub("", _LEADER.split(rest)[0])
    if question_type != "text" and not rest.endswith(".."):
        rest = rest.removesuffix(".")
    return rest.strip(" ,:;") or answer
