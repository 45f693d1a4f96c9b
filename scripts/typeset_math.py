"""A MkDocs hook that turns the manual's `math` blocks into MathML, which browsers typeset without any download."""

import re
from typing import Any

from latex2mathml.converter import convert

_MATH_BLOCK = re.compile(r"^```math\n(.*?)\n```$", re.DOTALL | re.MULTILINE)


def _typeset(block: re.Match[str]) -> str:
    equation = convert(block[1], display="block")
    return f'<div style="overflow: auto hidden; padding: .5em 0; font-size: 1.2em">{equation}</div>'


def on_page_markdown(markdown: str, **_: Any) -> str:
    """Return a page with its equations typeset."""
    return _MATH_BLOCK.sub(_typeset, markdown)
