"""Telling which fields a real picture lacks. Its labels do not say, so its text must have no sign of them."""

import re
from collections.abc import Iterable

from viconsformer import Scene
from viconsformer.core.text import strip_accents

# In lower case without diacritics. They are loose, since a false sign only costs a question.
_SIGNS_OF = {
    "phone": r"0\d[\d .-]{7}|1[89]00",
    "address": r"dia chi|\bd.?c\b|add|duong|pho\b|quan \d|\b(tp|q|p)\.|\d+\w? [a-z]+ [a-z]+.{0,12},",
    "hours": r"mo cua|open|\d ?h\b|\dh\d|:\d\d ?(-|den) ?\d",
    "wifi": r"wi.?fi|pass|mat khau",
    "website": r"www|http|\.vn|\.com",
    "email": r"@|mail",
    "fax": r"fax",
    "discount": r"%|giam",
    "table": r"\bban\s*(:|so|\d)|table",
    "tax_code": r"mst|thue|tax",
    "tax": r"vat|thue|tax|gtgt",
    "rebate": r"giam|chiet|khau|khuyen|\bkm\b|\bck\b|disc",
    "change": r"thua|thoi lai|tien thoi|tra lai|change",
    "points": r"diem|point",
    "translator": r"dich|chuyen ngu",
    "publisher": r"xuat ban|nxb",
    "year": r"(19|20)\d\d",
    "only_price": r"\bgia:|\d[.,]000",
}


def lacking_fields(scene: Scene, fields: Iterable[str]) -> list[str]:
    """Return those of `fields` of which the scene's text has no sign."""
    text = strip_accents(" ".join(line.text for line in scene.lines)).lower()
    return [field for field in fields if not re.search(_SIGNS_OF[field], text)]
