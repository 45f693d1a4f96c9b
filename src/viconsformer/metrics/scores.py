"""Exact match, token F1, precision, recall and ANLS of each question, averaged over questions, in percent."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from math import fsum
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.question import Question
from ..core.text import normalize
from .anls import levenshtein_similarity
from .open_ended import open_ended_scores

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_MARK = f"[{re.escape(string.punctuation)}]"
_PUNCTUATION_OUTSIDE_NUMBERS = re.compile(rf"(?<!\d){_MARK}|{_MARK}(?!\d)")


def published_form(text: str) -> str:
    """Return `text` as the papers' tables compare it. That takes 1.5 for 15, and tells hòa from hoà."""
    return unicodedata.normalize("NFC", text).lower().translate(_NO_PUNCTUATION).strip()


def fair_form(text: str) -> str:
    """Return `text` in a form that ignores how Vietnamese was typed, and keeps the punctuation inside numbers."""
    return " ".join(_PUNCTUATION_OUTSIDE_NUMBERS.sub("", normalize(text)).split())


COMPARISONS: dict[str, Callable[[str], str]] = {"published": published_form, "fair": fair_form}
# What `flat_scores` names a report's scores, apart from the open-ended ones.
SCORE_NAMES = (
    *(prefix + name for prefix in ("", "fair_") for name in ("exact_match", "f1", "precision", "recall")),
    "anls",
)


class _Match(NamedTuple):
    """How well an answer fits, from 0 to 1."""

    exact_match: float
    f1: float
    precision: float
    recall: float


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _match(prediction: str, reference: str) -> _Match:
    exact_match = float(prediction == reference)
    predicted, expected = set(prediction.split()), set(reference.split())
    if not predicted or not expected:
        both_empty = float(predicted == expected)
        return _Match(exact_match, both_empty, both_empty, both_empty)
    shared = len(predicted & expected)
    f1 = 2 * shared / (len(predicted) + len(expected))
    return _Match(exact_match, f1, shared / len(predicted), shared / len(expected))


def _mean_match(matches: Sequence[_Match]) -> _Match:
    return _Match(*map(_mean, zip(*matches, strict=True)))


def _listed(answers: str | Sequence[str]) -> list[str]:
    return [answers] if isinstance(answers, str) else list(answers)


def _question_matches(
    predictions: Sequence[str], references: Sequence[str | Sequence[str]], comparison: str, aggregate: str
) -> list[_Match]:
    if len(predictions) != len(references) or not len(predictions):
        raise InputError(f"{len(predictions)} predictions for {len(references)} questions. Give one for each.")
    if comparison not in COMPARISONS or aggregate not in ("best", "mean"):
        raise InputError(f"got {comparison!r} and {aggregate!r}. Give published or fair, and best or mean.")
    form = COMPARISONS[comparison]
    combined = []
    for number, (prediction, answers) in enumerate(zip(map(form, predictions), references, strict=True), start=1):
        matches = [_match(prediction, form(answer)) for answer in _listed(answers)]
        if not matches:
            raise InputError(f"question number {number} has no reference answer, so it cannot be scored.")
        # An exact match has the highest F1 too, so all four scores are those of one reference.
        combined.append(max(matches) if aggregate == "best" else _mean_match(matches))
    return combined


def question_scores(
    predictions: Sequence[str], references: Sequence[str | Sequence[str]], comparison: str, aggregate: str
) -> list[tuple[float, float]]:
    """Score each question.

    Args:
        predictions: an answer for each question.
        references: for each, its right answer or a list of them.
        comparison: `published` or `fair`.
        aggregate: `best` or `mean`, as for `score`.

    Returns:
        Each question's exact match and F1, from 0 to 1.
    """
    return [
        (match.exact_match, match.f1) for match in _question_matches(predictions, references, comparison, aggregate)
    ]


def average(scores: Sequence[tuple[float, float]]) -> dict[str, float]:
    """Return the mean `exact_match` and `f1` of some questions' `scores`, in percent."""
    matches, overlaps = zip(*scores, strict=True)
    return {"exact_match": 100 * _mean(matches), "f1": 100 * _mean(overlaps)}


class QuestionScores:
    """Each question's scores under both comparisons, to be averaged over any groups.

    Args:
        predictions: an answer for each question.
        references: for each, its right answer or a list of them.
        aggregate: `best` or `mean`, as for `score`.
    """

    def __init__(self, predictions: Sequence[str], references: Sequence[str | Sequence[str]], aggregate: str) -> None:
        self.count = len(predictions)
        self.matches = {name: _question_matches(predictions, references, name, aggregate) for name in COMPARISONS}
        combine: Callable[[Sequence[float]], float] = max if aggregate == "best" else _mean
        self.similarities = [
            combine([levenshtein_similarity(prediction, answer) for answer in _listed(answers)])
            for prediction, answers in zip(predictions, references, strict=True)
        ]

    def _summary(self, indices: Sequence[int]) -> dict[str, Any]:
        means = {name: _mean_match([matches[index] for index in indices]) for name, matches in self.matches.items()}
        return {
            "questions": len(indices),
            **{name: {"exact_match": 100 * mean.exact_match, "f1": 100 * mean.f1} for name, mean in means.items()},
            "precision": {name: 100 * mean.precision for name, mean in means.items()},
            "recall": {name: 100 * mean.recall for name, mean in means.items()},
            "anls": 100 * _mean([self.similarities[index] for index in indices]),
        }

    def by_group(self, groups: Sequence[str]) -> dict[str, dict[str, Any]]:
        """Return the mean scores of each named group. `groups` has a name, or an empty one, for each question."""
        if len(groups) != self.count:
            raise InputError(f"{len(groups)} types for {self.count} questions. Give one for each.")
        members: dict[str, list[int]] = {}
        for index, group in enumerate(groups):
            members.setdefault(group, []).append(index)
        return {group: self._summary(indices) for group, indices in sorted(members.items()) if group}

    def report(self, types: Sequence[str] | None = None) -> dict[str, Any]:
        """Return what `score` does for these `types`."""
        return self._summary(range(self.count)) | {"by_type": {} if types is None else self.by_group(types)}


