"""`Trainer`, evaluating by answering."""

from collections.abc import Sequence
from typing import Any

from transformers import Trainer

from ..core.question import Question
from ..core.scene_set import SceneSet
from ..metrics import score_questions
from ..models.answering import answer_data_set
from .evaluation import flat_scores


class VQATrainer(Trainer):
    """Its `eval_dataset` is a list of questions, which it answers as `viconsformer predict` would."""

    def __init__(self, scenes: SceneSet, aggregate: str = "best", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.scenes, self.aggregate = scenes, aggregate

    def answer(self, questions: Sequence[Question]) -> list[str]:
        model = self.accelerator.unwrap_model(self.model)
        with self.accelerator.autocast():
            answers = answer_data_set(
                model, self.processing_class, questions, self.scenes, self.args.per_device_eval_batch_size
            )
        return [answer.text for answer in answers]

    def evaluate(
        self,
        eval_dataset: Sequence[Question] | None = None,
        ignore_keys: list[str] | None = None,
        metric_key_prefix: str = "eval",
    ) -> dict[str, float]:
        questions = self.eval_dataset if eval_dataset is None else eval_dataset
        scores = flat_scores(score_questions(self.answer(questions), questions, self.aggregate))
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        self.log(metrics)
        self.control: Any = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics
