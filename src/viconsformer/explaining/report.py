"""A page that shows where a run's answers fail."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from jinja2 import Environment, StrictUndefined

from ..core.pages import index_of_page_with
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..metrics.errors import CAUSES, cause_of_error, words_of
from ..metrics.scores import QuestionScores

_EXAMPLES = 20
_PICTURES_CACHED = 20_000
_LENGTHS = {0: "0 (no answer)", 1: "1", 2: "2", 4: "3 to 4", 8: "5 to 8"}
_LONGER = "9 or more"


def _length_group(question: Question) -> str:
    words = len(question.answers[0].split())
    return next((name for most, name in _LENGTHS.items() if words <= most), _LONGER)


def analyse(answers: Sequence[str], questions: Sequence[Question], scenes: SceneSet, aggregate: str) -> dict[str, Any]:
    """Score a run's answers, and sort its errors by cause.

    Args:
        answers: one for each question.
        questions: with their references.
        scenes: their pictures' text.
        aggregate: as for `score`.

    Returns:
        The `scores`, the same `by_length` of the reference, and for each cause its `counts` and some `examples`.
    """
    pictures = dict.fromkeys(question.picture for question in questions)
    has_ocr = any(page.texts for picture in pictures for page in scenes.find(*picture).pages)

    @lru_cache(_PICTURES_CACHED)
    def words_in(picture: Picture) -> set[str] | None:
        return words_of(scenes.find(*picture)) if has_ocr else None

    errors: dict[str, list[tuple[Question, str]]] = {cause: [] for cause in CAUSES}
    for answer, question in zip(answers, questions, strict=True):
        if cause := cause_of_error(answer, question.answers, words_in(question.picture)):
            errors[cause].append((question, answer))

    def example(question: Question, answer: str) -> dict[str, Any]:
        scene = scenes.find(*question.picture)
        index = index_of_page_with(question.answers[0], scene)
        lines = [line.text for line in scene.pages[index].lines]
        return {
            "question": question,
            "answer": answer,
            "lines": lines,
            "page": index + 1 if scene.later_pages else None,
        }

    scores = QuestionScores(answers, [question.answers for question in questions], aggregate)
    return {
        "scores": scores.report([question.type for question in questions]),
        "by_length": scores.by_group([_length_group(question) for question in questions]),
        "counts": {cause: len(found) for cause, found in errors.items()},
        "examples": {
            cause: [example(*each) for each in Random(0).sample(found, min(len(found), _EXAMPLES))]
            for cause, found in errors.items()
        },
    }


def report_page(title: str, analysis: dict[str, Any]) -> str:
    """Lay out a report.

    Args:
        title: its heading.
        analysis: from `analyse`.

    Returns:
        An HTML page that loads nothing else, with all users' text escaped.
    """
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return Environment(autoescape=True, undefined=StrictUndefined).from_string(template).render(analysis, title=title)
