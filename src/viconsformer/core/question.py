"""One question about one picture."""

from typing import NamedTuple

from .errors import InputError
from .picture_names import Picture
from .text import normalize, split_words

MAX_QUESTION_LETTERS = 2_000


class Question(NamedTuple):
    """One record of a data set.

    Args:
        id: what its answer is filed under.
        image_id: the id, file name or path of its picture.
        question: the text that is asked.
        answers: the references. There are none in a hidden split; an empty one means "not in the picture".
        type: any name by which scores are grouped.
        file_name: the picture's file, where the data set lists that beside the id.
    """

    id: str
    image_id: str
    question: str
    answers: tuple[str, ...] = ()
    type: str = ""
    file_name: str = ""

    @property
    def picture(self) -> Picture:
        """The picture that the question is about."""
        return Picture(self.image_id, self.file_name)

    @property
    def content_id(self) -> str:
        """The id that it gets where its file gives none. Unlike a row's number, this survives sorting the rows."""
        return " ".join(split_words(f"{self.picture.name} | {self.question}"))


def plain_id(text: str) -> str:
    """Return the id `text` without the `.0` that pandas and spreadsheets add to a number."""
    text = text.strip()
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def question_words(question: str, lower_case: bool = True) -> list[str]:
    """Split a question into words, and refuse one that is empty or too long.

    Args:
        question: as it was typed.
        lower_case: whether capitals are dropped.

    Returns:
        Its normalised words, without the closing mark that people type or leave out at will.
    """
    if not isinstance(question, str):
        raise InputError(f"the question is {question!r:.60}. Give a string.")
    if len(question) > MAX_QUESTION_LETTERS:
        raise InputError(f"the question has {len(question)} letters. Shorten it to {MAX_QUESTION_LETTERS}.")
    words = normalize(question, lower_case).rstrip("?. ").split()
    if not words:
        raise InputError("the question is empty. Write one.")
    return words
