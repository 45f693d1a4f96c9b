"""Scores during training. `VQATrainer` and `AnswerMetrics` both get theirs from `evaluation_metrics`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from transformers import EvalPrediction

from ..core.answer import Answer, Prediction
from ..core.errors import InputError
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..data.mixing import set_name_of
from ..inference.calibration import fit_calibration
from ..inference.choosing import apply_thresholds
from ..metrics import score_questions
from ..metrics.scores import flat_scores, question_scores
from ..models.common.configuration import VQAConfig
from ..processing.base import VQAProcessor
from ..processing.padding import IGNORED

QuestionRows = Iterable[Question | Mapping[str, Any]]


def as_questions(rows: QuestionRows) -> list[Question]:
    """Take questions in either of their forms.

    Args:
        rows: `Question`s, or the rows of `load_questions`. Columns that a question lacks are passed over.

    Returns:
        The questions, in the same order.
    """
    questions = []
    for number, row in enumerate(rows):
        if isinstance(row, Question):
            questions.append(row)
            continue
        if not isinstance(row, Mapping) or "answers" not in row:
            raise InputError(f"row {number} of the evaluation data has no `answers`. Give what load_questions returns.")
        fields: dict[str, Any] = {"id": str(number), "image_id": "", "question": ""}
        fields |= {name: row[name] for name in Question._fields if row.get(name) is not None}
        answers = row["answers"]
        fields["answers"] = (answers,) if isinstance(answers, str) else tuple(answers)
        questions.append(Question(**fields))
    return questions


def evaluation_metrics(
    answers: Sequence[str], questions: Sequence[Question], aggregate: str, open_ended: bool
) -> dict[str, float]:
    """Score answers, in the flat form that `Trainer` logs.

    Args:
        answers: one for each question.
        questions: with their references.
        aggregate: with several references, `"best"` takes the closest and `"mean"` their mean.
        open_ended: add BLEU, ROUGE-L and CIDEr.

    Returns:
        `exact_match`, `f1`, `precision` and `recall` as published, the same after `fair_`, `anls`, and any open-ended
        scores; in percent.
    """
    return flat_scores(score_questions(answers, questions, aggregate, open_ended))


def scores_by_data_set(
    answers: Sequence[str], questions: Sequence[Question], aggregate: str, open_ended: bool
) -> dict[str, dict[str, Any]]:
    """Score each data set of a mixture by itself.

    Args:
        answers: one for each question.
        questions: from `with_set_name`.
        aggregate: as for `evaluation_metrics`.
        open_ended: as for `evaluation_metrics`.

    Returns:
        The report of `score_questions` for each set, by its name.
    """
    rows: dict[str, list[int]] = {}
    for row, question in enumerate(questions):
        rows.setdefault(set_name_of(question), []).append(row)
    return {
        name: score_questions([answers[row] for row in own], [questions[row] for row in own], aggregate, open_ended)
        for name, own in rows.items()
    }


def mixture_metrics(
    answers: Sequence[str], questions: Sequence[Question], aggregate: str, open_ended: bool
) -> dict[str, float]:
    """Take the arguments of `scores_by_data_set`, and return its scores under names such as `menus/f1`."""
    reports = scores_by_data_set(answers, questions, aggregate, open_ended)
    return {f"{name}/{score}": value for name in reports for score, value in flat_scores(reports[name]).items()}


def are_right(answers: Sequence[Answer], questions: Sequence[Question]) -> list[bool]:
    """Return whether each of `answers` matches a reference of its one of `questions`, by the fair comparison."""
    references = [question.answers for question in questions]
    scores = question_scores([answer.text for answer in answers], references, "fair", "best")
    return [exact_match == 1 for exact_match, _ in scores]


def calibrate_scores(config: VQAConfig, answers: Sequence[Answer], questions: Sequence[Question]) -> list[Answer]:
    """Fit a model's scores to how often its answers are right.

    Args:
        config: the model's. Its `calibration` is set.
        answers: what the model gives uncalibrated, with `min_score=0`.
        questions: with their references.

    Returns:
        The answers as the calibrated model gives them.
    """
    config.calibration = fit_calibration([answer.score for answer in answers], are_right(answers, questions))
    return [apply_thresholds(answer, config) for answer in answers]


class AnswerMetrics:
    """`compute_metrics` for a plain `Trainer`, or for a `Seq2SeqTrainer` with `predict_with_generate=True`.

    It scores against the `eval_dataset`'s own answers, not its labels: a label holds only the first answer, and a
    classifier has none for an answer that it never saw.

    Args:
        processor: the model's.
        eval_dataset: the same rows that the trainer evaluates on.
        scenes: with them, copied words keep the picture's spelling.
        aggregate: with several references, `"best"` takes the closest and `"mean"` their mean.
        open_ended: add BLEU, ROUGE-L and CIDEr.
    """

    def __init__(
        self,
        processor: VQAProcessor,
        eval_dataset: QuestionRows,
        scenes: SceneSet | None = None,
        aggregate: str = "best",
        open_ended: bool = False,
    ) -> None:
        self.processor = processor
        self.questions = as_questions(eval_dataset)
        self.scenes = scenes
        self.aggregate = aggregate
        self.open_ended = open_ended

    def __call__(self, output: EvalPrediction) -> dict[str, float]:
        """Score one evaluation.

        Args:
            output: its `predictions` are a classifier's logits, or generated token ids.

        Returns:
            `exact_match`, `f1`, `precision`, `recall`, the same after `fair_`, `anls` and any open-ended scores, in
            percent.
        """
        predictions: Any = output.predictions
        if len(predictions) != len(self.questions):
            raise InputError(
                f"{len(predictions)} predictions for {len(self.questions)} questions. Give this the same data."
            )
        if predictions.ndim != 2:
            raise InputError("these are logits, not answers. Use Seq2SeqTrainer with predict_with_generate=True.")
        answers = [self._decode(row, question) for row, question in zip(predictions, self.questions, strict=True)]
        return evaluation_metrics(answers, self.questions, self.aggregate, self.open_ended)

    def _decode(self, row: Any, question: Question) -> str:
        is_logits = row.dtype.kind == "f"
        if is_logits:
            ids = [int(row.argmax())]
        else:
            tokenizer = self.processor.tokenizer
            special_ids = {IGNORED, tokenizer.pad_token_id, tokenizer.bos_token_id, tokenizer.eos_token_id}
            ids = [index for index in row.tolist() if index not in special_ids]
        scene = Scene() if self.scenes is None else self.scenes.find(*question.picture)
        return self.processor.to_answer(Prediction(ids, 1.0), scene).text
