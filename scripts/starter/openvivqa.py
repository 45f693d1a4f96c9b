"""Questions that people wrote about street photos, with a noisy OCR's words and no boxes."""

from collections import defaultdict
from pathlib import Path
from random import Random

from asked_picture import AskedPicture
from dev_sets import HeldOut
from sign_layout import lay_out_as_sign

from viconsformer import Scene, load_scenes
from viconsformer.core.question import Question
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import Asked, type_casually
from viconsformer.processing.layout import bare

_BOXLESS_SHARE = 0.4
_RETYPED_SHARE = 0.7
_OTHER_QUESTION_SHARE = 0.4  # of the pictures with short answers, those that also get a question without one
_OTHER_QUESTIONS_EACH = 2
_SHORTEST_CLUE = 3  # letters


def _may_be_in_text(question: Question, scene: Scene) -> bool:
    """The OCR often joins or splits an answer's words. Such a question is not clearly unanswerable."""
    letters = bare(" ".join(scene.texts))
    echoed = {bare(word) for word in question.question.split()}
    new_words = [key for word in question.answers[0].split() if (key := bare(word)) not in echoed]
    clues = [word for word in [*new_words, "".join(new_words)] if len(word) >= _SHORTEST_CLUE]
    return any(clue in letters for clue in clues)


class OpenViVQA:
    """The training questions of `openvivqa-short`, and those of the full set that text cannot answer.

    Args:
        short_folder: of the set with short answers, and the pictures' words.
        full_folder: of the published set, whose `type` says how much of each answer the OCR holds.
        held_out: wordings that are left out.
        with_answers: go through the pictures that have short answers, or else through the others that have text.
    """

    def __init__(self, short_folder: Path, full_folder: Path, held_out: HeldOut, with_answers: bool) -> None:
        self._scenes = load_scenes(short_folder)
        self._short: dict[str, list[Asked]] = defaultdict(list)
        self._other: dict[str, list[Asked]] = defaultdict(list)
        short_questions = read_questions(short_folder, "train")
        for question in short_questions:
            if question.question not in held_out:
                self._short[question.image_id].append(Asked(question.question, question.answers[0], question.type))
        in_short = {(question.image_id, question.question) for question in short_questions}
        for question in read_questions(full_folder, "train"):
            if question.type != "not_in_ocr" or (question.image_id, question.question) in in_short:
                continue
            if question.question not in held_out and not _may_be_in_text(question, self._scenes[question.image_id]):
                self._other[question.image_id].append(Asked(question.question, "", "none"))

        self._with_answers = with_answers
        if with_answers:
            self._names = list(self._short)
        else:
            self._names = [name for name in self._other if name not in self._short and self._scenes[name].texts]

    def picture(self, index: int, rng: Random) -> AskedPicture:
        name = self._names[index % len(self._names)]
        asked, others = list(self._short.get(name, ())), self._other.get(name, [])
        if not self._with_answers:
            asked += rng.sample(others, min(len(others), _OTHER_QUESTIONS_EACH))
        elif others and rng.random() < _OTHER_QUESTION_SHARE:
            asked.append(rng.choice(others))
        if rng.random() < _RETYPED_SHARE:
            asked = [each._replace(question=type_casually(each.question, rng)) for each in asked]

        scene = self._scenes[name]
        if scene.words and rng.random() >= _BOXLESS_SHARE:
            scene = lay_out_as_sign([word.text for word in scene.words], [each.answer for each in asked], rng)
        return AskedPicture(scene, asked)
