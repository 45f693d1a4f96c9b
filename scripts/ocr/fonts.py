"""Finding the fonts that can write Vietnamese, and picking among them."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont
from PIL import ImageFont

from viconsformer.core.text import ACCENTED_LETTERS

FONT_SIZE = 44
# Signs and covers use look-alikes of Arial, Times and Tahoma far more than any other face.
_COMMON = ("liberation", "texgyre", "dejavu", "arimo", "roboto", "open_sans", "montserrat", "oswald", "anton")
_HANDWRITTEN = ("dancing", "pacifico", "lobster", "patrick", "playpen", "shantell", "vibes", "brush", "meow")
_CURSIVE = ("alex brush", "allison", "allura", "great vibes", "hurricane", "meow script", "tex gyre chorus")
_ON_RECEIPTS = ("mono", "code", "inconsolata", "vt323", "unifont", "liberation", "dejavu", "freefont", "arimo")
_HAIRLINE = ("thin", "extralight")


@cache
def characters_of(path: Path) -> frozenset[str]:
    with TTFont(path, lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap() or ()))


@cache
def _load(path: Path, variant: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)
    try:
        axes: list[Any] = font.get_variation_axes()
    except OSError:  # not a variable font
        return font
    rng = random.Random(f"{path.name}{variant}")
    font.set_variation_by_axes(
        [
            rng.uniform(max(axis["minimum"], 300) if axis["name"] == b"Weight" else axis["minimum"], axis["maximum"])
            for axis in axes
        ]
    )
    return font


def is_cursive(font: ImageFont.FreeTypeFont) -> bool:
    """Whether whole words in this font's capitals are illegible."""
    return (font.getname()[0] or "").lower() in _CURSIVE


def _weight(family: str) -> int:
    if any(word in family for word in _COMMON):
        return 7
    return 2 if any(word in family for word in _HANDWRITTEN) else 1


class Fonts:
    """Each subfolder of `folders` is one family, so that families with many files do not crowd out the rest."""

    def __init__(self, folders: list[Path]) -> None:
        self.families: dict[str, list[Path]] = defaultdict(list)
        for folder in folders:
            for path in sorted(folder.rglob("*.[ot]tf")):
                # A missing glyph is drawn as a box, which would poison the labels.
                if not any(word in path.name.lower() for word in _HAIRLINE) and characters_of(path) >= {
                    *ACCENTED_LETTERS
                }:
                    self.families[path.relative_to(folder).parts[0]].append(path)
        if not self.families:
            raise SystemExit(f"No font in {', '.join(map(str, folders))} has every Vietnamese letter.")
        self._names = list(self.families)
        self._weights = [_weight(name) for name in self._names]
        self._receipt_weights = [1 if any(word in name for word in _ON_RECEIPTS) else 0.01 for name in self._names]

    def pick(self, rng: random.Random, receipt: bool = False) -> tuple[ImageFont.FreeTypeFont, frozenset[str]]:
        """A font and the characters that it has."""
        paths = self.families[rng.choices(self._names, self._receipt_weights if receipt else self._weights)[0]]
        slanted = ["italic" in path.name.lower() or "oblique" in path.name.lower() for path in paths]
        path = rng.choices(paths, [0.3 if slant else 1 for slant in slanted])[0]
        return _load(path, rng.randrange(6) if "[" in path.name else 0), characters_of(path)
