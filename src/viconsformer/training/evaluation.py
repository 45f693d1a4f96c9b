"""Scores during training."""

from collections.abc import Iterable, Mapping
from typing import Any

from transformers import EvalPrediction

from ..core.answer import Prediction
from ..core.errors import InputError
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..metrics import score
from ..processing.base import IGNORED, VQAProcessor


def flat_scores(report: Mapping[str, Any]) -> dict[str, float]:
    """`exact_match` and `f1` as published, then `fair_exact_match` and `fair_f1`, then any open-ended scores."""
    return (
        report["published"]
        | {f"fair_{name}": value for name, value in report["fair"].items()}
        | report.get("open_ended", {})
    )


class AnswerMetrics:
    """`compute_metrics` for a plain `Trainer`, or a `Seq2SeqTrainer` with `predict_with_generate=True`.

    It scores against the `eval_dataset`'s own answers, not its labels: a label holds only the first answer, and a
    classifier has none for an answer that it never saw. With `scenes`, copied words keep the picture's spelling.
    """

    def __init__(
        self,
        processor: VQAProcessor,
        eval_dataset: Iterable[Mapping[str, Any]],
        scenes: SceneSet | None = None,
        aggregate: str = "best",
    ) -> None:
        self.processor, self.rows, self.scenes, self.aggregate = processor, list(eval_dataset), scenes, aggregate

    def __call__(self, output: EvalPrediction) -> dict[str, float]:
        predictions: Any = output.predictions
        if len(predictions) != len(self.rows):
            raise InputError(f"{len(predictions)} predictions for {len(self.rows)} questions. Give this the same data.")
        if predictions.ndim != 2:
            raise InputError("these are logits, not answers. Use Seq2SeqTrainer with predict_with_generate=True.")
        tokenizer = self.processor.tokenizer
        filler = {IGNORED, tokenizer.pad_token_id, tokenizer.eos_token_id}
        answers = []
        for values, row in zip(predictions, self.rows, strict=True):
            is_logits = values.dtype.kind == "f"
            ids = [int(values.argmax())] if is_logits else [index for index in values.tolist() if index not in filler]
            scene = Scene() if self.scenes is None else self.scenes.find(row["image_id"], row.get("file_name", ""))
            answers.append(self.processor.to_answer(Prediction(ids, 1.0), scene).text)
        return flat_scores(score(answers, [row["answers"] for row in self.rows], aggregate=self.aggregate))
