"""Why an answer is wrong."""

from collections.abc import Sequence

from ..core.scene import Scene
from ..core.text import strip_accents, syllables
from .scores import fair_form

NOT_READ, MARKS, CHOICE = CAUSES = ("The answer is not in the OCR", "Only the marks differ", "Wrong words chosen")


def words_of(scene: Scene) -> set[str]:
    return set(syllables(" ".join(scene.texts)))


def is_held(references: Sequence[str], words: set[str]) -> bool:
    """Whether the picture's `words` include every word of some reference."""
    return any(all(part in words for part in syllables(reference) if part.isalnum()) for reference in references)


def cause_of_error(prediction: str, references: Sequence[str], words: set[str] | None) -> str | None:
    """`None` for a right answer, by the fair comparison. `words` is `None` where no OCR was run."""
    given, expected = fair_form(prediction), list(map(fair_form, references))
    if given in expected:
        return None
    if strip_accents(given) in map(strip_accents, expected):
        return MARKS
    return CHOICE if words is None or is_held(references, words) else NOT_READ
