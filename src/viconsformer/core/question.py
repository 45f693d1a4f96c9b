"""One question about one picture."""

from typing import NamedTuple


class Question(NamedTuple):
    id: str
    image_id: str
    question: str
    answers: tuple[str, ...] = ()  # empty in a hidden split; an empty answer means "not in the picture"
    type: str = ""
    file_name: str = ""