def score(
    predictions: Sequence[str],
    references: Sequence[str | Sequence[str]],
    types: Sequence[str] | None = None,
    aggregate: str = "best",
) -> dict[str, Any]:
    """Compute exact match and token F1, as the papers do and in a fairer way, with precision, recall and ANLS.

    Args:
        predictions: an answer for each question.
        references: for each, its right answer or a list of them.
        types: for each, the name of a group that gets its own scores.
        aggregate: with several references, `best` takes the closest, and `mean` is PAT's equation 9.

    Returns:
        The number of `questions`; under `published` and `fair`, the `exact_match` and `f1`; under `precision` and
        `recall`, the `published` and `fair` values; `anls`; and under `by_type`, the same for each type. All scores
        are in percent.

    Examples:
        >>> from viconsformer import score
        >>> scores = score(["hoà bình", "Hoa Mai"], ["Hòa Bình", ["hoa mai", "tiệm Hoa Mai"]])
        >>> scores["published"]
        {'exact_match': 50.0, 'f1': 75.0}
        >>> scores["fair"]
        {'exact_match': 100.0, 'f1': 100.0}
        >>> scores["recall"], scores["anls"]
        ({'published': 75.0, 'fair': 100.0}, 87.5)
    """
    return QuestionScores(predictions, references, aggregate).report(types)


def score_questions(
    answers: Sequence[str], questions: Sequence[Question], aggregate: str, open_ended: bool = False
) -> dict[str, Any]:
    """Score the answers to a data set's questions.

    Args:
        answers: one for each question.
        questions: with their references and types.
        aggregate: as for `score`.
        open_ended: whether to add BLEU, ROUGE-L and CIDEr, under that key. A whole sentence repeats much of its
            question, so `echo` then has the same scores of the questions themselves, as a floor.

    Returns:
        What `score` does.
    """
    references = [question.answers for question in questions]
    report = score(answers, references, [question.type for question in questions], aggregate)
    if open_ended:
        fair_answers = [fair_form(answer) for answer in answers]
        fair_references = [[fair_form(reference) for reference in each] for each in references]
        report["open_ended"] = open_ended_scores(fair_answers, fair_references)
        report["echo"] = open_ended_scores([fair_form(question.question) for question in questions], fair_references)
    return report


def flat_scores(report: dict[str, Any]) -> dict[str, float]:
    """Give each of a report's overall scores one name.

    Args:
        report: from `score` or `score_questions`.

    Returns:
        The scores of `SCORE_NAMES`, and any open-ended ones.
    """
    scores: dict[str, float] = {}
    for comparison, prefix in (("published", ""), ("fair", "fair_")):
        scores |= {prefix + name: value for name, value in report[comparison].items()}
        scores |= {prefix + name: report[name][comparison] for name in ("precision", "recall")}
    return scores | {"anls": report["anls"]} | report.get("open_ended", {})


def _columns(row: dict[str, Any]) -> dict[str, float]:
    """A row's scores by their headings. Programs read the first four by their position."""
    columns: dict[str, float] = {}
    for name in COMPARISONS:
        columns |= {f"{name} EM": row[name]["exact_match"], f"{name} F1": row[name]["f1"]}
    for name in COMPARISONS:
        columns |= {f"{name} P": row["precision"][name], f"{name} R": row["recall"][name]}
    return columns | {"  ANLS": row["anls"]}  # as wide as 100.00


def _in_one_line(scores: dict[str, float]) -> str:
    return "  ".join(f"{name} {value:.2f}" for name, value in scores.items())


def format_scores(report: dict[str, Any]) -> str:
    """Return a `report` of `score` or `score_questions` as a table for the terminal."""
    rows = [("all", report), *report["by_type"].items()]
    width = max(len(name) for name, _ in rows)
    lines = ["  ".join([" " * width, "questions", *_columns(report)])]
    for name, row in rows:
        cells = [f"{value:{len(heading)}.2f}" for heading, value in _columns(row).items()]
        lines.append("  ".join([f"{name:{width}}", f"{row['questions']:9d}", *cells]))
    if "open_ended" in report:
        lines.append(_in_one_line(report["open_ended"]))
    if "echo" in report:
        lines.append(f"Repeating the question would score:\n{_in_one_line(report['echo'])}")
    for name, own in report.get("by_data_set", {}).items():
        lines.append(f"\n{name} alone\n{format_scores(own)}")
    return "\n".join(lines)
