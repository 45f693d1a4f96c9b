"""One question about one picture."""

from typing import NamedTuple

from .errors import InputError
from .text import normalize

MAX_QUESTION_LETTERS = 2_000


class Picture(NamedTuple):
    """How a question names its picture. `SceneSet.find(*picture)` gives its scene."""

    image_id: str
    file_name: str = ""


class Question(NamedTuple):
    id: str
    image_id: str
    question: str
    answers: tuple[str, ...] = ()  # empty in a hidden split; an empty answer means "not in the picture"
    type: str = ""
    file_name: str = ""

    @property
    def picture(self) -> Picture:
        """The picture that the question is about."""
        return Picture(self.image_id, self.file_name)


def plain_id(text: str) -> str:
    """pandas and spreadsheets turn the id 7 into 7.0."""
    text = text.strip()
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def question_words(question: str, lower_case: bool = True) -> list[str]:
    """A question's words, without the closing mark that people type or leave out at will."""
    if not isinstance(question, str):
        raise InputError(f"the question is {question!r:.60}. Give a string.")
    if len(question) > MAX_QUESTION_LETTERS:
        raise InputError(f"the question has {len(question)} letters. Shorten it to {MAX_QUESTION_LETTERS}.")
    words = normalize(question, lower_case).rstrip("?. ").split()
    if not words:
        raise InputError("the question is empty. Write one.")
    return words
