"""Drawing a model's findings. It uses no global state of matplotlib, so threads may draw at once."""

import io
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from ..core.errors import InputError
from ..core.geometry import Box
from ..utils.optional import require
from ..utils.ownership import writing_output
from .findings import Findings

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#8c6d31")
_ANSWER_COLOUR = "#e4002b"
_LONGEST_SIDE = 1200
_BARS = 15
_TITLES = {"A": "A: attention", "C": "C: constituents", "S": "S = A ⊙ C"}
# Without this, "$" in a sign would start a formula. matplotlib's own font has every Vietnamese letter.
_AS_TEXT = {"parse_math": False, "usetex": False, "family": "DejaVu Sans"}


def check_format(path: Path) -> str:
    """Return the format that the suffix of `path` names, or refuse it."""
    if (kind := path.suffix.lower()[1:]) not in ("png", "svg", "pdf"):
        raise InputError(f"{path}: give a file name that ends in .png, .svg or .pdf.")
    return kind


@dataclass
class Explanation:
    """A photo and what a model found in it. A notebook shows it as a picture.

    Args:
        photo: the picture as it is shown; of a document, the page that was examined.
        findings: from `examine`.
    """

    photo: Image.Image
    findings: Findings

    def outlined(self) -> Image.Image:
        """The photo with constituents or weighted regions tinted, and the answer's words outlined."""
        picture = self.photo.copy()
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        pen, width = ImageDraw.Draw(picture, "RGBA"), max(2, max(picture.size) // 300)

        def pixels(box: Box) -> list[float]:
            return [edge * side for edge, side in zip(box, 2 * picture.size, strict=True)]

        for number, boxes in enumerate(self.findings.constituent_boxes):
            colour = COLOURS[number % len(COLOURS)]
            for box in boxes:
                pen.rectangle(pixels(box), colour + "40", colour, width // 2)
        heaviest = max((weight for *_, weight in self.findings.regions), default=0)
        for _, region, weight in self.findings.regions:
            if region is not None:
                pen.rectangle(
                    pixels(region), f"{COLOURS[1]}{round(130 * weight / heaviest):02x}", COLOURS[1], width // 2
                )
        scale = picture.width / self.photo.width
        answer_boxes = [[edge * scale for edge in box] for box in self.findings.answer.boxes]
        # A white rim keeps the outline visible on a red sign, and among the tinted boxes.
        for x0, y0, x1, y1 in answer_boxes:
            pen.rectangle([x0 - width, y0 - width, x1 + width, y1 + width], None, "white", 2 * width)
        for edges in answer_boxes:
            pen.rectangle(edges, None, _ANSWER_COLOUR, width)
        return picture

    def _draw_matrix(self, axes: Any, name: str) -> None:
        places = [at for at, word in enumerate(self.findings.subwords) if word]
        labels = [self.findings.subwords[at][:14] for at in places]
        axes.figure.colorbar(axes.imshow(self.findings.matrices[name], cmap="Blues", vmin=0), shrink=0.6)
        axes.set_xticks(places, labels, rotation=90, size=7, **_AS_TEXT)
        axes.set_yticks(places, labels, size=7, **_AS_TEXT)
        axes.set_title(_TITLES[name], **_AS_TEXT)

    @staticmethod
    def _draw_bars(axes: Any, title: str, weights: list[tuple[str, float]]) -> None:
        axes.barh(range(len(weights)), [weight for _, weight in weights], color=COLOURS[0])
        axes.set_yticks(range(len(weights)), [name[:24] for name, _ in weights], **_AS_TEXT)
        axes.invert_yaxis()
        axes.set_title(title)

    def figure(self) -> Any:
        """A matplotlib figure: the photo, and under it the matrices or the weights."""
        found = self.findings
        regions = sorted(((label, weight) for label, _, weight in found.regions), key=lambda pair: -pair[1])[:_BARS]
        bars = {title: each for title, each in (("Regions", regions), ("Question words", found.words)) if each}
        panels = [*found.matrices, *bars]
        figure = require("matplotlib.figure", "explain").Figure((14, 11 if panels else 6), layout="constrained")
        axes = figure.subplot_mosaic([["photo"] * len(panels), panels] if panels else [["photo"]])
        said = f"{found.answer.text} ({found.answer.score:.0%})" if found.answer.text else "(no answer found)"
        lines = [textwrap.fill(text, 110, max_lines=2) for text in (found.question, said)]
        figure.suptitle("\n".join(lines), size=15, **_AS_TEXT)
        axes["photo"].imshow(self.outlined())
        axes["photo"].set(xticks=[], yticks=[], title=f"Page {found.page}" if found.page else "")
        phrases = " ".join(f"[{phrase}]" for phrase in found.phrases)
        axes["photo"].set_xlabel(textwrap.fill(phrases, 150, max_lines=3), **_AS_TEXT)
        for name in found.matrices:
            self._draw_matrix(axes[name], name)
        for title, weights in bars.items():
            self._draw_bars(axes[title], title, weights)
        return figure

    def save(self, path: str | Path) -> None:
        """Write the figure to `path`, which ends in `.png`, `.svg` or `.pdf`."""
        kind, figure = check_format(Path(path)), self.figure()
        with writing_output(Path(path)) as file:
            figure.savefig(file, format=kind, dpi=100)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.figure().savefig(file, format="png", dpi=80)
        return file.getvalue()
