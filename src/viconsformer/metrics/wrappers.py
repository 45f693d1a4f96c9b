"""The scores as `evaluate` metrics, which need no network. Importing `evaluate` takes seconds."""

from typing import Any

import datasets
import evaluate

from .scores import average, question_scores


class _AnswerMetric(evaluate.Metric):
    """`compute(predictions=..., references=..., comparison="published" or "fair", aggregate="best" or "mean")`."""

    key: str

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        layouts = [datasets.Features(predictions=text, references=kind) for kind in (datasets.List(text), text)]
        return evaluate.MetricInfo(description=str(self.__doc__), citation="", features=layouts)

    def _compute(
        self, predictions: list[str], references: list[Any], comparison: str = "published", aggregate: str = "best"
    ) -> dict[str, float]:
        return {self.key: average(question_scores(predictions, references, comparison, aggregate))[self.key]}


class ExactMatch(_AnswerMetric):
    """The share of answers that equal a reference, in percent."""

    key = "exact_match"


class TokenF1(_AnswerMetric):
    """The mean F1 between the sets of words of an answer and of a reference, in percent."""

    key = "f1"
