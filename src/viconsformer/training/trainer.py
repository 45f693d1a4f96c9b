"""`Trainer`, evaluating by answering."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Any

from transformers import Trainer

from ..core.answer import Answer
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..inference.answering import answer_data_set, judged
from ..inference.calibration import UNCALIBRATED, fit_calibration
from ..metrics import score_questions
from ..metrics.scores import question_scores
from .evaluation import flat_scores


class VQATrainer(Trainer):
    """Its `eval_dataset` is a list of questions, which it answers as `viconsformer predict` would."""

    def __init__(self, scenes: SceneSet, aggregate: str = "best", open_ended: bool = False, **arguments: Any) -> None:
        # `Trainer` would make a public repository at once, and send its arguments at each save.
        self.pushes = getattr(arguments.get("args"), "push_to_hub", False)
        if self.pushes:
            arguments["args"] = copy(arguments["args"])
            arguments["args"].push_to_hub = False
        super().__init__(**arguments)
        self.scenes, self.aggregate, self.open_ended = scenes, aggregate, open_ended
        self.model.config.starting_weights = None  # so that it can be evaluated from the first step

    def train(self, *args: Any, **kwargs: Any) -> Any:
        result = super().train(*args, **kwargs)
        if self.pushes:
            self.push_to_hub()
        return result

    def push_to_hub(self, commit_message: str | None = None, **options: Any) -> Any:
        """Upload the model and the processor alone. The stock method also sends the arguments, with their paths."""
        arguments = self.args
        options = {"private": arguments.hub_private_repo, "token": arguments.hub_token} | options
        repo_id = arguments.hub_model_id or Path(arguments.output_dir).resolve().name
        model = self.accelerator.unwrap_model(self.model)
        return model.push_to_hub(repo_id, self.processing_class, commit_message=commit_message, **options)

    def answer(self, questions: Sequence[Question], **options: Any) -> list[Answer]:
        model, size = self.accelerator.unwrap_model(self.model), self.args.per_device_eval_batch_size
        with self.accelerator.autocast():
            return answer_data_set(model, self.processing_class, questions, self.scenes, size, **options)

    def calibrate(self) -> list[Answer]:
        """Fit the answers' scores to how often they are right on dev, and return the model's answers there."""
        config = self.model.config
        config.calibration = list(UNCALIBRATED)
        answers = self.answer(self.eval_dataset, min_score=0)
        references = [question.answers for question in self.eval_dataset]
        scores = question_scores([answer.text for answer in answers], references, "fair", "best")
        config.calibration = fit_calibration([answer.score for answer in answers], [match == 1 for match, _ in scores])
        return [judged(answer, config) for answer in answers]

    def evaluate(
        self,
        eval_dataset: Sequence[Question] | None = None,
        ignore_keys: list[str] | None = None,
        metric_key_prefix: str = "eval",
    ) -> dict[str, float]:
        questions = self.eval_dataset if eval_dataset is None else eval_dataset
        answers = [answer.text for answer in self.answer(questions, min_score=0)]  # scores are not calibrated yet
        scores = flat_scores(score_questions(answers, questions, self.aggregate, self.open_ended))
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        self.log(metrics)
        self.control: Any = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics
