"""Real photos, read by the package's OCR into a store that resumes."""

from pathlib import Path
from typing import NamedTuple

from viconsformer import Scene, load_scenes
from viconsformer.core.question import Question
from viconsformer.data.extraction import extract
from viconsformer.data.readers.pictures import PictureFile
from viconsformer.data.readers.questions import read_questions
from viconsformer.extractors.engines import OCR_NAME

TRAINING_PHOTOS = ("receipts", "menus")


class PhotoSet(NamedTuple):
    """A file of questions, and the text of its photos by their file names."""

    questions: list[Question]
    scenes: dict[str, Scene]


def read_photo_set(questions_file: Path, stores: Path) -> PhotoSet:
    """Read the photos that a file asks about, from the `images` folder beside it.

    Args:
        questions_file: in ViTextVQA's layout.
        stores: the folder of the stores. Each version of the OCR gets its own.
    """
    folder = questions_file.parent
    questions = read_questions(questions_file)
    names = sorted({question.file_name for question in questions})
    files = [PictureFile(f"{folder.name}/{name}", folder / "images", name) for name in names]
    store = extract(files, stores / OCR_NAME, extractors={"text": OCR_NAME})
    # The starter reads words and boxes alone, so that it works with any OCR.
    scenes = {file.path: store[file.name].replace(features=None, scores=None, extractors=None) for file in files}
    return PhotoSet(questions, scenes)


def load_photo_set(sets: Path, data: Path, name: str) -> PhotoSet:
    """Return one of `TRAINING_PHOTOS`, with its questions from `sets` and its text from `read_photos.py`'s `data`."""
    questions = read_questions(sets / name / "train.json")
    scenes = load_scenes(data / f"{name}.jsonl")
    return PhotoSet(questions, {question.file_name: scenes[question.file_name] for question in questions})
