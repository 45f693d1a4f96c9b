"""The pictures of the report's examples, and where an answer's words stand in them."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ..core.alignment import align
from ..core.errors import InputError
from ..core.geometry import Box, union
from ..core.picture_names import Picture
from ..core.scene import Scene
from ..data.readers.pictures import PictureFile
from ..metrics.errors import bare_form, parts_of
from ..metrics.scores import fair_form
from ..utils.logging import get_logger
from .embedding import data_url

logger = get_logger(__name__)

MAX_BYTES_OF_PICTURES = 8_000_000
_MAX_BYTES_OF_ONE, _LONGEST_SIDE = 250_000, 1200
_MOST_WORDS_OUTLINED = 40
_WIDEST_CLOSE_UP, _MARGIN = 0.6, 0.05  # as shares of the picture's sides

PageOf = tuple[Picture, int]  # a picture, and the index of one of its pages


class Embedded(NamedTuple):
    """A page inside the report. All the examples that show it share this one copy."""

    number: int
    url: str
    width: int
    height: int


def _run_with_letters(letters: str, bare_words: Sequence[str]) -> range:
    """The first run of neighbouring words that spells `letters`, wherever its spaces are."""
    for start, first in enumerate(bare_words):
        spelt, end = first, start + 1
        while spelt and spelt != letters and letters.startswith(spelt) and end < len(bare_words):
            spelt, end = spelt + bare_words[end], end + 1
        if spelt and spelt == letters:
            return range(start, end)
    return range(0)


def boxes_of_text(text: str, page: Scene) -> list[Box]:
    """Find a text among the OCR's words. A file of answers does not say which words the model copied.

    Args:
        text: an answer or a reference.
        page: the scene of one page.

    Returns:
        A box, from 0 to 1, around each run of the words that match it best. Diacritics and spaces may differ.
    """
    if not page.has_boxes:
        return []
    wanted = fair_form(text).split()[:_MOST_WORDS_OUTLINED]
    wanted_by_letters = {bare_form(word): word for word in wanted}
    source, costs = [], []
    for word in page.words:
        parts = sorted(parts_of(word.text), key=lambda part: (part not in wanted, -len(part), part))
        match = next((part for part in parts if bare_form(part) in wanted_by_letters), "")
        source.append(bare_form(match) or None)
        costs.append(0.0 if fair_form(word.text) in wanted else 0.1)  # a whole word, spelt the same, comes first
    positions: Sequence[int] = align([bare_form(word) for word in wanted], source, costs)
    if -1 in positions:
        bare_words = [bare_form(word.text) for word in page.words]
        positions = _run_with_letters(bare_form(" ".join(wanted)), bare_words) or positions
    found = set(positions)
    runs = groupby(enumerate(page.words), key=lambda entry: (entry[0] in found, entry[1].line))
    return [page.as_shown(union(word.box for _, word in run)) for (is_found, _), run in runs if is_found]


def close_up(boxes: Sequence[Box]) -> Box | None:
    """Return the part of a picture around some `boxes`, or `None` if they are large enough in the whole of it."""
    if not boxes:
        return None
    x0, y0, x1, y1 = union(boxes)
    if x1 - x0 > _WIDEST_CLOSE_UP or y1 - y0 > _WIDEST_CLOSE_UP:
        return None
    return max(0, x0 - _MARGIN), max(0, y0 - _MARGIN), min(1, x1 + _MARGIN), min(1, y1 + _MARGIN)


def embed_pages(pages: Sequence[PageOf], files: Mapping[Picture, PictureFile]) -> dict[PageOf, Embedded]:
    """Scale pictures down so that together they take at most `MAX_BYTES_OF_PICTURES`.

    Args:
        pages: those to show, in any number of repeats.
        files: the file of each picture.

    Returns:
        Each page that could be opened. The others are named in a warning.
    """
    distinct = list(dict.fromkeys(pages))
    embedded = {}
    for number, (picture, index) in enumerate(distinct):
        try:
            openers = files[picture].pages() if picture in files else []
            if index >= len(openers):
                raise InputError(f"{picture.name}: --images lacks this picture, or its page {index + 1}.")
            image = openers[index]()
        except InputError as error:
            logger.warning(f"{error} Its examples are shown without it.")
            continue
        url = data_url(image, _LONGEST_SIDE, min(_MAX_BYTES_OF_ONE, MAX_BYTES_OF_PICTURES // len(distinct)))
        embedded[picture, index] = Embedded(number, url, image.width, image.height)
    return embedded
