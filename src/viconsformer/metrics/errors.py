"""Why an answer is wrong."""

from collections.abc import Sequence

from ..core.scene import Scene
from ..core.text import strip_accents, syllables
from .scores import fair_form

NOT_READ = "The answer is not in the OCR"
MARKS = "Only the diacritics differ"
CHOICE = "Wrong words chosen"
CAUSES = (NOT_READ, MARKS, CHOICE)


def words_of(scene: Scene) -> set[str]:
    """Return the normalised syllables and punctuation marks of the text of `scene`, on all its pages."""
    return set(syllables(" ".join(text for page in scene.pages for text in page.texts)))


def is_in_ocr(references: Sequence[str], words: set[str]) -> bool:
    """Tell whether an answer could be copied from its picture.

    Args:
        references: the right answers.
        words: the picture's, from `words_of`.

    Returns:
        Whether the picture has every word of some reference.
    """
    return any(all(part in words for part in syllables(reference) if part.isalnum()) for reference in references)


def cause_of_error(prediction: str, references: Sequence[str], words: set[str] | None) -> str | None:
    """Tell why an answer is wrong, by the fair comparison.

    Args:
        prediction: the answer.
        references: the right answers.
        words: from `words_of`, or `None` where no OCR was run.

    Returns:
        One of `CAUSES`, or `None` for a right answer.
    """
    given, expected = fair_form(prediction), list(map(fair_form, references))
    if given in expected:
        return None
    if strip_accents(given) in map(strip_accents, expected):
        return MARKS
    return CHOICE if words is None or is_in_ocr(references, words) else NOT_READ
