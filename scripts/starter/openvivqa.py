"""Questions that people wrote about street photos, with a noisy OCR's words and no boxes."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

from asked_picture import AskedPicture
from dev_sets import HeldOut
from sign_layout import lay_out_as_sign
from statements import Statement, printed, statement_of
from word_runs import Renamer, cased_like, run_of, with_run, without_a_run

from viconsformer import Scene, load_scenes
from viconsformer.core.alignment import align
from viconsformer.core.question import Question
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import Asked, type_casually
from viconsformer.processing.layout import bare

_BOXLESS_SHARE = 0.5
_RETYPED_SHARE = 0.4
_RENAMED_SHARE = 0.3
_RESPELT_SHARE = 0.4
_OTHER_QUESTION_SHARE = 0.15  # of the pictures with answers, those that also get a question without one
_OTHER_QUESTIONS_EACH = 2
_SHORTEST_CLUE = 3  # letters
_MOST_WORDS = 60  # of a picture that is given more text


def _may_be_in_text(question: Question, words: Sequence[str]) -> bool:
    """The OCR often joins or splits an answer's words. Such a question is not clearly unanswerable."""
    letters = bare(" ".join(words))
    echoed = {bare(word) for word in question.question.split()}
    new_words = [key for word in question.answers[0].split() if (key := bare(word)) not in echoed]
    clues = [word for word in [*new_words, "".join(new_words)] if len(word) >= _SHORTEST_CLUE]
    return any(clue in letters for clue in clues)


def _respelt(words: list[str], question: Question) -> list[str]:
    """The words with the answer as its writer spelt it, since our OCR misreads fewer marks than this one."""
    read, written = question.answers[0].split(), question.answers[-1].split()
    path = align(read, words)
    if len(read) != len(written) or -1 in path:
        return words
    spellings = dict(zip(path, written, strict=True))
    return [cased_like(spellings[at], word) if at in spellings else word for at, word in enumerate(words)]


class OpenViVQA:
    """Four sources of pictures, from the training splits of OpenViVQA and of its version with short answers.

    Args:
        short_folder: of the set with short answers, and the pictures' words.
        full_folder: of the published set, whose `type` says how much of each answer the OCR holds.
        held_out: wordings that are left out.
    """

    def __init__(self, short_folder: Path, full_folder: Path, held_out: HeldOut) -> None:
        short = read_questions(short_folder, "train")
        full = read_questions(full_folder, "train")
        scenes = load_scenes(short_folder)
        names = dict.fromkeys(question.image_id for question in [*short, *full])
        self._words = {name: " ".join(scenes[name].texts).split() for name in names}
        self._renamer = Renamer(text for question in full for text in (question.question, question.answers[0]))
        self._short: dict[str, list[Question]] = defaultdict(list)
        self._other: dict[str, list[Asked]] = defaultdict(list)
        self._unread: dict[str, list[Statement]] = defaultdict(list)  # about text that the OCR missed
        self._statements: list[Statement] = []

        for question in short:
            if question.question not in held_out:
                self._short[question.image_id].append(question)
        in_short = {(question.image_id, question.question) for question in short}
        for question in full:
            if question.question not in held_out:
                self._sort(question, is_in_short=(question.image_id, question.question) in in_short)
        self._with_text = [name for name, words in self._words.items() if words]
        self._with_answers = list(self._short)
        self._with_unread = list(self._unread)
        self._without_answers = [name for name in self._other if name not in self._short and self._words[name]]

    def _sort(self, question: Question, is_in_short: bool) -> None:
        name = question.image_id
        if statement := statement_of(question):
            self._statements.append(statement)
        if is_in_short:
            return
        if statement and not statement.is_about_pixels:
            self._unread[name].append(statement)
        if question.type == "not_in_ocr" and not _may_be_in_text(question, self._words[name]):
            self._other[name].append(Asked(question.question, "", "none"))

    def answered(self, index: int, rng: Random) -> AskedPicture:
        """A picture whose OCR holds some answers."""
        name = self._with_answers[index % len(self._with_answers)]
        words, asked = self._words[name], []
        questions = self._short[name]
        paths = [align(question.answers[0].split(), words) for question in questions]
        if rng.random() < _RESPELT_SHARE:
            for question in questions:
                words = _respelt(words, question)
        for question, path in zip(questions, paths, strict=True):
            answer = question.answers[0] if -1 in path else " ".join(words[at] for at in path)
            asked.append(Asked(question.question, answer, question.type))
        if self._other.get(name) and rng.random() < _OTHER_QUESTION_SHARE:
            asked.append(rng.choice(self._other[name]))
        return self._varied(words, asked, rng)

    def unanswered(self, index: int, rng: Random) -> AskedPicture:
        """A picture with text that answers none of its questions."""
        name = self._without_answers[index % len(self._without_answers)]
        others = self._other[name]
        return self._varied(self._words[name], rng.sample(others, min(len(others), _OTHER_QUESTIONS_EACH)), rng)

    def completed(self, index: int, rng: Random) -> AskedPicture:
        """A picture that is given the text that its OCR missed."""
        name = self._with_unread[index % len(self._with_unread)]
        statements = self._unread[name]
        # What is left of a misread answer would be a second answer.
        answer_words = {bare(each.words[at]) for each in statements for at in each.answer}
        own_words = self._words[name][:_MOST_WORDS] or run_of(self._words[rng.choice(self._with_text)], rng)
        words, asked = [word for word in own_words if bare(word) not in answer_words], list[Asked]()
        for statement in statements:
            run, answer = printed(statement, whole=False, rng=rng)
            words = with_run(words, run, (each.answer for each in asked), rng)
            asked.append(Asked(statement.question, answer, "text"))
        answered = {each.question for each in asked}
        others = [each for each in self._other.get(name, ()) if each.question not in answered]
        if others and rng.random() < _OTHER_QUESTION_SHARE:
            asked.append(rng.choice(others))
        return self._varied(words, asked, rng)

    def notice(self, index: int, rng: Random) -> AskedPicture:
        """A few unrelated sentences, with a question on each, and one on a sentence that is not there."""
        absent, *statements = rng.choices(self._statements, k=rng.randint(3, 6))
        words, asked = list[str](), []
        for statement in statements:
            run, answer = printed(statement, whole=True, rng=rng)
            words += run
            # A sentence that does not repeat its question could answer any of them.
            if statement.answer.start >= 3:
                asked.append(Asked(statement.question, answer, "text"))
        if absent.is_about_pixels:
            asked.append(Asked(absent.question, "", "none"))
        return self._varied(words, asked, rng)

    def _varied(self, words: list[str], asked: list[Asked], rng: Random) -> AskedPicture:
        for _ in range(rng.choice((0, 1, 2)) if len(words) > 1 else 0):
            words = without_a_run(words, asked, rng) or words
        for _ in range(rng.choice((0, 0, 0, 1))):
            run = run_of(self._words[rng.choice(self._with_text)], rng)
            words = with_run(words, run, (each.answer for each in asked), rng)
        if rng.random() < _RENAMED_SHARE:
            words, asked = self._renamer.rename(words, asked, rng)
        if rng.random() < _RETYPED_SHARE:
            asked = [each._replace(question=type_casually(each.question, rng)) for each in asked]
        words = [word for word in words if word]
        if not words or rng.random() < _BOXLESS_SHARE:
            return AskedPicture(Scene(words), asked)
        return AskedPicture(lay_out_as_sign(words, [each.answer for each in asked], rng), asked)
