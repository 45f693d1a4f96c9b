"""From the answers of a study's rows to the cells of its table."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..core.picture_names import picture_identities
from ..core.question import Question
from ..data.scoring_inputs import read_for_scoring
from ..metrics.scores import question_scores
from .statistics import paired_interval
from .study import Study

_HEADINGS = ["System", "Seeds", "EM", "F1", "EM against the reference", "Note"]


def score_files(files: list[Path], questions: list[Question], aggregate: str) -> np.ndarray:
    """Score each question in each file of answers, as `viconsformer score` does for the published scores.

    Args:
        files: one for each seed.
        questions: the split that the study reports.
        aggregate: with several references, `"best"` takes the closest and `"mean"` their mean.

    Returns:
        (files, questions, 2): exact match and F1, in percent.
    """
    scores = []
    for file in files:
        answers, respelt = read_for_scoring(file, questions)
        references = [question.answers for question in respelt]
        scores.append(question_scores(answers, references, "published", aggregate))
    return 100 * np.array(scores)


def _mean_and_deviation(scores: np.ndarray) -> str:
    """Over the seeds of `scores`, which is (seeds, questions)."""
    means = scores.mean(axis=1)
    return f"{means.mean():.1f} ± {means.std(ddof=1):.1f}" if len(means) > 1 else f"{means.mean():.1f}"


def _difference(exact_match: np.ndarray, reference: np.ndarray, questions: list[Question]) -> str:
    differences = exact_match.mean(axis=0) - reference.mean(axis=0)  # (questions,)
    identities = picture_identities(question.picture for question in questions)
    low, high = paired_interval(differences, [identities[question.picture] for question in questions])
    return f"{differences.mean():+.1f} ({low:+.1f} to {high:+.1f})"


def table_cells(study: Study, scores: Mapping[str, np.ndarray], questions: list[Question]) -> list[list[str]]:
    """Lay out a study's table.

    Args:
        study: with its rows and its reference.
        scores: from `score_files`, by the name of each row that is not skipped.
        questions: those that were scored.

    Returns:
        The headings, and then each row's cells. There is a column of notes only if a row has one.
    """
    table = [_HEADINGS]
    for row in study.rows:
        if row.skip:
            table.append([row.name, "", "", "", "", f"Not run: {row.skip}"])
            continue
        exact_match, f1 = scores[row.name][..., 0], scores[row.name][..., 1]
        comparison = "reference"
        if row.name != study.reference:
            comparison = _difference(exact_match, scores[study.reference][..., 0], questions)
        seeds = str(len(exact_match))
        table.append([row.name, seeds, _mean_and_deviation(exact_match), _mean_and_deviation(f1), comparison, row.note])
    has_notes = any(cells[-1] for cells in table[1:])
    return table if has_notes else [cells[:-1] for cells in table]
