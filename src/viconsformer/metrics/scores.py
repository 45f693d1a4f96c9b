"""Exact match and token F1 of each question, averaged over questions, in percent."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from math import fsum
from typing import Any

from ..core.errors import InputError
from ..core.question import Question
from ..core.text import normalize
from .open_ended import open_ended_scores

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_MARK = f"[{re.escape(string.punctuation)}]"
_PUNCTUATION_OUTSIDE_NUMBERS = re.compile(rf"(?<!\d){_MARK}|{_MARK}(?!\d)")


def published_form(text: str) -> str:
    """The comparison behind the papers' tables. It takes 1.5 for 15, and tells hòa from hoà."""
    return unicodedata.normalize("NFC", text).lower().translate(_NO_PUNCTUATION).strip()


def fair_form(text: str) -> str:
    """Ignores how Vietnamese was typed, and keeps the punctuation inside numbers."""
    return " ".join(_PUNCTUATION_OUTSIDE_NUMBERS.sub("", normalize(text)).split())


COMPARISONS: dict[str, Callable[[str], str]] = {"published": published_form, "fair": fair_form}


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _token_f1(prediction: str, reference: str) -> float:
    predicted, expected = set(prediction.split()), set(reference.split())
    return 2 * len(predicted & expected) / (len(predicted) + len(expected)) if predicted or expected else 1.0


def question_scores(
    predictions: Sequence[str], references: Sequence[str | Sequence[str]], comparison: str, aggregate: str
) -> list[tuple[float, float]]:
    """Each question's exact match and F1, from 0 to 1."""
    if len(predictions) != len(references) or not len(predictions):
        raise InputError(f"{len(predictions)} predictions for {len(references)} questions. Give one for each.")
    if comparison not in COMPARISONS or aggregate not in ("best", "mean"):
        raise InputError(f"got {comparison!r} and {aggregate!r}. Give published or fair, and best or mean.")
    form = COMPARISONS[comparison]
    combine: Callable[[Sequence[float]], float] = max if aggregate == "best" else _mean
    scores = []
    for number, (prediction, answers) in enumerate(zip(map(form, predictions), references, strict=True), start=1):
        expected = [form(answers)] if isinstance(answers, str) else [form(answer) for answer in answers]
        if not expected:
            raise InputError(f"question number {number} has no reference answer, so it cannot be scored.")
        matches = [float(prediction == answer) for answer in expected]
        scores.append((combine(matches), combine([_token_f1(prediction, answer) for answer in expected])))
    return scores


def average(scores: Sequence[tuple[float, float]]) -> dict[str, float]:
    matches, overlaps = zip(*scores, strict=True)
    return {"exact_match": 100 * _mean(matches), "f1": 100 * _mean(overlaps)}


def score(
    predictions: Sequence[str],
    references: Sequence[str | Sequence[str]],
    types: Sequence[str] | None = None,
    aggregate: str = "best",
) -> dict[str, Any]:
    """Score under both comparisons, overall and `by_type`.

    With several references, `aggregate="best"` takes the closest, and `"mean"` is PAT's equation 9.
    """
    scores = {name: question_scores(predictions, references, name, aggregate) for name in COMPARISONS}
    members: dict[str, list[int]] = {}
    for index, kind in enumerate(() if types is None else types):
        members.setdefault(kind, []).append(index)

    def summary(indices: Sequence[int]) -> dict[str, Any]:
        means = {name: average([values[index] for index in indices]) for name, values in scores.items()}
        return {"questions": len(indices), **means}

    by_type = {kind: summary(indices) for kind, indices in sorted(members.items()) if kind}
    return summary(range(len(predictions))) | {"by_type": by_type}


def score_questions(
    answers: Sequence[str], questions: Sequence[Question], aggregate: str, open_ended: bool = False
) -> dict[str, Any]:
    references = [each.answers for each in questions]
    report = score(answers, references, [each.type for each in questions], aggregate)
    if open_ended:
        forms = list(map(fair_form, answers)), [list(map(fair_form, each)) for each in references]
        report["open_ended"] = open_ended_scores(*forms)
    return report


def format_scores(report: dict[str, Any]) -> str:
    rows = [("all", report), *report["by_type"].items()]
    width = max(len(name) for name, _ in rows)
    headings = [f"{name} {metric}" for name in COMPARISONS for metric in ("EM", "F1")]
    lines = ["  ".join([" " * width, "questions", *headings])]
    for name, row in rows:
        values = [value for comparison in COMPARISONS for value in row[comparison].values()]
        cells = [f"{value:{len(heading)}.2f}" for value, heading in zip(values, headings, strict=True)]
        lines.append("  ".join([f"{name:{width}}", f"{row['questions']:9d}", *cells]))
    if "open_ended" in report:
        lines.append("  ".join(f"{name} {value:.2f}" for name, value in report["open_ended"].items()))
    return "\n".join(lines)
