"""What extractors find in one picture: its text and its regions."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from math import inf
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .columns import read_in_columns
from .errors import InputError, located
from .geometry import Box, Orientation, slice_box, to_boxes, to_corners, union, upright_corners
from .reading_order import read_in_order
from .text import split_words

MAX_WORDS = 10_000  # a page of a newspaper has about 4,000


class Word(NamedTuple):
    """One word of a scene."""

    text: str  # as spelt in the picture
    box: Box  # in the upright picture (see `Scene.as_shown`); all zeros in a scene without boxes
    line: int  # its index in `Scene.lines`
    source: int  # the index, in `Scene.texts`, `scores` and `features`, of the text that holds it


class Line(NamedTuple):
    """One line of a scene's text."""

    words: tuple[Word, ...]
    box: Box  # in the upright picture
    height: float  # of the letters, as a share of the picture's height; a tilted line's box is taller

    @property
    def text(self) -> str:
        """The line's words, joined by spaces."""
        return " ".join(word.text for word in self.words)


def _listed(name: str, values: Any) -> Any:
    if isinstance(values, str | bytes | Mapping) or not hasattr(values, "__len__"):
        raise InputError(f"{name} is {values!r:.60}. Give a list.")
    return values


def _strings(name: str, values: Any) -> tuple[str, ...]:
    for value in _listed(name, values):
        if not isinstance(value, str):
            raise InputError(f"{name} holds {value!r:.60}. Write each of them as a string, in quotes.")
    return tuple(map(str, values))


def _numbers(name: str, values: Any, dimensions: int) -> np.ndarray | None:
    if values is None or len(_listed(name, values)) == 0:
        return None
    try:
        array = np.asarray(values, dtype=np.float32)
    except (TypeError, ValueError):
        array = None
    if array is None or array.ndim != dimensions:
        raise InputError(f"{name} must be a list of {'numbers' if dimensions == 1 else 'equally long number lists'}.")
    if not np.isfinite(array).all():
        raise InputError(f"{name} hold NaN or infinity. Extract this picture again.")
    return array


def _common_length(**columns: Any) -> int:
    lengths = [(len(values), name) for name, values in columns.items() if values is not None]
    for length, name in lengths[1:]:
        if length != lengths[0][0]:
            raise InputError(
                f"{lengths[0][0]} {lengths[0][1]} but {length} {name}. Give as many of each, or extract it again."
            )
    return lengths[0][0] if lengths else 0


def _check_size(width: Any, height: Any) -> None:
    for name, value in (("width", width), ("height", height)):
        if value is not None and not (isinstance(value, Real) and 0 < float(value) < inf):
            raise InputError(f"{name} is {value!r}. Give the picture's {name} in pixels, as a number.")


def _orientation(rotation: Any, mirrored: Any) -> Orientation:
    if not isinstance(rotation, Real) or rotation not in (0, 90, 180, 270):
        raise InputError(f"rotation is {rotation!r:.60}. Give 0, 90, 180 or 270.")
    if not isinstance(mirrored, bool | np.bool_):
        raise InputError(f"mirrored is {mirrored!r:.60}. Give true or false.")
    return Orientation(int(float(rotation)), bool(mirrored))


def _as_json(record: Mapping[str, Any], features: bool) -> dict[str, Any]:
    return {
        key: value.tolist() if isinstance(value, np.ndarray) else list(value) if isinstance(value, tuple) else value
        for key, value in record.items()
        if value is not None and (features or key != "features")
    }


def _lines_as_given(word_counts: Sequence[int], line_ids: Sequence[int] | None) -> list[list[int]]:
    """Group texts that have no boxes. Without `line_ids`, a text of several words is a line, as is a run of words."""
    lines: list[list[int]] = []
    for index, count in enumerate(word_counts):
        if not count:
            continue
        if not lines:
            continues_line = False
        elif line_ids is None:
            continues_line = count == word_counts[lines[-1][-1]] == 1
        else:
            continues_line = line_ids[index] == line_ids[lines[-1][-1]]
        if continues_line:
            lines[-1].append(index)
        else:
            lines.append([index])
    return lines


