"""A page that shows where a run's answers fail, and whether the OCR or the model is the one to improve."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from ..core.geometry import Box
from ..core.pages import index_of_page_with
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..data.readers.pictures import PictureFile
from ..metrics.anls import levenshtein_similarity
from ..metrics.coverage import accuracy_against_coverage
from ..metrics.errors import (
    Cause,
    OcrText,
    Source,
    bare_form,
    best_choice,
    cause_of_error,
    is_in_ocr,
    source_of,
    words_of,
)
from ..metrics.scores import QuestionScores, average, question_scores
from .illustrations import boxes_of_text, close_up, embed_pages

_EXAMPLES = 20
_PICTURES_CACHED = 20_000
_LENGTHS = {0: "0 (no answer)", 1: "1", 2: "2", 4: "3 to 4", 8: "5 to 8"}
_LONGER = "9 or more"


class Example(NamedTuple):
    """One wrong answer, with the page of its picture that the report shows."""

    question: Question
    answer: str
    page: int  # its index
    is_document: bool
    lines: list[str]
    answer_boxes: list[Box]
    reference_boxes: list[Box]

    @property
    def close_up(self) -> Box | None:
        """The part of the picture to enlarge, if any."""
        return close_up([*self.answer_boxes, *self.reference_boxes])


def _length_group(question: Question) -> str:
    words = len(question.answers[0].split())
    return next((name for most, name in _LENGTHS.items() if words <= most), _LONGER)


def _example(question: Question, answer: str, scene: Scene) -> Example:
    words = words_of(scene)

    def fit(reference: str) -> tuple[bool, float]:
        return is_in_ocr([reference], words), levenshtein_similarity(bare_form(reference), bare_form(answer))

    reference = max(filter(None, question.answers), key=fit, default="")
    index = index_of_page_with(reference or answer, scene)
    page = scene.pages[index]
    is_answer_here = index_of_page_with(answer, scene) == index or is_in_ocr([answer], words_of(page))
    return Example(
        question,
        answer,
        page=index,
        is_document=bool(scene.later_pages),
        lines=[line.text for line in page.lines],
        answer_boxes=boxes_of_text(answer, page) if is_answer_here else [],
        reference_boxes=boxes_of_text(reference, page),
    )


def analyse(
    answers: Sequence[str],
    questions: Sequence[Question],
    scenes: SceneSet,
    aggregate: str,
    confidences: Sequence[float] | None = None,
) -> dict[str, Any]:
    """Score a run's answers, and sort its errors by cause.

    Args:
        answers: one for each question.
        questions: with their references.
        scenes: their pictures' text.
        aggregate: as for `score`.
        confidences: the score of each answer, if the run kept them.

    Returns:
        The `scores`, and the same `by_length` of the reference. The `counts` and some `examples` of each cause that
        occurs, the most frequent first, and those counts `by_source`. Whether any picture `has_ocr`. The scores of
        `perfect_choosing`, or `None` if fewer than half of the answers are copied from the OCR. The `coverage` at each
        threshold, or `None` without `confidences`.
    """
    pictures = dict.fromkeys(question.picture for question in questions)
    has_ocr = any(page.texts for picture in pictures for page in scenes.find(*picture).pages)

    @lru_cache(_PICTURES_CACHED)
    def text_in(picture: Picture) -> OcrText:
        return OcrText.of(scenes.find(*picture))

    errors: dict[Cause, list[tuple[Question, str]]] = {}
    best_choices, are_copied = [], []
    for answer, question in zip(answers, questions, strict=True):
        ocr = text_in(question.picture)
        if cause := cause_of_error(answer, question.answers, ocr if has_ocr else None):
            errors.setdefault(cause, []).append((question, answer))
        best_choices.append(best_choice(answer, question.answers, ocr.words) if cause else answer)
        if answer:
            are_copied.append(is_in_ocr([answer], ocr.words))
    model_copies = has_ocr and 2 * sum(are_copied) >= len(are_copied)

    counts, examples = {}, {}
    by_source: dict[Source, dict[Cause, int]] = {source: {} for source in Source}
    for cause, found in sorted(errors.items(), key=lambda entry: -len(entry[1])):
        sample = Random(0).sample(found, min(len(found), _EXAMPLES))
        counts[cause] = by_source[source_of(cause, model_copies)][cause] = len(found)
        examples[cause] = [_example(question, answer, scenes.find(*question.picture)) for question, answer in sample]

    references = [question.answers for question in questions]
    scores = QuestionScores(answers, references, aggregate)
    ceiling = average(question_scores(best_choices, references, "fair", aggregate)) if model_copies else None
    return {
        "scores": scores.report([question.type for question in questions]),
        "by_length": scores.by_group([_length_group(question) for question in questions]),
        "counts": counts,
        "by_source": by_source,
        "examples": examples,
        "has_ocr": has_ocr,
        "perfect_choosing": ceiling,
        "coverage": None if confidences is None else accuracy_against_coverage(answers, confidences, references),
    }


def report_page(title: str, analysis: dict[str, Any], files: Mapping[Picture, PictureFile] | None = None) -> str:
    """Lay out a report.

    Args:
        title: its heading.
        analysis: from `analyse`.
        files: the file of each picture, to show it with its examples.

    Returns:
        An HTML page that loads nothing else, with all users' text escaped.
    """
    pages = [(each.question.picture, each.page) for found in analysis["examples"].values() for each in found]
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pictures = {} if files is None else embed_pages(pages, files)
    return environment.from_string(template).render(analysis, title=title, pictures=pictures, Source=Source)
