"""Real photos, read by the package's OCR into a store that resumes."""

from pathlib import Path
from typing import NamedTuple

from viconsformer import Scene
from viconsformer.core.question import Question
from viconsformer.data.extraction import extract
from viconsformer.data.readers.pictures import PictureFile
from viconsformer.data.readers.questions import read_questions
from viconsformer.extractors.engines import OCR_NAME


class PhotoSet(NamedTuple):
    """A file of questions, and the text of its photos by their file names."""

    questions: list[Question]
    scenes: dict[str, Scene]


def read_photo_set(questions_file: Path, stores: Path, max_photos: int | None = None) -> PhotoSet:
    """Read the photos that a file asks about, from the `images` folder beside it.

    Args:
        questions_file: in ViTextVQA's layout.
        stores: the folder of the stores. Each version of the OCR gets its own.
        max_photos: read only the first so many, and leave out the others' questions.
    """
    folder = questions_file.parent
    questions = read_questions(questions_file)
    names = sorted({question.file_name for question in questions})[:max_photos]
    files = [PictureFile(f"{folder.name}/{name}", folder / "images", name) for name in names]
    store = extract(files, stores / OCR_NAME, extractors={"text": OCR_NAME})
    # The starter reads words and boxes alone, so that it works with any OCR.
    scenes = {file.path: store[file.name].replace(features=None, scores=None, extractors=None) for file in files}
    return PhotoSet([question for question in questions if question.file_name in scenes], scenes)