class Regions:
    """The objects in a picture, or the cells of a grid over it. Each of the four lists may be left out.

    Args:
        labels: what each object is, such as `"cat"`.
        boxes: xyxy boxes or polygons, from 0 to 1, or in pixels if `width` and `height` are given.
        features: one vector for each region (equation 8's `x_fr`).
        scores: the detector's confidence in each region.
        width: the picture's width in pixels.
        height: the picture's height in pixels.

    Examples:
        >>> Regions(["cat", "dog"], [[0.1, 0.2, 0.4, 0.9], [0.5, 0.1, 0.9, 0.9]])
        Regions(2, labels=('cat', 'dog'))
    """

    def __init__(
        self,
        labels: Sequence[str] | None = None,
        boxes: Any = None,
        features: Any = None,
        scores: Any = None,
        *,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        _check_size(width, height)
        self.labels = None if labels is None else _strings("labels", labels)
        self.boxes = None if boxes is None else to_boxes(to_corners(_listed("boxes", boxes), width, height))
        self.features = _numbers("features", features, 2)
        self.scores = _numbers("scores", scores, 1)
        self._count = _common_length(labels=self.labels, boxes=self.boxes, features=self.features, scores=self.scores)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"Regions({len(self)}, labels={self.labels})"

    def with_features(self, features: Any) -> "Regions":
        """Return a copy with these `features`, one vector for each region."""
        regions = copy(self)
        regions.features = _numbers("features", features, 2)
        regions._count = _common_length(
            labels=self.labels, boxes=self.boxes, features=regions.features, scores=self.scores
        )
        return regions

    @classmethod
    def from_dict(cls, record: Any, width: float | None = None, height: float | None = None) -> "Regions":
        """Read the `regions` or `grid` of a record, in a picture of this `width` and `height`."""
        if not isinstance(record, Mapping):
            raise InputError(f'found {record!r:.60}. Give an object with "labels", "boxes" or "features".')
        return cls(*map(record.get, ("labels", "boxes", "features", "scores")), width=width, height=height)

    def to_dict(self, features: bool = True) -> dict[str, Any]:
        """Return what `from_dict` reads. With `features=False` the vectors are left out."""
        return _as_json({name: getattr(self, name) for name in ("labels", "boxes", "features", "scores")}, features)


class Scene:
    """One picture's text and regions. Do not change it once made: its reading order and encodings are cached.

    Args:
        texts: words or whole lines. With boxes, they may be in any order.
        boxes: one for each text; xyxy or polygons, from 0 to 1, or in pixels if `width` and `height` are given.
            Without boxes, the texts are read in the order given, and answers have no boxes.
        scores: the reader's confidence in each text.
        features: one vector for each text (equation 9's `x_fr`).
        line_ids: for each text, any number that the texts of its line share; those are read in the order given.
            Without it, lines are found from the boxes.
        regions: the objects in the picture.
        grid: the cells of a grid over the picture.
        width: the picture's width in pixels.
        height: the picture's height in pixels.
        rotation: the turn anticlockwise, in degrees, that makes the picture's text upright: 0, 90, 180 or 270. Give
            `boxes`, `width` and `height` for the picture as it is shown. The text is ordered as if it were upright.
        mirrored: whether left and right must be swapped too, after that turn.
        extractors: what made each part, such as `{"text": "swintextspotter", "regions": "vinvl"}`.
        later_pages: for a document, the scenes of its second and later pages. The other arguments are its first page.

    Examples:
        >>> Scene(["Hoa Mai", "TẠP HÓA"], [[0.1, 0.3, 0.9, 0.5], [0.3, 0.1, 0.7, 0.2]])
        Scene(lines=['TẠP HÓA', 'Hoa Mai'], regions=0, grid=0)
        >>> Scene(["Hoa", "Mai", "TẠP HÓA"])
        Scene(lines=['Hoa Mai', 'TẠP HÓA'], regions=0, grid=0)
    """

    def __init__(
        self,
        texts: Sequence[str] = (),
        boxes: Any = None,
        *,
        scores: Any = None,
        features: Any = None,
        line_ids: Sequence[int] | None = None,
        regions: Regions | None = None,
        grid: Regions | None = None,
        width: float | None = None,
        height: float | None = None,
        rotation: int = 0,
        mirrored: bool = False,
        extractors: Mapping[str, str] | None = None,
        later_pages: Sequence["Scene"] = (),
    ) -> None:
        _check_size(width, height)
        if not isinstance(extractors or {}, Mapping):
            raise InputError(f'extractors is {extractors!r:.60}. Give an object such as {{"text": "my-ocr"}}.')
        self.width, self.height = width, height
        self.orientation = _orientation(rotation, mirrored)
        self.texts = _strings("texts", texts)
        if (
            max(len(self.texts), len(" ".join(self.texts).split())) > MAX_WORDS
            or sum(map(len, self.texts)) > 100 * MAX_WORDS
        ):
            raise InputError(f"more text than the limit of {MAX_WORDS:,} words. Split the picture.")
        self.has_boxes = boxes is not None or not self.texts
        if boxes is None:
            self.corners = np.zeros((len(self.texts), 4, 2), dtype=np.float32)
        else:
            self.corners = to_corners(_listed("boxes", boxes), width, height)  # (texts, 4, 2)
        self.scores = _numbers("scores", scores, 1)
        self.features = _numbers("features", features, 2)
        lines = _numbers("line_ids", line_ids, 1)
        self.line_ids = None if lines is None else lines.astype(int).tolist()
        _common_length(texts=self.texts, boxes=self.corners, scores=self.scores, features=self.features, line_ids=lines)
        self.regions = Regions() if regions is None else regions
        self.grid = Regions() if grid is None else grid
        self.extractors = dict(extractors or {})
        self.later_pages = tuple(later_pages)
        self._text_source: Scene | None = None

    def __repr__(self) -> str:
        return f"Scene(lines={[line.text for line in self.lines]}, regions={len(self.regions)}, grid={len(self.grid)})"

    @property
    def boxes(self) -> np.ndarray:
        """(texts, 4) xyxy boxes, from 0 to 1."""
        return to_boxes(self.corners)

    @property
    def aspect(self) -> float:
        """The upright picture's width over its height, or 1 where the size is unknown."""
        if not (self.width and self.height):
            return 1.0
        return self.height / self.width if self.orientation.is_sideways else self.width / self.height

    @property
    def text_source(self) -> "Scene":
        """The scene that `with_regions` made this one from, or else itself. It owns what is cached of the text."""
        return self._text_source or self

    def with_regions(self, regions: Regions, grid: Regions, extractors: Mapping[str, str] | None = None) -> "Scene":
        """Return a copy with other `regions`, `grid` and `extractors`, whose text is not ordered or encoded again."""
        scene = copy(self)
        vars(scene).pop("_first_page", None)
        scene.regions, scene.grid = regions, grid
        scene.extractors = dict(self.extractors if extractors is None else extractors)
        scene._text_source = self.text_source
        return scene

    @cached_property
    def _first_page(self) -> "Scene":
        return self.replace(later_pages=())

    @property
    def pages(self) -> tuple["Scene", ...]:
        """A scene for each page. A photo has one."""
        return (self._first_page, *self.later_pages) if self.later_pages else (self,)

    def _reading_order(self, corners: np.ndarray, spellings: list[list[str]]) -> list[tuple[list[int], float]]:
        """Each line's indices into `texts`, and its height."""
        word_counts = [len(words) for words in spellings]
        if not self.has_boxes:
            return [(sources, 0.0) for sources in _lines_as_given(word_counts, self.line_ids)]
        corners = corners * (self.aspect, 1)
        rows = read_in_order(corners, word_counts, self.line_ids)
        texts = [" ".join(word for source in sources for word in spellings[source]) for sources, _ in rows]
        return [rows[index] for index in read_in_columns(corners, [sources for sources, _ in rows], texts)]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The text in reading order. A word of a longer text gets its share of that text's box."""
        if self._text_source is not None:
            return self._text_source.lines
        spellings = [split_words(text) for text in self.texts]
        upright = upright_corners(self.corners, self.orientation, self.aspect) if self.has_boxes else self.corners
        order, corners = self._reading_order(upright, spellings), upright.tolist()
        lines = []
        for line_index, (sources, height) in enumerate(order):
            words = []
            for source in sources:
                start, letters = 0, len(" ".join(spellings[source]))
                for text in spellings[source]:
                    box = slice_box(corners[source], start / letters, (start + len(text)) / letters)
                    words.append(Word(text, box, line_index, source))
                    start += len(text) + 1
            lines.append(Line(tuple(words), union(word.box for word in words), height))
        return tuple(lines)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """Every word, in reading order."""
        return tuple(word for line in self.lines for word in line.words)

    def as_shown(self, box: Box) -> Box:
        """Move a word's or line's `box` from the upright picture to the picture as it is shown, still from 0 to 1."""
        if self.orientation == Orientation():
            return box
        x0, y0, x1, y1 = to_boxes(self.orientation.to_shown(np.reshape(box, (1, 2, 2))))[0].tolist()
        return x0, y0, x1, y1

    def boxes_of(self, words: Sequence[Word]) -> tuple[Box, ...]:
        """Return the boxes of some `words` in the picture as it is shown.

        They are in pixels, or from 0 to 1 if the size is unknown. A scene without boxes gives none.
        """
        if not self.has_boxes:
            return ()
        scale = (self.width, self.height) * 2 if self.width and self.height else (1, 1, 1, 1)
        boxes = np.round(np.array([self.as_shown(word.box) for word in words]).reshape(-1, 4) * scale, 4)
        return tuple(map(tuple, boxes.tolist()))

    def _fields(self) -> dict[str, Any]:
        names = ("width", "height", "texts", "scores", "features", "line_ids", "regions", "grid", "extractors")
        # Pixels where the size is known, since which corner is the top left depends on the picture's shape.
        size = (self.width, self.height) if self.width and self.height else (1, 1)
        boxes = self.corners * size if self.has_boxes else None
        fields = {name: getattr(self, name) for name in names} | {"boxes": boxes, "later_pages": self.later_pages}
        return fields | {name: value for name, value in self.orientation._asdict().items() if value}

    def replace(self, **changes: Any) -> "Scene":
        """A copy with some of the constructor's arguments changed."""
        return Scene(**self._fields() | changes)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "Scene":
        """Read one record of a scenes file. Without `texts`, its `labels`, `boxes` and `features` are regions."""
        if not isinstance(record, Mapping):
            raise InputError(f"{record!r:.60} is not a scene. Give pictures by name, as images=... and text=...")
        record = {key: value for key, value in record.items() if value is not None}
        if not record.keys() & {"texts", "labels", "boxes", "features", "regions", "grid"}:
            raise InputError('no "texts", "labels" or "regions". For a picture without text, write "texts": [].')
        if "texts" in record and "boxes" not in record:
            # A record without boxes is fine, so a misnamed list of them has to be caught.
            for key in record:
                if any(word in str(key).lower() for word in ("box", "poly", "points", "quad")):
                    raise InputError(f'it has {key!r} but no "boxes". Rename it, or remove it to read no boxes.')
        if "texts" in record and "labels" in record:
            raise InputError('both "texts" and "labels". Put the objects\' labels and boxes under "regions".')
        fields: dict[str, Any] = {name: record.get(name) for name in ("width", "height", "extractors")}
        if "texts" in record:
            of_text = ("texts", "boxes", "scores", "features", "line_ids", "rotation", "mirrored")
            fields |= {key: record[key] for key in of_text if key in record}
        elif record.keys() & {"labels", "features"}:
            record.setdefault("regions", dict(record))
        elif len(_listed("boxes", record.get("boxes", ()))):
            raise InputError('"boxes" without "texts" or "labels". Add them, or put bare boxes under "regions".')
        for name in ("regions", "grid"):
            if name in record:
                with located(name):
                    fields[name] = Regions.from_dict(record[name], fields["width"], fields["height"])
        later_pages: list[Scene] = []
        for number, page in enumerate(_listed("later_pages", record.get("later_pages", ())), start=2):
            with located(f"page {number}"):
                later_pages += cls.from_dict(page).pages
        return cls(**fields, later_pages=later_pages)

    def to_dict(self, features: bool = True) -> dict[str, Any]:
        """The record of a scenes file, less its `image_id`."""
        parts = {name: getattr(self, name).to_dict(features) or None for name in ("regions", "grid")}
        parts["later_pages"] = [page.to_dict(features) for page in self.later_pages] or None
        return _as_json(self._fields() | parts | {"extractors": self.extractors or None}, features)
