"""The dev split: every real dev set together, each under a `type` of its own."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import yaml
from photos import PhotoSet

from viconsformer import Scene, load_scenes
from viconsformer.core.question import Question
from viconsformer.data.readers.questions import read_questions
from viconsformer.processing.layout import bare

UNANSWERABLE_FILE = Path(__file__).with_name("unanswerable-dev.yaml")
# By type, each set's questions within the data's folder.
PHOTO_SETS = {
    "receipts": Path("receipts/dev.json"),
    "menus": Path("menus/dev.json"),
    "covers": Path("cover-photos/questions.json"),
    "streets": Path("street-photos/questions.json"),
}
OPENVIVQA = Path("openvivqa-short/dev.json")


class Split(NamedTuple):
    """Questions, and their scenes by `image_id`."""

    questions: list[Question]
    scenes: dict[str, Scene]


def read_unanswerable() -> dict[str, list[Question]]:
    """Return the questions to decline, by the type of the photo set that they are about."""
    by_folder = yaml.safe_load(UNANSWERABLE_FILE.read_text(encoding="utf-8"))
    questions: dict[str, list[Question]] = {name: [] for name in PHOTO_SETS}
    for name, path in PHOTO_SETS.items():
        for file_name, by_reason in by_folder[path.parent.name].items():
            for reason, wordings in by_reason.items():
                questions[name] += [Question("", file_name, text, ("",), reason, file_name) for text in wordings]
    return questions


def make_dev_split(data: Path, photo_sets: Mapping[str, PhotoSet]) -> Split:
    """Join the dev sets, with their questions and answers as they were written.

    Args:
        data: the folder of the data sets.
        photo_sets: those of `PHOTO_SETS`, by type.
    """
    split = Split([], {})

    def add(question: Question, question_type: str, image_id: str, scene: Scene) -> None:
        question_id = f"dev-{len(split.questions)}"
        split.questions.append(Question(question_id, image_id, question.question, question.answers, question_type))
        split.scenes[image_id] = scene

    scenes = load_scenes(data / OPENVIVQA.parent)
    for question in read_questions(data / OPENVIVQA):
        add(question, f"openvivqa-{question.type}", f"dev-openvivqa-{question.image_id}", scenes[question.image_id])

    unanswerable = read_unanswerable()
    for name, photo_set in photo_sets.items():
        for question_type, questions in ((name, photo_set.questions), (f"unanswerable-{name}", unanswerable[name])):
            for question in questions:
                if question.file_name in photo_set.scenes:
                    image_id = f"dev-{name}-{Path(question.file_name).stem}"
                    add(question, question_type, image_id, photo_set.scenes[question.file_name])
    return split


class HeldOut:
    """Texts that training must not see, in whatever case, spacing, punctuation or diacritics."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.keys = frozenset(map(bare, texts))

    def __contains__(self, text: str) -> bool:
        return bare(text) in self.keys


def dev_wordings(data: Path) -> HeldOut:
    """Return every dev question, whether or not this build reads its photo."""
    questions = [question for path in (OPENVIVQA, *PHOTO_SETS.values()) for question in read_questions(data / path)]
    for unanswerable in read_unanswerable().values():
        questions += unanswerable
    return HeldOut(question.question for question in questions)


def dev_titles(data: Path) -> HeldOut:
    """Return the titles on the dev covers. A few of those books are in the training covers too."""
    questions = read_questions(data / PHOTO_SETS["covers"])
    return HeldOut(answer for question in questions if question.type == "title" for answer in question.answers)
