"""Stand-in boxes for text that has none. Checkpoints depend on them."""

from ..core.geometry import union
from ..core.scene import Line, Scene, Word

_WORDS_IN_A_ROW = 8
_MARGIN, _ROOM = 0.05, 0.9  # of the picture's side
_TALLEST_ROW = 0.1
_LETTER_HEIGHT = 0.8  # of a row
_LEAST_COLUMNS = 20  # letters across, so that a short text is not stretched


def placed_lines(scene: Scene) -> tuple[Line, ...]:
    """Return the lines of `scene`. Text without boxes is laid out as a plain sign, with rows centred and all alike.

    A model that has only seen boxes reads such a sign far better than it reads boxes of zeros.
    """
    if scene.has_boxes:
        return scene.lines
    rows = [
        line.words[start : start + _WORDS_IN_A_ROW]
        for line in scene.lines
        for start in range(0, len(line.words), _WORDS_IN_A_ROW)
    ]
    lengths = [len(" ".join(word.text for word in row)) for row in rows]
    letter_width = _ROOM / max([*lengths, _LEAST_COLUMNS])
    row_height = min(_TALLEST_ROW, _ROOM / len(rows)) if rows else 0.0
    lines = []
    for number, (row, length) in enumerate(zip(rows, lengths, strict=True)):
        left, top = 0.5 - length * letter_width / 2, _MARGIN + number * row_height
        words = []
        for word in row:
            right = left + len(word.text) * letter_width
            words.append(Word(word.text, (left, top, right, top + _LETTER_HEIGHT * row_height), number, word.source))
            left = right + letter_width
        lines.append(Line(tuple(words), union(word.box for word in words), _LETTER_HEIGHT * row_height))
    return tuple(lines)


def words_of(lines: tuple[Line, ...]) -> list[Word]:
    """Return the words of `lines`, which are those of `Scene.words`, in the same order."""
    return [word for line in lines for word in line.words]
